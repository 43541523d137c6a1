// Joins the page to an app that runs on this device, and looks after updates, other tabs and the device's storage.
import { greet, kept, openPage, receive, show } from "./page.js";
import { say } from "./voice.js";

const folder = new URL(".", location.href).href;
const { python, serviceWorker } = document.querySelector("#site").dataset;
const progress = document.querySelector("progress"), reminder = document.querySelector("#reminder");
const tabs = new BroadcastChannel(`tenpigs tabs ${folder}`);
// Shares of the progress bar.
const DOWNLOADED = 0.7, PYTHON_RUNS = 0.85;
const MINUTES_TO_START = 4;
let worker = null, ready = false, stopped = false;

const send = (message) => worker?.postMessage(message);

function showAloud(name) {
  const sheet = document.getElementById(name);
  if (!sheet.hidden) return;
  show(name);
  say(sheet.querySelector("p").textContent, document.documentElement.lang);
}

function stop(sheet) {
  stopped = true;
  worker?.terminate();
  worker = null;
  (document.hidden ? show : showAloud)(sheet);
}

/** Safari clears a site's storage after a week unused, whatever it has promised, unless the site is on the home screen. */
async function askToKeep() {
  const promised = await navigator.storage?.persist?.().catch(() => false);
  send({ type: "kept", promised: navigator.standalone ?? Boolean(promised) });
}

const handlers = {
  starting: () => (progress.value = PYTHON_RUNS),
  overtaken: () => stop("elsewhere"),
  restart: () => location.reload(),
  ready() {
    ready = true;
    askToKeep();
  },
  reminder({ words }) {
    reminder.hidden = !words;
    reminder.querySelector("span").textContent = words;
  },
  storage({ trouble }) {
    if (!trouble) return show(ready ? null : "loading");
    for (const cause of document.querySelectorAll("#storage [data-trouble]")) cause.hidden = !cause.dataset.trouble.includes(trouble);
    showAloud("storage");
  },
  failed({ cause, log }) {
    const link = document.querySelector("#failed a");
    document.querySelector("#failed small").textContent = cause ?? "";
    if (!(link.hidden = !log)) link.href = URL.createObjectURL(new Blob([log], { type: "text/plain" }));
    stop(ready || log !== undefined ? "failed" : "cannot-run");
  },
};

const settled = (installing) => new Promise((resolve) => installing.addEventListener("statechange", () => {
  if (["activated", "redundant"].includes(installing.state)) resolve();
}));

/** Puts the site on the device at the first visit. Later, it takes up a release that has arrived whole. */
async function keepOffline() {
  const workers = navigator.serviceWorker, found = await workers.getRegistration(folder);
  if (found?.scope !== folder || !found.active) {
    const download = new BroadcastChannel(`tenpigs download ${folder}`);
    download.onmessage = ({ data }) => (progress.value = Math.max(progress.value, data * DOWNLOADED));
    const { installing } = await workers.register(serviceWorker);
    if (installing) await settled(installing);
    return download.close();
  }
  if (found.waiting && !kept.place?.sitting) {
    found.waiting.postMessage("now");
    // Some browsers take their time, and then it waits for the next start.
    await Promise.race([settled(found.waiting).then(handlers.restart), new Promise((over) => setTimeout(over, 5000))]);
  }
  workers.addEventListener("controllerchange", () => !ready && !stopped && handlers.restart());
  // On a home screen, a page may live for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || found.update().catch(() => {}));
}

// The newest tab plays, since that is the one which the family is looking at. storage.js guards against a late one.
tabs.onmessage = handlers.overtaken;
tabs.postMessage("here");
// It has been seen, and would cover the buttons of the next screen.
for (const name of ["pointerup", "keydown"]) addEventListener(name, () => (reminder.hidden = true), true);
addEventListener("pageshow", (event) => event.persisted && handlers.restart());

async function start() {
  if (!window.WebAssembly) return handlers.failed({}); // as in an iPad's Lockdown Mode
  // Without HTTPS there is no service worker, and the site plays only while it can be reached.
  await keepOffline().catch(() => {});
  openPage(send);
  if (stopped) return;
  progress.value = DOWNLOADED;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // A worker that runs out of memory dies without a word. Should it be only slow, its first screen clears this.
  setTimeout(() => ready || document.querySelector("#loading").hidden || show("cannot-run"), MINUTES_TO_START * 60_000);
  worker.onerror = () => handlers.failed({});
  worker.onmessage = ({ data: message }) => (handlers[message.type] ?? receive)(message);
  const storage = `tenpigs ${new URL(folder).pathname}`, language = document.documentElement.lang;
  send({ language, storage, python: `${folder}${python}/` });
  greet();
}

if (!window.tooOld) start().catch(() => handlers.failed({}));
