// Sending photos and workbooks to the laptop. A file that can't be sent stops no other.

import { complain, isBusy, one, parsed, setBusy, signal } from "./page.js";

const PATIENCE_MS = 90000;
const MS_FOR_A_MEGABYTE = 10000;
const LOST = "Lost the laptop, so not all of the files were read. Send them again.";

class NotTaken extends Error {}

/** Read a file first, since Android can't send one straight from Google Drive. */
async function copyOf(file, input) {
  if (file.size > Number(input.dataset.most)) throw new NotTaken(input.dataset.tooBig);
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new NotTaken("It could not be opened here. Download it to this device first.");
  }
}

/** Give the pile and its page. Throws if the laptop refuses, or is not heard from in time. */
async function post(url, body, bytes) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS + (MS_FOR_A_MEGABYTE * bytes) / 1e6);
  try {
    const response = await fetch(url, { method: "POST", body, signal: giveUp.signal });
    const text = await response.text();
    if (!response.ok) throw new NotTaken((parsed(text).querySelector(".refusal")?.textContent ?? text).trim());
    return JSON.parse(text);
  } finally {
    clearTimeout(timer);
  }
}

function formFor(pile) {
  const body = new FormData();
  body.set("pile", pile);
  return body;
}

async function sendAll(files, input) {
  let { pile } = input.dataset;
  let page = null;
  const leftOut = [];
  for (const [done, file] of files.entries()) {
    signal("#progress", `Reading ${file.name} (${done + 1} of ${files.length})…`);
    if (done) one("progress").value = done / files.length;
    try {
      const body = formFor(pile);
      body.set("files", await copyOf(file, input), file.name);
      ({ pile, page } = await post(input.dataset.to, body, file.size));
      input.dataset.pile = pile; // so that sending the rest again adds to these
    } catch (error) {
      if (!(error instanceof NotTaken)) throw error;
      leftOut.push(`${file.name} was left out. ${error.message}`);
    }
  }
  if (!page) return complain(leftOut.join(" "));
  if (leftOut.length) {
    const body = formFor(pile);
    for (const reason of leftOut) body.append("left-out", reason);
    await post(input.dataset.to, body, 0);
  }
  location.assign(page);
}

async function upload(files) {
  if (isBusy || !files.length) return;
  setBusy(true);
  try {
    await sendAll(files, one("#files"));
  } catch {
    complain(LOST);
  } finally {
    signal("#progress", "");
    one("progress").removeAttribute("value");
    setBusy(false);
  }
}

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  upload([...event.dataTransfer.files]);
});
one("#files").addEventListener("change", async ({ target }) => {
  await upload([...target.files]);
  target.value = ""; // only now, since some phones forget a file that is no longer chosen
});
