// The cells of a sheet or of a photo, which are one stop for Tab. Arrow keys move among them.

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const buttonsOf = (grid) => [...grid.querySelectorAll("button")];

/** Take a new page's cells out of Tab's way before it is laid over the old, so that unchanged rows are found equal. */
export function prepareGrids(page) {
  for (const cell of page.querySelectorAll("[data-cells] button")) cell.tabIndex = -1;
}

export function arrangeGrids() {
  for (const grid of document.querySelectorAll("[data-cells]")) {
    const cells = buttonsOf(grid);
    const first = grid.querySelector(".lit-row button") ?? grid.querySelector("td button") ?? cells[0];
    const stop = cells.includes(document.activeElement) ? document.activeElement : first;
    for (const cell of cells) if (cell.tabIndex === 0 || cell === stop) cell.tabIndex = cell === stop ? 0 : -1;
  }
  for (const cell of document.querySelectorAll("[data-box]")) {
    const [left, top, width, height] = cell.dataset.box.split(" ").map((share) => `${share}%`);
    Object.assign(cell.style, { left, top, width, height });
  }
}

function neighbourInTable(button, [down, across]) {
  const rows = [...button.closest("table").rows].filter((row) => row.offsetHeight && row.querySelector("button"));
  const row = rows[rows.indexOf(button.closest("tr")) + down];
  return row?.cells[button.parentElement.cellIndex + across]?.querySelector("button");
}

function neighbourOnPhoto(button, [down, across]) {
  const cells = buttonsOf(button.closest("[data-cells]"));
  const columns = new Set(cells.map((cell) => cell.getAttribute("aria-label").match(/column (\d+):/)?.[1])).size;
  return cells[cells.indexOf(button) + down * columns + across];
}

document.addEventListener("keydown", (event) => {
  const [button, step] = [event.target, STEPS[event.key]];
  if (!step || !button.matches("[data-cells] button")) return;
  const next = button.closest("table") ? neighbourInTable(button, step) : neighbourOnPhoto(button, step);
  if (!next) return;
  event.preventDefault();
  [button.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
});
