// Small helpers for the stage's elements. Words always go in as text.
import { blankContext } from "./sprites.js";

export function add(parent, tag, className, text) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  if (text !== undefined) write(element, text);
  return element;
}

/** Without the selector, some tablets would show these signs as coloured emoji. */
export function write(element, text) {
  const shown = text.replace(/[▶◀]/g, "$&\ufe0e");
  if (element.textContent !== shown) element.textContent = shown;
}

/** With no box, it is hidden. */
export function put(element, box) {
  element.hidden = !box;
  if (box) ["left", "top", "width", "height"].forEach((side, index) => (element.style[side] = `${box[index]}px`));
}

/** Gives a parent one child for each of `names`. A child whose name is still there is kept, with its focus. */
export function arrange(parent, names, make) {
  const spare = Array.from(parent.children);
  const children = names.map((name) => {
    const index = spare.findIndex((each) => each.arrangedAs === name);
    return index < 0 ? Object.assign(make(name), { arrangedAs: name }) : spare.splice(index, 1)[0];
  });
  for (const each of spare) each.remove();
  children.forEach((child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index] || null));
  return children;
}

/** A button with room for a picture and a label. */
export function makePlate(parent) {
  const button = Object.assign(add(parent, "button", ""), { type: "button" });
  add(add(button, "span", "art"), "canvas", "");
  add(button, "span", "label");
  return button;
}

export function fillPlate(button, { key, name, label, picture, paper, shape, highlighted }) {
  const states = { highlighted, labelled: label, pressed: button.classList.contains("pressed") };
  button.className = ["plate", shape, ...Object.keys(states).filter((state) => states[state])].join(" ");
  button.dataset.key = key;
  button.setAttribute("aria-label", name);
  button.style.backgroundColor = paper || "";
  button.firstChild.hidden = typeof picture !== "number";
  button.lastChild.hidden = !label;
  write(button.lastChild, label || "");
}

/** Once the button has its size. The picture's pixels are no larger than `mostZoom`. */
export function paintPlate(button, sprites, picture, mostZoom) {
  if (typeof picture !== "number") return;
  const art = button.firstChild, { clientWidth: width, clientHeight: height } = art, sprite = sprites.known[picture];
  const zoom = Math.max(1, Math.floor(Math.min(width / sprite.width, height / sprite.height, mostZoom) * devicePixelRatio));
  const context = blankContext(art.firstChild, width, height);
  const [x, y] = [art.firstChild.width - sprite.width * zoom, art.firstChild.height - sprite.height * zoom].map((spare) => Math.round(spare / 2));
  sprites.paint(context, picture, x, y, zoom);
}
