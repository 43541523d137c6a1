// Runs the app, away from the page's thread. Nothing that it says reaches the page before what it wrote is saved.
import { Mirror, WriteConflict } from "./storage.js";

const HOME = "/home/tenpigs", PACKAGES = "/packages";
const RETRY_SECONDS = 2;

const tellPage = (...note) => postMessage(note);
const unsent = [], unheard = [];
let mirror, hear = (note) => unheard.push(note), due = false, passing = false, stuck = false;

/** Tries again behind the page's calm note for as long as the storage is full or refused. */
async function retrying(work) {
  for (let failures = 0; ; failures++) {
    try {
      const done = await work();
      if (stuck) tellPage("storage", null);
      stuck = false;
      return done;
    } catch (error) {
      if (error instanceof WriteConflict) return new Promise(() => tellPage("overtaken"));
      if (!failures) continue; // a dropped connection is mended by the next try
      stuck = true;
      tellPage("storage", error?.name === "QuotaExceededError" ? "full" : "refused");
      await new Promise((again) => setTimeout(again, RETRY_SECONDS * 1000));
    }
  }
}

async function saveAndPassOn() {
  due = true;
  if (passing) return;
  passing = true;
  await null; // Python is in the middle of a step
  while (due) {
    due = false;
    const notes = unsent.splice(0);
    await retrying(() => mirror.save());
    for (const note of notes) postMessage(JSON.parse(note));
  }
  passing = false;
}

async function unpacked(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** The pack's form is in runtime.py. */
function install(FS, pack) {
  let start = pack.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    const path = `${PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(start, (start += size)), { canOwn: true });
  }
}

async function startPython(folder, still) {
  const [{ loadPyodide }, library] = await Promise.all([import(`${folder}pyodide.mjs`), unpacked(`${folder}python_stdlib.pack`)]);
  const stdLibURL = URL.createObjectURL(new Blob([library]));
  const env = { PYDANTIC_DISABLE_PLUGINS: "__all__", TERM: "xterm-256color", COLORTERM: "truecolor" };
  if (still) env.TEXTUAL_ANIMATIONS = "none";
  // When a browser cannot take the WebAssembly, Pyodide only warns and then waits for ever.
  const refused = new Promise((_never, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(reject);
  });
  return Promise.race([loadPyodide({ indexURL: folder, stdLibURL, env }), refused]).finally(() => URL.revokeObjectURL(stdLibURL));
}

async function start({ python, storage, still, ...greeting }) {
  mirror = new Mirror(storage);
  const [pyodide, files, ...packs] = await Promise.all([
    startPython(python, still),
    retrying(() => mirror.read()),
    unpacked(`${python}libraries.pack`),
    unpacked(new URL("tenpigs.pack", import.meta.url)),
  ]);
  tellPage("starting");
  for (const pack of packs) install(pyodide.FS, pack);
  mirror.mount(pyodide.FS, HOME, files, saveAndPassOn);
  pyodide.runPython(`import sys; sys.path.append("${PACKAGES}")`);
  pyodide.pyimport("trainer.system.gc_tuning").collect_seldom();
  const line = pyodide.pyimport("trainer.web.site.alone").Line((note) => {
    unsent.push(note);
    saveAndPassOn();
  });
  hear = (note) => line.hear(JSON.stringify(note));
  const running = line.run(HOME, JSON.stringify(greeting));
  unheard.forEach(hear);
  await running;
}

onmessage = ({ data: note }) => {
  if (note[0] === "start") start(note[1]).catch((error) => (console.error(error), tellPage("failed", { cause: error?.name })));
  else if (!(stuck && note[0] === "stdin")) hear(note);
};
