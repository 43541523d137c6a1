// An element for each kind of part. `page` has the view, and `press`, `tell` and `complain`.
import { make, picture } from "./dom.js";

// A cell of up to so many letters, such as "14 Sep" or "3 of 9", stays on one line.
const SHORT_CELL = 12;

const button = (job, page, attributes, ...children) =>
  make("button", Object.assign({ type: "button", click: () => page.press(job) }, attributes), ...children);
const text = (tag, name, words) => words.trim() && make(tag, { class: name }, make("bdi", {}, words));
const plain = (words) => words.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

export const action = ({ label, main, erases, job }, page) =>
  button(job, page, { class: main ? "button main" : erases ? "button erases" : "button" }, label);

export const words = (part) =>
  make("div", { class: `words ${part.tone}` }, ...part.text.split(/\n+/).map((line) => make("p", {}, line)));

export function tiles(part, page) {
  const items = part.tiles.map(({ label, detail, job }) =>
    make("li", {}, button(job, page, {}, text("b", "label", label), " ", text("span", "detail", detail))));
  return make("section", { class: part.main ? "tiles large" : "tiles" }, part.heading && make("h2", {}, part.heading), make("ul", {}, ...items));
}

export function rows(part, page) {
  if (!part.rows.length) return null;
  if (part.headings.length || part.rows[0].job === null) return table(part, page);
  const items = part.rows.map((row) => make("li", { class: row.tone }, choice(row, part.ticks, page)));
  const list = make("ul", { class: "list" }, ...items);
  if (!part.searchable) return list;
  const nothing = make("p", { role: "status" });
  function input({ target }) {
    for (const item of items) item.hidden = !plain(item.textContent).includes(plain(target.value.trim()));
    nothing.textContent = items.every((item) => item.hidden) ? page.view.words.nothing : "";
  }
  const hint = page.view.words.search;
  return make("div", {}, make("input", { type: "search", placeholder: hint, "aria-label": hint, input }), nothing, list);
}

function choice({ cells, chosen, note, job, marked, picture: pig }, ticks, page) {
  const [label, ...others] = cells, [first, ...more] = label.split("\n");
  const content = make("span", { class: "cells" }, text("span", "label", first), " ");
  for (const each of [...more, ...others]) content.append(text("span", "detail", each), " ");
  content.append(text("small", "note", note));
  if (ticks) return make("label", {}, make("input", { type: "checkbox", checked: chosen, change: () => page.press(job) }), picture(pig), content);
  return button(job, page, { "aria-pressed": chosen === null ? null : String(chosen), "data-marked": marked }, picture(pig), content);
}

/** On a phone each row becomes a card, in which every cell carries its heading. */
function table({ headings, rows }, page) {
  const head = make("tr", {}, ...headings.map((each) => make(each ? "th" : "td", { scope: each ? "col" : null }, each)));
  const lines = rows.map(({ cells: [label, ...others], tone, note, job, picture: pig }) => {
    const name = text("span", "label", label);
    const first = make("th", { scope: "row" }, picture(pig), job === null ? name : button(job, page, {}, name), text("small", "note", note));
    const cells = others.map((each, at) =>
      make("td", { class: each.length <= SHORT_CELL && "short", "data-head": headings[at + 1] || null }, each));
    // The button serves keys and screen readers, and the rest of the row is there for a finger.
    const click = job !== null && (({ target }) => target.closest("button") || first.querySelector("button").click());
    return make("tr", { class: job === null ? tone : `${tone} picks`, "data-pig": Boolean(pig), click }, first, ...cells);
  });
  return make("table", {}, headings.length && make("thead", {}, head), make("tbody", {}, ...lines));
}

export function field({ label, text: value, kind, hint }, page) {
  const digits = kind === "pin" || kind === "number";
  // A PIN is no password field, or a class's tablet would offer to remember it.
  const attributes = { class: `field ${kind}`, "aria-label": label, autocomplete: "off", spellcheck: "false" };
  const look = { type: kind === "day" ? "date" : "text", inputmode: digits && "none", placeholder: kind !== "day" && hint };
  const input = kind === "lines" ? make("textarea", attributes) : make("input", Object.assign(look, attributes));
  input.value = value;
  if (!digits) return input;
  const key = (sign, name, typed) => make("button", {
    type: "button", class: "button", "aria-label": name,
    mousedown: (event) => event.preventDefault(), // the focus stays in the field, where Enter means OK
    click: () => { input.value = typed(input.value); },
  }, sign);
  const keys = Array.from("1234567890", (digit) => key(digit, null, (typed) => typed + digit));
  const erase = key("⌫", page.view.words.erase, (typed) => typed.slice(0, -1));
  return make("div", { class: "digits" }, input, make("div", { class: "keys" }, ...keys, erase));
}

export function pigs({ cards }) {
  return make("ul", { class: "pigs" }, ...cards.map((card) => {
    const [name, ...more] = card.text.trim().split("\n");
    return make("li", {}, picture(card.picture), make("p", {}, text("b", "label", name), "\n", more.join("\n")));
  }));
}

export function pigChoice({ tiles }, page) {
  return make("div", { class: "pig-choice" }, ...tiles.map((each) => button(each.job, page, { "aria-label": each.label }, picture(each.picture))));
}

export function link(part) {
  const address = make("a", { href: part.url, target: "_blank", rel: "noopener" }, part.url);
  return make("div", { class: "link" }, make("p", {}, address), picture(part.picture));
}

/** The report as it is downloaded, in a shadow root so that its styles and the page's keep apart. */
export function report(html, follow) {
  const parsed = new DOMParser().parseFromString(html, "text/html"), holder = make("div", { class: "report" });
  const rules = parsed.querySelector("style").textContent.replace(/^\s*(:root|body) \{/gm, ":host {");
  const own = "article { max-width: none; margin: 0 !important; } :host { background: none; font-size: 1rem; } a { text-decoration-color: currentColor; }";
  const root = holder.attachShadow({ mode: "open" });
  root.append(make("style", {}, rules + own), ...parsed.querySelectorAll("article"));
  for (const wide of root.querySelectorAll(".wide")) wide.tabIndex = 0; // so that keys can scroll it
  root.addEventListener("click", (event) => {
    const anchor = event.target.closest("a");
    if (!anchor) return;
    event.preventDefault();
    follow(anchor.getAttribute("href").slice(1));
  });
  return holder;
}
