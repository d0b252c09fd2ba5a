// Dragging four corners over a picture. Each is kept in the field after its ring, as shares of the width and height.

const KEY_STEP = 0.004;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const area = document.querySelector(".corners");
const rings = [...area.querySelectorAll("button")];
const placeOf = (ring) => ring.nextElementSibling.value.split(" ").map(Number);
let drag = null;

function draw() {
  for (const ring of rings) {
    const [left, top] = placeOf(ring).map((share) => `${100 * share}%`);
    Object.assign(ring.style, { left, top });
  }
  area.querySelector("polygon").setAttribute("points", rings.map(placeOf).join(" "));
}

function move(ring, place) {
  ring.nextElementSibling.value = place.map((share) => Math.min(Math.max(share, 0), 1).toFixed(4)).join(" ");
  draw();
}

// A ring moves as far as the pointer does, so that a finger on its rim does not hide the corner.
area.addEventListener("pointerdown", (event) => {
  if (!rings.includes(event.target)) return;
  drag = { ring: event.target, from: placeOf(event.target), x: event.clientX, y: event.clientY };
  event.target.setPointerCapture(event.pointerId);
});

area.addEventListener("pointermove", (event) => {
  if (event.target !== drag?.ring) return;
  const { width, height } = area.getBoundingClientRect();
  move(drag.ring, [drag.from[0] + (event.clientX - drag.x) / width, drag.from[1] + (event.clientY - drag.y) / height]);
});

for (const end of ["pointerup", "pointercancel"]) {
  area.addEventListener(end, () => {
    drag = null;
  });
}

area.addEventListener("keydown", (event) => {
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const place = placeOf(event.target).map((share, axis) => share + step[axis] * KEY_STEP * (event.shiftKey ? 10 : 1));
  move(event.target, place);
});

// A refusal draws the page afresh, which takes the rings' places away.
new MutationObserver(() => rings.some((ring) => !ring.style.left) && draw()).observe(area, {
  attributeFilter: ["style"],
  subtree: true,
});
draw();
