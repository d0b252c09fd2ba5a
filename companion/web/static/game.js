// The game's screen: the dice until there are five, which sheet a phone shows, and the Turn box.

import { complain, isBusy, one, send } from "./page.js";

const DICE = 5;
const all = (selector) => [...document.querySelectorAll(selector)];
const state = () => one("#state").dataset;
const version = () => one("main").dataset.version;

let turn = state().turn;
// The dice that the laptop has not been told of. The page's history keeps them through a reload.
let dice = history.state?.turn === turn ? history.state.dice : "";
let diceSent = ""; // those that had been tapped when the latest form was sent
let isRubbedOut = false; // whether the laptop has yet to hear that its five dice are gone
let typedFor = null; // the version that was showing when the Turn box was begun
let peek = "focused" in state() ? state().acting : null; // a sheet that is shown until the turn moves on
let kept = recall(); // a sheet that this phone was told to keep in view

// Storage throws where cookies are blocked. The kept sheet then lasts only as long as the page.

function recall() {
  try {
    return localStorage.getItem("kept");
  } catch {
    return null;
  }
}

function keep(name) {
  kept = name;
  try {
    localStorage.setItem("kept", name);
  } catch {
    // see above
  }
}

// Drawing

function showSheet() {
  const sheets = all(".sheet");
  const named = (name) => sheets.find((sheet) => sheet.dataset.name === name);
  const shown = named(peek) ?? named(kept) ?? named(state().acting);
  for (const sheet of sheets) sheet.classList.toggle("shown", sheet === shown);
  for (const tab of all(".standings button")) tab.setAttribute("aria-pressed", named(tab.dataset.name) === shown);
  one(".sheets").style.setProperty("--rows", shown.querySelectorAll("tr:not(.sum, .heading)").length);
  if (!one("#keep")) return;
  const isAnother = !shown.matches(".due") && one(".standings").offsetHeight > 0;
  one("#keep").textContent = shown === named(kept) ? "Follow the turn" : "Keep this sheet";
  one("#keep").hidden = !isAnother;
  one(".now .tray").hidden = isAnother;
}

function showDice() {
  one("main").classList.toggle("rolling", Boolean(dice) || isRubbedOut);
  const address = state().view ? `?at=${version()}&${state().view}` : location.pathname;
  try {
    history.replaceState({ turn, dice }, "", address);
  } catch {
    // Safari allows a hundred of these in thirty seconds
  }
  const tray = one("#tray");
  if (!tray) return;
  const faces = dice || (isRubbedOut ? "" : tray.dataset.dice);
  const spoken = Object.assign(document.createElement("span"), { className: "unseen" });
  spoken.textContent = [...faces].join(" ");
  tray.replaceChildren(...drawnDice(faces, dice ? "" : (one("#advice")?.dataset.hold ?? "")), spoken);
  one("#rub").disabled = !faces;
}

/** Draw five dice or their empty places. Those that the coach would hold are marked, and the others fade. */
function drawnDice(faces, hold) {
  let toHold = hold;
  return Array.from({ length: DICE }, (_, place) => {
    const die = Object.assign(document.createElement("span"), { className: `die face-${faces[place] ?? 0}` });
    if (hold) die.classList.add(toHold.includes(faces[place]) ? "advised" : "thrown");
    toHold = toHold.replace(faces[place], "");
    return die;
  });
}

function bringSheetIntoView() {
  const sheet = one(".sheet.shown");
  sheet.scrollTop = 0;
  if (one(".sheets").scrollHeight > one(".sheets").clientHeight) sheet.scrollIntoView({ block: "nearest" });
}

// The dice

function tapDie(face) {
  dice = (dice.length < DICE ? dice : "") + face;
  peek = one(".sheet.due").dataset.name;
  showSheet();
  showDice();
  sendDice();
}

function rubOutDie() {
  const onLaptop = isRubbedOut ? "" : one("#tray").dataset.dice;
  dice = (dice || onLaptop).slice(0, -1);
  isRubbedOut ||= Boolean(onLaptop) || isBusy;
  showDice();
  sendDice();
}

/** Tell the laptop of five dice, or that they are rubbed out. If it can't be told now, this is tried again. */
async function sendDice() {
  if (isBusy || !one("#dice") || !(dice.length === DICE || isRubbedOut)) return;
  const fields = dice.length === DICE ? { line: dice } : { rub: "" };
  if (await send(one("#dice"), null, fields)) sendDice();
}

// Taps and keys

function chooseSheet(name) {
  peek = name;
  showSheet();
}

function toggleKept() {
  const name = one(".sheet.shown").dataset.name;
  keep(name === kept ? "" : name);
  chooseSheet(null);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const sum = event.target.closest(".sum td");
  if (button?.dataset.face) tapDie(button.dataset.face);
  else if (button?.id === "rub") rubOutDie();
  else if (button?.id === "keep") toggleKept();
  else if (button?.dataset.name) chooseSheet(button.dataset.name);
  else if (sum) sum.closest("table").querySelectorAll("[name=column]")[sum.cellIndex - 1].click();
  else if (dice && one("#dice") && button?.matches("[name=cell], [name=coach]")) {
    event.preventDefault();
    complain("Tap all five dice first, or rub these out.");
  }
});

document.addEventListener("keydown", (event) => {
  const isLetter = /^[\w?]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isLetter && !event.target.matches("input")) one("#turn").focus();
  if (event.key === "Escape") one(".ask .cancel, .pad .close")?.click();
});

document.addEventListener("beforeinput", (event) => {
  const { id, selectionStart, selectionEnd, value } = event.target;
  if (id !== "turn") return;
  if (isBusy) event.preventDefault();
  else if (selectionEnd - selectionStart === value.length) typedFor = version();
});

document.addEventListener("sending", ({ detail: { form, body } }) => {
  diceSent = body.has("rub") ? "" : dice;
  if (form.id === "typed" && typedFor && body.get("line")) body.set("version", typedFor);
});

document.addEventListener("drawn", ({ detail: { form } }) => {
  const isNewTurn = turn !== state().turn;
  const areDiceSpent = form?.id === "dice" || form?.id === "typed" || isNewTurn;
  if (!form && isNewTurn) dice = "";
  else if (form && areDiceSpent && diceSent === dice.slice(0, diceSent.length)) dice = dice.slice(diceSent.length);
  if (isNewTurn || !one("#tray")?.dataset.dice || (dice.length === 0 && form?.id === "dice")) isRubbedOut = false;
  if (form) peek = state().view ? state().acting : null;
  else if (isNewTurn) peek = null;
  if (form?.id === "typed") {
    one("#turn").value = one("#turn").defaultValue;
    typedFor = one("#turn").value ? version() : null;
  }
  turn = state().turn;
  showSheet();
  showDice();
  if (form || isNewTurn) bringSheetIntoView();
});

document.addEventListener("idle", sendDice);
showSheet();
showDice();
bringSheetIntoView();
