// The keypad leads to the class's own link, which is the one to bookmark.
import { say } from "./voice.js";

const places = [...document.querySelectorAll("#code span")];
const picture = (digit) => document.querySelector(`button[value="${digit}"] svg`).cloneNode(true);
let code = "";

function press(key) {
  if (key === "Backspace") code = code.slice(0, -1);
  else if (/^[0-9]$/.test(key) && code.length < places.length) code += key;
  else return;
  places.forEach((place, index) => place.replaceChildren(...(code[index] ? [picture(code[index])] : [])));
  if (code.length === places.length) location.replace(`/${code}`);
}

for (const button of document.querySelectorAll("button")) button.addEventListener("click", () => press(button.value));
// By the key's place, so that the number row works on any layout.
addEventListener("keydown", (event) => press(event.code.match(/^(?:Digit|Numpad)([0-9])$/)?.[1] ?? event.key));
history.replaceState(null, "", "/");
say(document.querySelector("p").textContent, document.documentElement.lang);
