// The server draws every page. This sends forms, lays the answer over the page, and asks whether the game has changed.

const POLL_MS = 600;
const POLL_PATIENCE_MS = 3000;
const SEND_PATIENCE_MS = 25000;
const DOUBLE_TAP_MS = 450;
const LOST = "Lost the laptop. Is it awake, with the game's window open, and on this Wi-Fi?";
const UNSURE = "No answer came, so that is not confirmed. If it does not show here, try it again.";

class TurnedAway extends Error {}

export const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const main = one("main");

let sent = 0; // counts the forms sent, so that a poll which one has overtaken is dropped
export let isBusy = false;
let lastTap = null;
let dice = ""; // those tapped, until there are five
let typedFor = null; // the version that was showing when the Turn box was begun
let owner = localStorage.getItem("owner");
let peek = null;

// Drawing

/** Make a node like another, keeping what stays: the focus, typed text, and a screen reader's place. */
function morph(old, next) {
  if (old.nodeName !== next.nodeName || old.id !== next.id) return old.replaceWith(next);
  if (old.isEqualNode(next)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return old.replaceWith(next);
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && !(name === "open" && old.matches("dialog"))) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const [olds, nexts] = [[...old.childNodes], [...next.childNodes]];
  for (const [place, child] of nexts.entries()) olds[place] ? morph(olds[place], child) : old.append(child);
  for (const child of olds.slice(nexts.length)) child.remove();
}

function draw(html) {
  const page = parsed(html);
  const due = one(".sheet.due")?.dataset.name;
  document.title = page.title;
  one("#files").dataset.pile = page.querySelector("#files").dataset.pile;
  morph(one("#notices"), page.querySelector("#notices"));
  morph(main, page.querySelector("main"));
  if (owner !== due && owner === one(".sheet.due")?.dataset.name) peek = null;
  dice = "";
  arrange();
}

function arrange() {
  showSheet();
  showDice();
  for (const grid of all("[data-cells]")) {
    const cells = all("button", grid);
    const stop = cells.includes(document.activeElement) ? document.activeElement : cells[0];
    for (const cell of cells) cell.tabIndex = cell === stop ? 0 : -1;
  }
  for (const cell of all("[data-box]")) {
    const [left, top, width, height] = cell.dataset.box.split(" ").map((share) => `${share}%`);
    Object.assign(cell.style, { left, top, width, height });
  }
  one("dialog:not([open])")?.showModal();
}

/** A phone shows one sheet: the one that was asked for, or its owner's, or else the one whose turn it is. */
function showSheet() {
  const sheets = all(".sheet:not(.still)");
  const named = (name) => sheets.find((sheet) => sheet.dataset.name === name);
  const shown = named(peek) ?? named(owner) ?? one(".sheet.due") ?? sheets[0];
  if (!shown) return;
  for (const sheet of sheets) sheet.classList.toggle("shown", sheet === shown);
  for (const tab of all(".standings button")) tab.setAttribute("aria-pressed", named(tab.dataset.name) === shown);
  for (const button of all("[data-mine]")) button.hidden = !named(owner) || button.dataset.mine === owner;
  one("#whose").hidden = Boolean(named(owner)) || sheets.length === 1;
  main.classList.toggle("waiting", Boolean(named(owner)) && !named(owner).matches(".due"));
}

function showDice() {
  const tray = one("#tray");
  if (!tray) return;
  const faces = dice || tray.dataset.dice;
  const slots = [..."     "].map((_, place) =>
    Object.assign(document.createElement("span"), { className: `die face-${faces[place] ?? 0}` }),
  );
  const spoken = Object.assign(document.createElement("span"), { className: "unseen" });
  spoken.textContent = [...faces].join(" ");
  tray.replaceChildren(...slots, spoken);
  one("#rub").disabled = !faces;
  one("#step").inert = Boolean(dice); // its choices are for the dice before
}

export function signal(selector, words) {
  const place = one(selector);
  if ((place.firstElementChild ?? place).textContent !== words) (place.firstElementChild ?? place).textContent = words;
  place.hidden = !words;
}

// Talking to the laptop

/** Give the response and its text. Throws if the laptop is not heard from in time, or turns the address away. */
async function ask(url, patience, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    const text = await response.text();
    if (response.status !== 204 && !response.headers.get("Content-Type")?.includes("html")) throw new TurnedAway(text);
    return [response, text];
  } finally {
    clearTimeout(timer);
  }
}

function lose(error) {
  signal("#lost", error instanceof TurnedAway ? error.message : LOST);
}

