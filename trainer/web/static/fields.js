// Real text fields, laid over the app's own. xterm.js has no paste by touch, and loses a tablet's corrections.
import { terminal } from "./screen.js";

const MOST_LETTERS = 2_000_000; // as in connection.py
const KEYS = { Enter: "\r", Escape: "\x1b", Tab: "\t", ArrowUp: "\x1b[A", ArrowDown: "\x1b[B" };

const holder = document.querySelector("#fields");
const fields = new Map();
let send, focused = null, unsent = null, timer;

export function openFields(toApp) {
  send = toApp;
}

/** A long text is sent only now and then while it is typed in, but always before a key or a tap that may use it. */
export function flushFields() {
  clearTimeout(timer);
  if (unsent) send("field", unsent);
  unsent = null;
}

function create({ key, kind }) {
  const field = document.createElement(kind === "lines" ? "textarea" : "input");
  // A browser's spelling check may send what is typed to its maker. The keyboard's own corrections stay.
  Object.assign(field, { spellcheck: false, inputMode: "text" });
  field.setAttribute("autocorrect", "on");
  if (kind === "lines") field.wrap = "off";
  field.addEventListener("focus", () => {
    flushFields();
    if (key !== focused) send("field", { key });
  });
  field.addEventListener("input", () => {
    const tooLong = field.value.length > MOST_LETTERS;
    field.setCustomValidity(tooLong ? holder.dataset.tooLong : "");
    if (tooLong) {
      field.value = field.accepted;
      return field.reportValidity();
    }
    unsent = { key, text: (field.accepted = field.value) };
    clearTimeout(timer);
    timer = setTimeout(flushFields, Math.min(1000, field.value.length / 50));
  });
  field.addEventListener("keydown", (event) => {
    const passed = kind === "lines" ? ["Escape", "Tab"].includes(event.key) : event.key in KEYS;
    if (!passed || event.isComposing) return;
    event.preventDefault();
    terminal.input(event.key === "Tab" && event.shiftKey ? "\x1b[Z" : KEYS[event.key]);
  });
  fields.set(key, holder.appendChild(field));
  return field;
}

export function showFields(wanted) {
  for (const [key, field] of fields) {
    if (!wanted.some((each) => each.key === key)) fields.delete(key) && field.remove();
  }
  const before = focused;
  focused = wanted.find((each) => each.focused)?.key ?? null;
  for (const each of wanted) {
    const field = fields.get(each.key) ?? create(each);
    ["x", "y", "width", "height"].forEach((name, index) => field.style.setProperty(`--${name}`, each.box[index]));
    field.setAttribute("aria-label", each.label);
    field.placeholder = each.hint;
    if ("text" in each) field.value = field.accepted = each.text;
    if (each.key === focused && focused !== before && field !== document.activeElement) {
      field.focus({ preventScroll: true });
      if (each.kind !== "lines") field.select();
    }
  }
  if (!focused && before) terminal.focus();
}

/** After a tap elsewhere, keys still go to the field that the app marks. */
export const refocus = () => (fields.get(focused) ?? terminal).focus();
