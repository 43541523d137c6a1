// Runs the app, away from the page's thread. Nothing that it says reaches the page before what it wrote is saved.
import { Mirror, WriteConflict } from "./storage.js";

const HOME = "/home/tenpigs", PACKAGES = "/packages";
const RETRY_SECONDS = 2;
const TROUBLES = { QuotaExceededError: "full", UnknownError: "lost" };

/** Tries again behind the page's calm note for as long as the storage is full, lost or refused. */
async function retrying(work) {
  for (let failures = 0; ; failures++) {
    try {
      const done = await work();
      if (failures > 1) postMessage({ type: "storage", trouble: null });
      return done;
    } catch (error) {
      if (error instanceof WriteConflict) return new Promise(() => postMessage({ type: "overtaken" }));
      if (!failures) continue; // a dropped connection is often mended by the next try
      postMessage({ type: "storage", trouble: TROUBLES[error?.name] ?? "refused" });
      await new Promise((again) => setTimeout(again, RETRY_SECONDS * 1000));
    }
  }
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

/** Python's wasm-gc trampoline crashes iOS 18 (WebKit bug 293113). If it does not compile, Python uses JavaScript. */
function refuseTrampoline() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (bytes.length < 1000 && String.fromCharCode(...bytes).includes("trampoline_call")) throw new WebAssembly.CompileError();
      return new Module(bytes);
    },
  });
}

async function startPython(folder) {
  // An iPad calls itself a Mac, and a worker cannot ask whether there is a touch screen.
  if (/^(iP|Mac)/.test(navigator.platform)) refuseTrampoline();
  const [{ loadPyodide }, library] = await Promise.all([import(`${folder}pyodide.mjs`), unpacked(`${folder}python_stdlib.pack`)]);
  const stdLibURL = URL.createObjectURL(new Blob([library]));
  const env = { PYDANTIC_DISABLE_PLUGINS: "__all__" };
  // When a browser cannot take the WebAssembly, Pyodide only warns and then waits for ever.
  const refused = new Promise((_never, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(reject);
  });
  return Promise.race([loadPyodide({ indexURL: folder, stdLibURL, env }), refused]).finally(() => URL.revokeObjectURL(stdLibURL));
}

/** Resolves to the function that takes each of the page's later messages. */
async function start({ python, storage, language }) {
  const mirror = new Mirror(storage);
  const [pyodide, files, ...packs] = await Promise.all([
    startPython(python),
    retrying(() => mirror.read()),
    unpacked(`${python}libraries.pack`),
    unpacked(new URL("tenpigs.pack", import.meta.url)),
  ]);
  postMessage({ type: "starting" });
  for (const pack of packs) install(pyodide.FS, pack);
  mirror.mount(pyodide.FS, HOME, files);
  pyodide.runPython(`import sys; sys.path.append("${PACKAGES}")`);
  pyodide.pyimport("trainer.system.gc_tuning").collect_seldom();
  const channel = pyodide.pyimport("trainer.web.site.alone").PageChannel(HOME, language);
  return async (message) => {
    const replies = JSON.parse(channel.receive(JSON.stringify(message)));
    await retrying(() => mirror.save());
    replies.forEach((reply) => postMessage(reply));
  };
}

let take, queue = Promise.resolve();

onmessage = ({ data: message }) => {
  queue = queue
    .then(async () => (take ? take(message) : (take = await start(message))))
    .catch((error) => {
      console.error(error);
      return new Promise(() => postMessage({ type: "failed", cause: error?.name }));
    });
};