export function setBusy(busy) {
  isBusy = busy;
  sent += 1;
  document.body.classList.toggle("busy", busy);
  if (one("#turn")) one("#turn").readOnly = busy;
}

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form));
  const isTyped = form.id === "typed";
  const waiting = button?.dataset.waiting;
  if (button?.name) body.set(button.name, button.value);
  if (isTyped && typedFor && body.get("line")) body.set("version", typedFor);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const isJob = url.includes("/talk/"); // which may take the coach minutes
  const slow = setInterval(() => showProgress(waiting), 700);
  setBusy(true);
  try {
    const [response, text] = await ask(url, SEND_PATIENCE_MS * (waiting || isJob ? 40 : 1), { method: "POST", body });
    if (response.redirected) return location.assign(response.url);
    const wasTyping = isTyped && document.activeElement === one("#turn");
    draw(text);
    signal("#lost", "");
    if (isTyped && one("#turn")) one("#turn").value = one("#turn").defaultValue;
    if (isTyped) typedFor = one("#turn")?.value ? main.dataset.version : null;
    if (!wasTyping) moveFocus();
    one(".refusal p")?.scrollIntoView({ block: "nearest" });
  } catch (error) {
    complain(UNSURE);
    lose(error);
  } finally {
    clearInterval(slow);
    one("progress").removeAttribute("value");
    signal("#progress", "");
    setBusy(false);
    shield();
  }
}

async function showProgress(waiting) {
  const before = sent;
  signal("#progress", one("#progress span").textContent || (waiting ?? "Waiting for the laptop…"));
  const { label, share } = await fetch(main.dataset.progress)
    .then((response) => response.json())
    .catch(() => ({}));
  if (!label || before !== sent) return;
  signal("#progress", `${label}…`);
  one("progress").value = share;
}

function moveFocus() {
  const next = one("dialog [data-focus]") ?? (one("dialog") ? null : one("[data-focus]"));
  if (next) next.focus({ preventScroll: !next.matches("[id=asked]") });
  else if (!main.contains(document.activeElement)) one("[data-face]")?.focus({ preventScroll: true });
}

/** Cover the place of a tap for a moment, or a double tap's second half would land on whatever is there now. */
function shield() {
  const left = lastTap && lastTap.at + DOUBLE_TAP_MS - performance.now();
  if (!(left > 0)) return;
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(cover.style, { left: `${lastTap.x}px`, top: `${lastTap.y}px` });
  (one("dialog") ?? document.body).append(cover);
  setTimeout(() => cover.remove(), left);
}

async function poll() {
  if (!main.dataset.watch || document.hidden || isBusy) return;
  const before = sent;
  try {
    const [response, text] = await ask(`${main.dataset.watch}?since=${main.dataset.version}`, POLL_PATIENCE_MS);
    if (before !== sent) return;
    if (response.status !== 204) draw(text);
    signal("#lost", "");
  } catch (error) {
    if (before === sent) lose(error);
  }
}

async function keepPolling() {
  await poll();
  setTimeout(keepPolling, POLL_MS);
}

export function complain(words) {
  const place = one("dialog .refusal") ?? one(".refusal");
  place.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
  place.scrollIntoView({ block: "nearest" });
}

// Taps and keys

function tapDie(face) {
  if (isBusy) return;
  dice = (dice.length < 5 ? dice : "") + face;
  showDice();
  if (dice.length < 5) return;
  one("#dice").elements.line.value = dice;
  lastTap = null; // no choice opens where the keys are, so there is nothing to cover
  one("#dice").requestSubmit();
}

function rubOutDie() {
  dice = (dice || one("#tray").dataset.dice).slice(0, -1);
  showDice();
  if (!dice && one("#tray").dataset.dice) one("[value=cancel]").click();
}

function chooseSheet(name, isMine) {
  peek = name;
  if (isMine) {
    owner = name;
    localStorage.setItem("owner", name);
  }
  showSheet();
}

/** Arrow keys move among a sheet's cells, which are one stop for Tab. */
function moveInGrid(event) {
  const cells = all("button", event.target.closest("[data-cells]"));
  const columns = new Set(cells.map((cell) => cell.getAttribute("aria-label").match(/column (\d+):/)?.[1])).size;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  const next = cells[cells.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  lastTap = event.detail ? { x: event.clientX, y: event.clientY, at: performance.now() } : null;
  if (button?.dataset.face) tapDie(button.dataset.face);
  else if (button?.id === "rub") rubOutDie();
  else if (button?.dataset.name) chooseSheet(button.dataset.name, !one("#whose").hidden);
  else if (button?.dataset.mine) chooseSheet(button.dataset.mine, true);
  else if (button?.matches(".more")) button.setAttribute("aria-expanded", button.matches("[aria-expanded=false]"));
  else if (button?.matches("[data-close]")) one("dialog").close();
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isBusy) send(event.target, event.submitter);
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key.startsWith("Arrow") && event.target.closest("[data-cells]")) moveInGrid(event);
  const isLetter = /^[\w?]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isLetter && !event.target.matches("input") && !one("dialog")) one("#turn")?.focus();
});

document.addEventListener("beforeinput", ({ target }) => {
  const isAfresh = target.selectionEnd - target.selectionStart === target.value?.length;
  if (target.id === "turn" && isAfresh) typedFor = main.dataset.version;
});

document.addEventListener("close", ({ target }) => target.remove(), true);
document.addEventListener("visibilitychange", poll);
arrange();
keepPolling();
