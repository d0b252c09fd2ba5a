// The server draws every page. This sends forms, lays the answer over the page, and asks whether the game has changed.
// It tells other scripts through events on the document: "sending", "drawn", and "idle" when it can send again.

import { openDialog } from "./dialogs.js";
import { arrangeGrids, prepareGrids } from "./grids.js";
import { morph } from "./morph.js";

const POLL_MS = 600;
const POLL_PATIENCE_MS = 3000;
const SEND_PATIENCE_MS = 25000;
const DOUBLE_TAP_MS = 450;
const LOST = "Lost the laptop. Is it awake, with the game's window open, and on this Wi-Fi?";
const UNSURE = "No answer came, so that is not confirmed. If it does not show here, try it again.";

class TurnedAway extends Error {}

export const one = (selector) => document.querySelector(selector);
export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const main = one("main");

let sent = 0; // counts the forms sent, so that a poll which one has overtaken is dropped
export let isBusy = false;
let lastTap = null;
let lastCell = null; // the cell that asked a question, to which the keyboard goes back
let pressed = null; // the button that sends a form, which Safari tells only from 15.4

// Drawing

const scriptsOf = (page) => [...page.scripts].map((script) => script.getAttribute("src")).join();

/** Lay a page over this one. `form` is the one that it answers, if any. */
function draw(page, form) {
  if (main.dataset.watch && scriptsOf(page) !== scriptsOf(document)) return location.assign(main.dataset.watch);
  document.title = page.title;
  one("#files").dataset.pile = page.querySelector("#files").dataset.pile;
  morph(one("#notices"), page.querySelector("#notices"));
  prepareGrids(page);
  morph(main, page.querySelector("main"));
  arrangeGrids();
  openDialog();
  tell("drawn", { form });
}

export function signal(selector, words) {
  const place = one(selector);
  if ((place.firstElementChild ?? place).textContent !== words) (place.firstElementChild ?? place).textContent = words;
  place.hidden = !words;
}

export function complain(words) {
  const place = one("dialog .refusal") ?? one(".refusal");
  place.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
  place.scrollIntoView({ block: "nearest" });
}

// Talking to the laptop

/** Give the response and its text. Throws if the laptop is not heard from in time, or gives no page. */
async function ask(url, patience, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    const text = await response.text();
    if (response.status !== 204 && !response.headers.get("Content-Type")?.includes("html")) throw new TurnedAway(text);
    if (!response.ok && main.dataset.watch) throw new TurnedAway(parsed(text).querySelector(".refusal")?.textContent);
    return [response, text];
  } finally {
    clearTimeout(timer);
  }
}

function lose(error) {
  signal("#lost", (error instanceof TurnedAway && error.message) || LOST);
}

export function setBusy(busy) {
  isBusy = busy;
  sent += 1;
  document.body.classList.toggle("busy", busy);
}

/** Send a form, as if by that button and with any further fields. Resolves to whether an answer came. */
export async function send(form, button, fields = {}) {
  const body = new URLSearchParams(new FormData(form));
  const waiting = button?.dataset.waiting;
  if (button?.name) body.set(button.name, button.value);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const isSlow = waiting || url.includes("/talk/"); // the coach may take minutes
  const slow = setInterval(() => showProgress(waiting), 700);
  const tap = button ? lastTap : null;
  tell("sending", { form, body });
  setBusy(true);
  try {
    const [response, text] = await ask(url, SEND_PATIENCE_MS * (isSlow ? 40 : 1), { method: "POST", body });
    if (response.redirected) location.assign(response.url);
    else showAnswer(parsed(text), form);
    return true;
  } catch (error) {
    complain(UNSURE);
    lose(error);
    return false;
  } finally {
    clearInterval(slow);
    one("progress").removeAttribute("value");
    signal("#progress", "");
    setBusy(false);
    shield(tap);
  }
}

function showAnswer(page, form) {
  const wasTyping = form.id === "typed" && form.contains(document.activeElement);
  draw(page, form);
  signal("#lost", "");
  if (!wasTyping) moveFocus();
  one(".refusal p")?.scrollIntoView({ block: "nearest" });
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
  const isLost = !main.contains(document.activeElement) || !document.activeElement.offsetParent;
  if (next) next.focus({ preventScroll: !next.matches("[id=asked]") });
  else if (isLost && !lastTap) (lastCell?.isConnected ? lastCell : one("[data-face]"))?.focus({ preventScroll: true });
}

/** Cover the place of a tap for a moment, or a double tap's second half would land on whatever is there now. */
function shield(tap) {
  const left = tap && tap.at + DOUBLE_TAP_MS - performance.now();
  if (!(left > 0)) return;
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(cover.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  (one("dialog") ?? document.body).append(cover);
  setTimeout(() => cover.remove(), left);
}

async function poll() {
  if (!main.dataset.watch || document.hidden || isBusy) return;
  const before = sent;
  const view = one("[data-view]")?.dataset.view;
  const url = `${main.dataset.watch}?since=${main.dataset.version}${view ? `&${view}` : ""}`;
  try {
    const [response, text] = await ask(url, POLL_PATIENCE_MS);
    if (before !== sent) return;
    if (response.status !== 204) draw(parsed(text), null);
    signal("#lost", "");
    tell("idle");
  } catch (error) {
    if (before === sent) lose(error);
  }
}

async function keepPolling() {
  await poll();
  setTimeout(keepPolling, POLL_MS);
}

document.addEventListener("click", (event) => {
  pressed = event.target.closest("button");
  if (!event.target.closest(".ask, dialog")) lastCell = event.target.closest("[data-cells] button");
  lastTap = event.detail ? { x: event.clientX, y: event.clientY, at: performance.now() } : null;
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = pressed?.form === event.target && pressed.type === "submit" ? pressed : null;
  pressed = null;
  if (!isBusy && (await send(event.target, button))) tell("idle");
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

document.addEventListener("visibilitychange", poll);
arrangeGrids();
openDialog();
keepPolling();
