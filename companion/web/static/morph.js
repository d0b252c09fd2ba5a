// Laying a new page over the old one.

/** Make a node like another, keeping what stays: the focus, typed text, and a screen reader's place. */
export function morph(old, next) {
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
