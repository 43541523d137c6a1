// The page around the app, wherever that runs: it shows the child's stage, the grown-ups' corner, or a sheet of its own.
import { mount as mountCorner } from "./corner/corner.js";
import { mount as mountStage } from "./stage/stage.js";
import { say } from "./voice.js";
import "./voice-picker.js";

// A tablet left alone for longer may be in another child's hands, so it asks who is playing.
const PLACE_MINUTES = 15;
const AWAKE_SECONDS = 6;

// For this tab alone, and through a reload.
export const kept = JSON.parse(sessionStorage.getItem(location.pathname)) || {};
const [stageElement, grownUps] = ["#stage", "#grown-ups"].map((each) => document.querySelector(each));
let stage, corner, inCorner = false, sheet = "loading", greeting = false, wakeLock, dozing;

export function keep(changes) {
  sessionStorage.setItem(location.pathname, JSON.stringify(Object.assign(kept, changes)));
}

/** Only one of the three is there at a time, so a screen reader or a switch never reaches what is covered. */
function arrange() {
  for (const each of document.querySelectorAll(".sheet")) each.hidden = each.id !== sheet;
  stageElement.hidden = Boolean(sheet) || inCorner;
  grownUps.hidden = Boolean(sheet) || !inCorner;
  document.documentElement.classList.toggle("scrolls", !grownUps.hidden);
}

/** Covers the app with one of the page's own sheets, or with none. */
export function show(name) {
  const before = sheet;
  sheet = name;
  arrange();
  if (name && !before) {
    stage.pause();
    say("");
  } else if (before && !name && !greeting && !inCorner) stage.resume();
}

/** Starts a new visit, at the place where the child was. */
export function greet() {
  if (!(Date.now() - kept.touched < PLACE_MINUTES * 60000)) keep({ place: null });
  inCorner = false;
  greeting = true;
  corner.reset();
  stage.hello(kept.place || {});
}

/** A page that is watched and not touched, until the app stops asking. */
function stayAwake() {
  if (!wakeLock && navigator.wakeLock) wakeLock = navigator.wakeLock.request("screen").catch(() => null);
  clearTimeout(dozing);
  dozing = setTimeout(() => {
    if (wakeLock) wakeLock.then((lock) => lock && lock.release());
    wakeLock = null;
  }, AWAKE_SECONDS * 1000);
}

export function receive(message) {
  if (greeting) {
    show(null);
    greeting = false;
  }
  if (message.awake) stayAwake();
  if (message.type === "place") return keep({ place: message.child && { child: message.child, sitting: message.sitting } });
  if (message.type !== "corner") return stage.receive(message);
  if (!inCorner) {
    inCorner = true;
    stage.pause();
    arrange();
  }
  corner.receive(message);
}

export function openPage(send) {
  stage = mountStage(stageElement, send, { say });
  corner = mountCorner(document.querySelector("#corner"), send, () => {
    inCorner = false;
    arrange();
    stage.resume();
  });
  for (const name of ["touchend", "click", "keydown"]) addEventListener(name, () => sheet || keep({ touched: Date.now() }), true);
}
