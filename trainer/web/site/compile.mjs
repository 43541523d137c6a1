// node compile.mjs RUNTIME FOLDER: replaces each .py file in FOLDER by its bytecode.
// Only the runtime's own Python can make that, and a tablet would spend seconds on it at every start.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // tracebacks need no columns
pyodide.mountNodeFS("/sources", folder);
pyodide.runPython(`
import pathlib, py_compile
for path in list(pathlib.Path("/sources").rglob("*.py")):
    name, mode = path.relative_to("/sources"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(path, path.with_suffix(".pyc"), name, doraise=True, optimize=2, invalidation_mode=mode)
    path.unlink()
`);
