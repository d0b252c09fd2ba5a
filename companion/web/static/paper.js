// Sending photos and workbooks to the laptop.

import { complain, isBusy, one, parsed, setBusy, signal } from "./page.js";

async function upload(files) {
  const input = one("#files");
  let { pile, page } = input.dataset;
  if (isBusy || !files.length) return;
  if (files.some((file) => file.size > Number(input.dataset.most))) return complain(input.dataset.tooBig);
  setBusy(true);
  try {
    for (const [done, file] of files.entries()) {
      const body = new FormData();
      body.set("pile", pile);
      body.set("files", file);
      signal("#progress", `Reading ${file.name} (${done + 1} of ${files.length})…`);
      if (done) one("progress").value = done / files.length;
      const response = await fetch(input.dataset.to, { method: "POST", body });
      const text = await response.text();
      if (!response.ok) return complain(parsed(text).querySelector(".refusal")?.textContent ?? text);
      ({ pile, page } = JSON.parse(text));
    }
    location.assign(page);
  } catch {
    complain("Lost the laptop, so the files were not read. Send them again.");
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
one("#files").addEventListener("change", ({ target }) => {
  upload([...target.files]);
  target.value = "";
});
