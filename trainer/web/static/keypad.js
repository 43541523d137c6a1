// The keypad leads to the class's own link, which is the one to bookmark.
import { say } from "./voice.js";

const places = [...document.querySelectorAll("#code span")];
let code = "";

function press(key) {
  if (key === "Backspace") code = code.slice(0, -1);
  else if (/^[0-9]$/.test(key) && code.length < places.length) code += key;
  else return;
  places.forEach((place, index) => (place.textContent = code[index] || ""));
  if (code.length === places.length) location.replace(`/${code}`);
}

for (const button of document.querySelectorAll("button")) button.addEventListener("click", () => press(button.value));
// By the key's place, so that the number row works on any layout.
addEventListener("keydown", (event) => press(/^(Digit|Numpad)[0-9]$/.test(event.code) ? event.code.slice(-1) : event.key));
history.replaceState(null, "", "/");
say(document.querySelector("h1").textContent, document.documentElement.lang);
