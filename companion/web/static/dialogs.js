// A page's dialog. Safari has the element only from 15.4, so there it is imitated.

const dialog = () => document.querySelector("dialog");

export function openDialog() {
  if (!dialog()) return;
  if (!dialog().showModal) imitate(dialog());
  else if (!dialog().hasAttribute("open")) dialog().showModal();
}

function imitate(box) {
  box.setAttribute("open", "");
  box.setAttribute("role", "dialog");
  box.classList.add("imitated");
}

function closeDialog() {
  if (dialog().showModal) dialog().close();
  else dialog().remove();
}

document.addEventListener("click", ({ target }) => target.closest("[data-close]") && closeDialog());
document.addEventListener("close", ({ target }) => target.remove(), true);
