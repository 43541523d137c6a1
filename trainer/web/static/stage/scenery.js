// The stage's elements. The picture is a canvas; over it, words are text and buttons are buttons.
import { Bar } from "./bar.js";
import { add, arrange, fillPlate, makePlate, paintPlate, put, write } from "./elements.js";
import { SMALLEST_TYPE, layOut } from "./layout.js";
import { paintPicture, skyAndGround } from "./picture.js";
import { blankContext } from "./sprites.js";

const ALIGN = { left: "flex-start", centre: "center", right: "flex-end" };
const WRITTEN_SUM = /(\d+(?: [+−=→] [\d?]+)+)/;

export class Scenery {
  constructor(root, sprites) {
    Object.assign(this, { root, sprites, view: null, layout: null });
    root.classList.add("stage");
    this.bar = new Bar(root, sprites);
    this.main = Object.assign(add(root, "main", "play"), { tabIndex: -1 });
    this.canvas = add(this.main, "canvas", "picture");
    this.canvas.setAttribute("role", "img");
    this.words = add(this.main, "div", "words");
    [this.placed, this.labels] = [add(this.main, "div", "placed"), add(this.main, "div", "labels")];
    this.field = Object.assign(add(this.main, "input", "field"), { hidden: true, maxLength: 100, spellcheck: false, dir: "auto" });
    for (const name of ["autocomplete", "autocorrect"]) this.field.setAttribute(name, "off");
    this.field.setAttribute("autocapitalize", "words");
    this.buttons = add(this.main, "div", "buttons");
    this.pointer = add(this.main, "canvas", "pointer");
    this.pointer.setAttribute("aria-hidden", true);
    this.spoken = add(this.main, "p", "spoken unseen");
    this.spoken.setAttribute("aria-live", "polite");
  }

  get scrolled() {
    return this.main.scrollTop;
  }

  forget() {
    this.view = null;
  }

  /** The picture is `part` of the way to `next`. */
  show(view, next, part = 0) {
    const before = this.view;
    this.view = view;
    if (!before || Object.keys(view).some((name) => name !== "marks" && view[name] !== before[name])) this.arrange();
    if (this.layout) paintPicture(this.canvas, this.sprites, this.layout, view.marks, next && next.marks, part);
  }

  /** After a change of size or of fonts. */
  refresh() {
    const { view } = this;
    this.forget();
    if (view) this.show(view);
  }

  /** From here, Tab goes to the first choice and Enter to the app. */
  takeFocus() {
    (this.field.hidden ? this.main : this.field).focus({ preventScroll: true });
  }

  /** A screen reader repeats the same words only if the text has changed. */
  announce(words) {
    this.spoken.textContent = this.spoken.textContent === words ? `${words}\u00a0` : words;
  }

  arrange() {
    const { root, main, view } = this;
    if (!root.clientWidth) return (this.layout = null); // hidden behind the corner
    root.lang = view.language;
    root.style.backgroundColor = view.felt;
    root.style.fontSize = `${Math.max(SMALLEST_TYPE, Math.min(root.clientWidth / 40, root.clientHeight / 32, 34))}px`;
    root.classList.toggle("upright", root.clientHeight > root.clientWidth);
    this.bar.show(view);
    const looks = { measure: (...what) => this.measure(...what), skyAndGround: () => skyAndGround(this.sprites, view) };
    const layout = (this.layout = layOut(view, main.clientWidth, main.clientHeight, looks));
    main.classList.toggle("long", layout.height > main.clientHeight);
    put(this.canvas, [0, 0, layout.width, layout.height]);
    this.canvas.setAttribute("aria-label", view.description);
    this.canvas.setAttribute("aria-hidden", !view.description);
    put(this.words, layout.flowing.length ? layout.words : null);
    this.showLabels();
    this.showPlacedSentences();
    this.showField();
    this.showButtons();
    this.showPointer();
  }

  showPointer() {
    const { pointer, buttons } = this.view, { width, height, plateZoom } = this.layout;
    const box = pointer && this.layout.buttons.filter((each, index) => buttons[index].key === pointer.key).pop();
    if (!box) return put(this.pointer, null);
    const sprite = this.sprites.known[pointer.picture], zoom = Math.round(plateZoom * 0.6);
    const [across, down] = [sprite.width * zoom, sprite.height * zoom];
    put(this.pointer, [Math.min(box[0] + box[2] * 0.6, width - across), Math.min(box[1] + box[3] * 0.6, height - down), across, down]);
    this.sprites.paint(blankContext(this.pointer, across, down), pointer.picture, 0, 0, zoom * devicePixelRatio);
  }

