// Keeps this tab joined to an app on the server, and brings the child back to the same place after any break.
import { openScreen, setTyping, terminal } from "./screen.js";
import { say } from "./voice.js";

// As in connection.py.
const FULL = 4000, ASLEEP = 4001, CODE_CHANGED = 4002, FAILED = 4003;
const RETRY_SECONDS = 2, PING_SECONDS = 4, SILENT_PINGS = 3;
// A tablet left alone for longer may be in another child's hands, so it asks who is playing.
const PLACE_MINUTES = 15;

const link = location.pathname;
// Kept for this tab alone, and through a reload.
const kept = JSON.parse(sessionStorage.getItem(link)) ?? { tab: crypto.getRandomValues(new Uint32Array(4)).join("-") };
let socket = null;
let unanswered = 0;
let failures = 0;

function keep(changes) {
  sessionStorage.setItem(link, JSON.stringify(Object.assign(kept, changes)));
}

/** Covers the app with one of the page's own pictures, or with none. */
function show(name) {
  for (const sheet of document.querySelectorAll(".sheet")) {
    const appears = sheet.hidden && sheet.id === name;
    sheet.hidden = sheet.id !== name;
    if (appears && name === "full") say(sheet.textContent, document.documentElement.lang);
  }
}

function send(...message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function sendSize() {
  send("resize", { width: terminal.cols, height: terminal.rows });
}

const messages = {
  ready() {
    failures = 0;
    terminal.write("", () => show(null));
    setTyping(false);
  },
  place: (place) => keep({ place }),
  typing: setTyping,
  say: ({ number, words, language }) => say(words, language).then(() => send("spoken", number)),
  deliver_file_start: (key) => Object.assign(document.createElement("a"), { href: `${link}/download/${key}`, download: "" }).click(),
};

function connect() {
  if (!(Date.now() - kept.touched < PLACE_MINUTES * 60_000)) keep({ place: null });
  const query = new URLSearchParams({ tab: kept.tab, ...kept.place });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${link}/ws?${query}`);
  socket.binaryType = "arraybuffer";
  unanswered = 0;
  socket.onopen = sendSize;
  socket.onclose = (event) => closed(event.code);
  socket.onmessage = ({ data }) => {
    unanswered = 0;
    if (typeof data !== "string") return terminal.write(new Uint8Array(data));
    const [kind, details] = JSON.parse(data);
    messages[kind]?.(details);
  };
}

function closed(why) {
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  say("");
  if (why === CODE_CHANGED) return location.replace("/");
  if (why === ASLEEP) {
    keep({ place: null });
    show("asleep");
    return document.querySelector("#asleep button").focus();
  }
  show(why === FULL ? "full" : "lost");
  // An app that cannot start is asked for less and less often.
  if (why === FAILED) failures = Math.min(failures + 1, 4);
  setTimeout(reconnect, RETRY_SECONDS * 1000 * 2 ** failures * (0.5 + Math.random()));
}

async function reconnect() {
  // A refused websocket does not say why, but the page does.
  const reply = await fetch(link, { method: "HEAD", signal: AbortSignal.timeout?.(PING_SECONDS * 1000) }).catch(() => null);
  if (reply?.status === 403) location.replace("/");
  else connect();
}

// When the Wi-Fi drops, a browser may take minutes to notice.
setInterval(() => {
  if (socket && ++unanswered > SILENT_PINGS) closed();
  else send("ping");
}, PING_SECONDS * 1000);

terminal.onResize(sendSize);
terminal.onData((keys) => {
  send("stdin", keys);
  if (socket) keep({ touched: Date.now() });
});
document.querySelector("#asleep button").addEventListener("click", () => {
  show("loading");
  connect();
});

openScreen().then(connect);
