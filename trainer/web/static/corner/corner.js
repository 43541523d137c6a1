// Paints the grown-ups' corner. `ui/browser/corner.py` describes the window on top, and decides what every press does.
import { fill, make } from "./dom.js";
import { download, upload } from "./files.js";
import * as parts from "./parts.js";
import { followHistory } from "./trail.js";

const FILE_BUTTONS = { download, upload };
const CONTROLS = "button, input, textarea, a";
// Buttons go above a longer list than this, where they are seen without scrolling.
const SHORT_LIST = 8;
// Two touches as close as this, in milliseconds and pixels, are a double tap.
const DOUBLE_TAP = 350, FINGER = 30;

const last = (list) => list[list.length - 1];

export function mount(root, send, onClosed) {
  const back = make("button", { type: "button", class: "back", click: () => tell({ do: "back" }) });
  const title = make("h1", { tabindex: "-1" });
  const news = make("p", { class: "news", role: "status" }), trouble = make("p", { class: "trouble", role: "alert" });
  const busy = make("p", { class: "busy", role: "status" });
  const form = make("form", { novalidate: true, submit: (event) => event.preventDefault() });
  const main = make("main", {}, title, form, news);
  const setDepth = followHistory(() => tell({ do: "back" })), gameTitle = document.title;
  const places = new Map(); // for each open window, where it was scrolled to and what had the focus
  let view = null, painted = null, report = null, timer, askedAt = 0, touch = {};
  root.classList.add("corner");
  root.append(make("header", {}, back), main, busy);

  function tell(details) {
    if (!view) return;
    const message = Object.assign({ type: "corner", view: view.view, site: new URL(".", location.href).href }, details);
    if (new Blob([JSON.stringify(message)]).size > view.largest) return complain(view.words.tooLarge);
    clearTimeout(timer);
    askedAt = performance.now();
    send(message);
  }

  function press(job) {
    if (view === painted) tell({ do: "press", job, typed: Array.from(form.querySelectorAll(".field"), (each) => each.value) });
  }

  function complain(words) {
    trouble.textContent = words;
  }

  function paint() {
    const page = { view, press, tell, complain }, buttons = make("div", { class: "actions" }), body = [];
    complain(view.trouble);
    for (const part of view.parts) {
      if (part.is === "action") buttons.append(parts.action(part, page));
      else if (part.is in FILE_BUTTONS) buttons.prepend(...(FILE_BUTTONS[part.is](part, page) || []).filter(Boolean));
      else {
        const isLong = part.is === "sheet" || (part.is === "rows" && part.rows.length > SHORT_LIST);
        if (isLong && view.kind === "page" && !body.includes(buttons)) body.push(buttons);
        body.push(part.is === "sheet" ? report : parts[part.is](part, page));
      }
    }
    // A lone Cancel is not kept in view, where it would pass for the end of a long list.
    const foot = { class: buttons.children.length > 1 ? "foot pinned" : "foot" };
    fill(form, ...body, !body.includes(buttons) && make("div", foot, trouble, buttons));
    back.textContent = view.back;
    // "Report · Class 1B" breaks at its dot, and not inside the name.
    const phrases = view.title.replace(/ · /g, "\u00a0·\n").split(/(\n)/);
    fill(title, ...phrases.map((each) => each === "\n" ? " " : make("span", {}, each)));
    news.textContent = view.news;
    main.className = body.includes(report) && report ? "page with-report" : view.kind;
    root.lang = view.language;
    document.title = `${view.title} · ${gameTitle}`;
  }

  function notePlace() {
    const focused = document.activeElement, at = Array.from(form.querySelectorAll(CONTROLS)).indexOf(focused);
    if (painted) places.set(last(painted.windows), { top: scrollY, at, label: focused.textContent });
  }

  function goToPlace() {
    for (const id of places.keys()) if (!view.windows.includes(id)) places.delete(id);
    const place = places.get(last(view.windows)), controls = Array.from(form.querySelectorAll(CONTROLS));
    const before = place && place.at >= 0 && (controls.find((each) => place.label && each.textContent === place.label) || controls[place.at]);
    const field = form.querySelector(".field"), marked = view.kind === "dialog" && form.querySelector("[data-marked]");
    // The back button keeps the focus while a page only changes under it.
    const stays = place && painted && last(painted.windows) === last(view.windows) && root.contains(document.activeElement);
    if (!stays) (field || before || title).focus({ preventScroll: true });
    if (field && field.select && !place) field.select();
    scrollTo(0, place ? place.top : 0);
    if (marked && !place) marked.scrollIntoView({ block: "center" });
  }

  function receive(message) {
    if (message.closed) {
      reset();
      return onClosed();
    }
    if (!message.same) show(message);
    clearTimeout(timer);
    // A whole school's page is read more seldom, so that it stays quick to the touch.
    const slowness = Math.min(5 * (performance.now() - askedAt), 10000);
    if (view && view.lookIn) timer = setTimeout(() => tell({ do: "look" }), 1000 * view.lookIn + slowness);
  }

  function show(message) {
    const wasBusyWith = view && view.kind === "busy" && last(view.windows);
    view = message;
    if (view.sheet) report = parts.report(view.sheet, (anchor) => tell({ do: "follow", anchor }));
    const isBusy = view.kind === "busy";
    busy.textContent = isBusy ? view.title : "";
    main.setAttribute("aria-busy", isBusy);
    if (isBusy) return wasBusyWith === last(view.windows) || tell({ do: "work" });
    notePlace();
    paint();
    goToPlace();
    painted = view;
    setDepth(view.windows.length);
  }

  function reset() {
    clearTimeout(timer);
    view = painted = report = null;
    places.clear();
    for (const each of [form, title, news, trouble, busy]) fill(each);
    document.title = gameTitle;
    setDepth(0);
  }

  // The second half of a double click must not press what the first half has brought under the pointer.
  let pressedIn = null, repeated = false;
  root.addEventListener("touchend", ({ changedTouches: [{ clientX: x, clientY: y }], timeStamp: time }) => {
    repeated = time - touch.time < DOUBLE_TAP && Math.hypot(x - touch.x, y - touch.y) < FINGER;
    touch = { x, y, time };
  }, { passive: true });
  root.addEventListener("click", (event) => {
    const now = painted && last(painted.windows);
    if ((event.detail > 1 || repeated) && pressedIn !== now) {
      event.stopPropagation();
      event.preventDefault();
    } else pressedIn = now;
    repeated = false;
  }, true);

  addEventListener("keydown", (event) => {
    if (!view || !root.offsetParent || event.isComposing) return;
    if (event.key === "Escape" && !event.repeat) tell({ do: "back" });
    if (event.key === "Enter" && event.repeat && !event.target.matches("textarea")) return event.preventDefault();
    // A dialog with no field starts with the focus on its title.
    const asks = event.target.matches("input.field") || (event.target === title && view.kind === "dialog");
    if (event.key === "Enter" && asks && form.querySelector(".main")) {
      event.preventDefault();
      form.querySelector(".main").click();
    }
  });

  return { receive, reset };
}
