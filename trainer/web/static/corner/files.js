// Files out and in. A browser saves, shares or picks a file only for a tap on a real link, button or input.
import { make } from "./dom.js";

const TYPES = { html: "text/html", csv: "text/csv", txt: "text/plain", json: "application/json", pdf: "application/pdf" };
// Long enough for a slow "Save as" dialog.
const KEEP_MINUTES = 10;

const fileOf = (bytes, name) => new File([bytes], name, { type: TYPES[name.split(".").pop()] || "application/octet-stream" });

function decoded(base64) {
  const letters = atob(base64), bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export function download({ name, size }, { view, tell, complain }) {
  const bytes = decoded(view.content), { words } = view;
  if (bytes.length !== size) return complain(words.cutOff);
  // Chrome says that it can share any file, and then refuses endings that it does not know.
  const files = [fileOf(bytes, name.endsWith(".tenpigs") ? `${name}.txt` : name)];
  const canShare = Boolean(navigator.canShare) && navigator.canShare({ files });
  // On an iPhone's or iPad's home screen, a download may save nothing.
  const downloads = !navigator.standalone;
  const share = () => navigator.share({ files }).then(
    () => tell({ do: "given", sure: true }),
    (error) => error.name === "AbortError" || complain(words.notShared),
  );
  const href = URL.createObjectURL(fileOf(bytes, name));
  const click = () => {
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MINUTES * 60000);
    tell({ do: "given", sure: downloads });
  };
  return [
    (downloads || !canShare) && make("a", { class: "button main", href, download: name, click }, words.download),
    canShare && make("button", { class: downloads ? "button" : "button main", type: "button", click: share }, words.share),
  ];
}

const encoded = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] || "" });
  reader.onerror = reject;
  reader.readAsDataURL(file);
});

export function upload({ several }, { view, tell, complain }) {
  function change({ target }) {
    const files = Array.from(target.files);
    target.value = "";
    if (files.reduce((sum, file) => sum + file.size, 0) > view.largest) return complain(view.words.tooLarge);
    Promise.all(files.map(encoded)).then((all) => tell({ do: "files", files: all }), () => complain(view.words.unreadable));
  }
  // With no `accept`, since iOS would grey out every file whose ending it does not know.
  return [make("label", { class: "button main" }, view.words.choose, make("input", { type: "file", multiple: several, change }))];
}
