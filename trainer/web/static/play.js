// Keeps this tab joined to the host, and brings the child back to the same place after any break.
import { greet, keep, kept, openPage, receive, show } from "./page.js";
import { say } from "./voice.js";

// As in connection.py.
const FULL = 4000, ASLEEP = 4001, CODE_CHANGED = 4002, FAILED = 4003, PULSE_SECONDS = 4;
const RETRY_SECONDS = 2, MISSED_PULSES = 4;

const link = location.pathname;
const full = document.querySelector("#full");
let socket = null, missed = 0, failures = 0, openedAt = 0;

function send(message) {
  if (socket && socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${link}/ws?tab=${kept.tab}`);
  missed = 0;
  openedAt = Date.now();
  socket.onopen = greet;
  socket.onclose = (event) => closed(event.code);
  socket.onmessage = ({ data }) => {
    missed = 0;
    JSON.parse(data).forEach(receive);
  };
}

function closed(why) {
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  if (why === CODE_CHANGED) return location.replace("/");
  if (why === ASLEEP) {
    keep({ place: null });
    show("asleep");
    return document.querySelector("#asleep button").focus();
  }
  const newlyFull = why === FULL && full.hidden;
  show(why === FULL ? "full" : "lost");
  if (newlyFull && "spoken" in full.dataset) say(full.textContent, document.documentElement.lang);
  // A game that crashes as soon as it is opened is asked for less and less often.
  failures = why === FAILED && Date.now() - openedAt < 60000 ? Math.min(failures + 1, 4) : 0;
  setTimeout(reconnect, RETRY_SECONDS * 1000 * 2 ** Math.max(0, failures - 1) * (0.5 + Math.random()));
}

async function reconnect() {
  // A refused websocket does not say why, but the page does. It also tells of a host that has been updated.
  const tooSlow = new Promise((over) => setTimeout(over, PULSE_SECONDS * 1000));
  const reply = await Promise.race([fetch(link, { method: "HEAD", credentials: "same-origin" }).catch(() => null), tooSlow]);
  if (reply && reply.status === 403) location.replace("/");
  else if (reply && reply.ok && reply.headers.get("Tenpigs-Static") !== document.body.dataset.static) location.reload();
  else connect();
}

// When the Wi-Fi drops, a browser may take minutes to notice.
setInterval(() => socket && ++missed > MISSED_PULSES && closed(), PULSE_SECONDS * 1000);
document.querySelector("#asleep button").addEventListener("click", () => {
  show("loading");
  reconnect();
});
keep({ tab: kept.tab || crypto.getRandomValues(new Uint32Array(4)).join("-") });
openPage(send);
connect();