  /** Also leaves those sentences in their place. */
  measure(sentences, width, type) {
    showSentences(this.words, sentences);
    this.words.hidden = false;
    Object.assign(this.words.style, { width: `${width}px`, height: "auto", fontSize: `${type}px` });
    return this.words.offsetHeight;
  }

  showPlacedSentences() {
    const { view, layout } = this, placed = view.sentences.filter((each) => !layout.flowing.includes(each));
    showSentences(this.placed, placed).forEach((element, index) => {
      const box = layout.sentences[view.sentences.indexOf(placed[index])];
      put(element, box);
      let type = layout.type;
      do element.style.fontSize = `${Math.max(SMALLEST_TYPE, type)}px`;
      while (element.firstChild.offsetHeight > box[3] && type-- > SMALLEST_TYPE);
    });
  }

  showLabels() {
    const { labels } = this.view;
    arrange(this.labels, labels.map(() => "label"), () => add(this.labels, "p", "")).forEach((element, index) => {
      const { text, colour, paper, align, bold, place } = labels[index], spot = this.layout.labels[index];
      write(element, text);
      // One that a phone has no room for is still there for a screen reader.
      put(element, spot ? spot.box : [0, 0, 1, 1]);
      element.className = !spot ? "unseen" : place[3] > 2 ? "" : "one-line";
      Object.assign(element.style, { color: colour, backgroundColor: paper || "", justifyContent: ALIGN[align] });
      Object.assign(element.style, { fontWeight: bold ? 700 : 400, fontSize: spot && `${spot.type}px` });
    });
  }

  showField() {
    const { field } = this.view;
    // Only at first: after that the page has the newer text.
    if (field && this.field.hidden) this.field.value = field.text;
    if (field) this.field.setAttribute("aria-label", field.name);
    put(this.field, this.layout.field);
  }

  showButtons() {
    const { view, layout } = this, inBar = view.controls.map((each) => each.key);
    const shown = view.buttons.map((button, index) => ({ button, box: layout.buttons[index] })).filter((each) => each.box);
    // A second place to tap for the same thing is no button, so that a screen reader or a switch meets it once.
    const kindOf = ({ shape, name, key }) => (shape ? "plate" : name && !inBar.includes(key) ? "button" : "div");
    const elements = arrange(this.buttons, shown.map(({ button }) => `${kindOf(button)} ${button.key}`), (name) => {
      const kind = name.split(" ")[0];
      return kind === "plate" ? makePlate(this.buttons) : add(this.buttons, kind, "clear");
    });
    shown.forEach(({ button, box }, index) => {
      const element = elements[index];
      put(element, box);
      element.dataset.key = button.key;
      if (button.shape) fillPlate(element, button);
      else if (element.matches("button")) element.setAttribute("aria-label", button.name);
      const type = button.shape === "digit" ? Math.min(box[2], box[3]) * 0.72 : Math.min(layout.plateType, box[2] / 6.5);
      element.style.fontSize = `${Math.max(SMALLEST_TYPE, type)}px`;
      element.classList.toggle("pointed", !!view.pointer && view.pointer.key === button.key);
    });
    shown.forEach(({ button }, index) => paintPlate(elements[index], this.sprites, button.picture, layout.plateZoom));
  }
}

function showSentences(parent, sentences) {
  const elements = arrange(parent, sentences.map(() => "sentence"), () => add(add(parent, "p", ""), "span", "").parentNode);
  sentences.forEach(({ words, colour, paper, align }, index) => {
    writeKeepingSumsWhole(elements[index].firstChild, words);
    elements[index].className = `sentence ${align}${paper ? " on-paper" : ""}`;
    Object.assign(elements[index].style, { color: colour, backgroundColor: paper || "" });
  });
  return elements;
}

function writeKeepingSumsWhole(element, words) {
  if (element.textContent === words) return;
  element.textContent = "";
  words.split(WRITTEN_SUM).forEach((piece, index) => add(element, "span", index % 2 ? "sum" : "", piece));
}
