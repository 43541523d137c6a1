"""Fetching the pinned Pyodide and libraries through npm and pip, and packing Python files for it."""

import base64
import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from content.errors import Refusal
from content.i18n import _

HERE = Path(__file__).parent
# Some releases have crashed on some iPads, so try a new one there. `npm view pyodide@… dist.integrity` gives its hash.
PYODIDE = "314.0.8"
INTEGRITY = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
# MarkupSafe has no wheel for the browser, but any of its wheels works without the native part.
WHEELS_FOR = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64")
# Left out, to keep the first visit small. A test imports every module of the app that the site carries.
UNUSED = re.compile(
    r""".*(-linux-gnu\.so | \.c | \.pyi | /__main__\.py | \.dist-info/(RECORD|METADATA|sboms/.*))
    | (_pyrepl|dbm|multiprocessing|unittest|wsgiref|xml/(dom|sax)|xmlrpc|concurrent/interpreters)/.*
    | (argparse|bdb|cmd|compileall|configparser|cProfile|doctest|filecmp|fileinput|ftplib|imaplib|mailbox|modulefinder
      |netrc|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pyclbr|_pydatetime|pydoc|_pyio|shelve|smtplib
      |socketserver|symtable|tabnanny|tarfile|timeit|trace|tracemalloc|wave|zipapp)\.py
    | (asyncio/(proactor_events|tools|windows_\w+) | concurrent/futures/process | encodings/(cp[78]\d\d|mac_\w+)
      | email/(_header_value_parser|contentmanager|headerregistry|policy) | logging/(config|handlers)
      | http/(cookiejar|cookies|server) | pyodide/console | urllib/robotparser)\.py
    | filelock/(_async_lock|_sqlite|_soft/_read_write|_soft/_strict)/.*
    | jinja2/(ext|nativetypes|sandbox)\.py
    | platformdirs/(android|macos|testing|windows)\.py
    | pydantic/(color|experimental/|mypy|networks|v1/).*
    | rich/(_emoji_codes|_inspect|_spinners|_unicode_data/unicode(?!17).*|_win32_console|layout|live|logging|markdown
      |progress|prompt|syntax|traceback|tree)\.py""",
    re.VERBOSE,
)
LICENCE = re.compile(r"[^/]*\.dist-info/(licenses/.*|LICENSE.*)")

Files = dict[str, bytes]


class Runtime:
    """Everything but 10 Pigs itself, kept in `folder`. `published` is what the site holds of it."""

    def __init__(self, folder: Path) -> None:
        self.stock, self.published = folder / "stock", folder / "published"

    def fetch(self) -> None:
        _check_tools()
        stock, libraries = _fetch_pyodide(), _fetch_libraries()
        write_files(self.stock, stock)
        notice = f"Pyodide {PYODIDE}: Mozilla Public License 2.0. Its Python: Python Software Foundation License."
        licences = [f"{name}\n\n".encode() + body for name, body in libraries.items() if LICENCE.fullmatch(name)]
        library = _unzipped(stock["python_stdlib.zip"])
        changed = {
            "python_stdlib.pack": gzip.compress(_zipped(self.compiled(library)), mtime=0),
            "libraries.pack": packed(self.compiled(libraries)),
            "licences.txt": b"\n\n\n".join([notice.encode(), *licences]),
            # It lists packages that Pyodide could fetch from elsewhere.
            "pyodide-lock.json": json.dumps(json.loads(stock["pyodide-lock.json"]) | {"packages": {}}).encode(),
        }
        write_files(
            self.published, {name: stock[name] for name in RUNTIME_FILES if name.endswith(("js", "wasm"))} | changed
        )

    def compiled(self, files: Mapping[str, bytes]) -> Files:
        """Bytecode in place of each source, without its docstrings and assertions."""
        with TemporaryDirectory() as folder:
            write_files(Path(folder), files)
            _run("node", ["node", HERE / "compile.mjs", self.stock.resolve(), folder])
            return read_files(Path(folder))


def packed(files: Mapping[str, bytes]) -> bytes:
    """A line of names and sizes, then the contents. `worker.js` unpacks it much sooner than Python would a zip."""
    index = json.dumps([(name, len(body)) for name, body in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)


def read_files(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.parent.name != "__pycache__")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(body)


def _check_tools() -> None:
    if not (shutil.which("npm") and shutil.which("node")):
        raise Refusal(_("Making the site needs npm and node. Install Node.js 18 or later, which brings both."))
    if not find_spec("pip"):
        message = _("Making the site needs pip. To add it, run: {command}")
        raise Refusal(message.format(command=f"{sys.executable} -m ensurepip"))


def _fetch_pyodide() -> Files:
    with TemporaryDirectory() as folder:
        _run("npm", [shutil.which("npm") or "npm", "pack", f"pyodide@{PYODIDE}", "--prefer-offline"], folder)
        archive = Path(folder, f"pyodide-{PYODIDE}.tgz").read_bytes()
    if base64.b64encode(hashlib.sha512(archive).digest()).decode() != INTEGRITY:
        raise Refusal(_("npm fetched a Pyodide that is not the pinned one. Check which registry npm is set to use."))
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {name: member.read() for name in RUNTIME_FILES if (member := tar.extractfile(f"package/{name}"))}


def _fetch_libraries() -> Files:
    with TemporaryDirectory() as folder:
        wanted = ["--no-deps", "--only-binary=:all:", *WHEELS_FOR, "-r", str(HERE / "requirements.txt")]
        _run("pip", [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, *wanted])
        wheels = [_unzipped(wheel.read_bytes()) for wheel in sorted(Path(folder).glob("*.whl"))]
    return {name: body for wheel in wheels for name, body in wheel.items()}


def _run(tool: str, command: Iterable[str | Path], folder: str | None = None) -> None:
    done = subprocess.run(list(command), cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        # Node shows the line of code that failed, which is a megabyte long.
        said = [line[:200] for line in done.stderr.decode(errors="replace").splitlines() if line.strip()][-8:]
        raise Refusal("\n".join([_("The site was not made, because {tool} failed:").format(tool=tool), *said]))


def _unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
        members = (each for each in zipped.infolist() if not each.is_dir() and ".." not in each.filename)
        return {each.filename.lstrip("/"): zipped.read(each) for each in members if not UNUSED.fullmatch(each.filename)}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Not compressed, since small files shrink better together."""
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        for name, body in files.items():
            zipped.writestr(zipfile.ZipInfo(name), body)  # undated, so each build is the same
    return archive.getvalue()
