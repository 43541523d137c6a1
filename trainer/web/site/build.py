"""Writing the site: a page for each language, a service worker, and two folders that are named by their contents."""

import hashlib
import json
import re
import shutil
import struct
import zlib
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from content.errors import Refusal
from content.i18n import LOCALES, SOURCE_LANGUAGE, _, compile_catalogue, in_language, languages
from content.pigs import pig
from content.sprites import Sprite
from trainer.system.atomic import FOR_ANYONE, atomic_write
from trainer.ui import colours
from trainer.web.pages import static_files, templates
from trainer.web.site.runtime import HERE, Files, Runtime, packed, read_files, write_files

ROOT = LOCALES.parent.parent
PACKAGES = ("trainer", "lessons", "content")
# What only a computer runs, and what reaches the browser as files of its own.
NOT_PACKED = re.compile(
    r"trainer/(__main__|cli/|ui/app\.|ui/terminal/|store/postgres|reports/writers/pdf).*"
    r"|trainer/web/(?!(site/)?__init__|site/alone).*|content/locales/\w+\.py"
)
OWN_FOLDER = re.compile(r"(app|python)-[0-9a-f]{12}")
SERVICE_WORKER = "tenpigs-offline.js"
ICON_SIDES = (180, 192, 512)  # an iPad's, and the two that Android asks for


def make_site(folder: Path) -> None:
    _check_place(folder)
    with TemporaryDirectory() as scratch:
        runtime = Runtime(Path(scratch))
        runtime.fetch()
        write_site(folder, read_files(runtime.published), runtime.compiled(own_files()))


def own_files() -> Files:
    """Whatever the packages hold, be they installed or a checkout."""
    files = {f"{package}/{name}": body for package in PACKAGES for name, body in read_files(ROOT / package).items()}
    for source in LOCALES.glob("*/*.po"):
        name = source.relative_to(ROOT)
        if name.with_suffix(".mo").as_posix() not in files:
            files[name.with_suffix(".mo").as_posix()] = compile_catalogue(source)
        files[name.as_posix()] = b""  # only its name is needed
    files["tenpigs.dist-info/METADATA"] = f"Name: tenpigs\nVersion: {version('tenpigs')}\n".encode()
    return {name: body for name, body in files.items() if not NOT_PACKED.fullmatch(name)}


def write_site(folder: Path, python: Mapping[str, bytes], compiled: Mapping[str, bytes]) -> None:
    """An older site there is replaced, and keeps working until the new one is whole. Other files stay."""
    app = static_files() | read_files(HERE / "static") | {"tenpigs.pack": packed(compiled)}
    app |= {f"icon-{side}.png": _icon(side) for side in ICON_SIDES}
    app |= {f"manifest-{code}.json": _manifest(code) for code in languages()}
    folders = {"app": f"app-{_fingerprint(app)}", "python": f"python-{_fingerprint(python)}"}
    files = {f"{folders['app']}/{name}": body for name, body in app.items()}
    files |= {f"{folders['python']}/{name}": body for name, body in python.items()}
    names = {code: "index.html" if code == SOURCE_LANGUAGE else f"{code}.html" for code in languages()}
    pages = {name: _page(code, names, folders) for code, name in names.items()}
    listed = [(name, len(body), hashlib.sha256(body).hexdigest()) for name, body in files.items()]
    release = {"files": listed, "pages": pages}
    release_name = _fingerprint({"": json.dumps(release).encode()})
    script = f"const RELEASE = {json.dumps(release | {'name': release_name})};\n"

    write_files(folder, files)
    for name, text in {**pages, SERVICE_WORKER: script + (HERE / "offline.js").read_text(encoding="utf-8")}.items():
        with atomic_write(folder / name, FOR_ANYONE) as file:
            file.write(text.encode())
    for old in folder.iterdir():
        if OWN_FOLDER.fullmatch(old.name) and old.name not in folders.values():
            shutil.rmtree(old)


def _check_place(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise Refusal(_("{path} is not a folder.").format(path=folder))
    if any(folder.glob("*.html")) and not any(OWN_FOLDER.fullmatch(each.name) for each in folder.iterdir()):
        raise Refusal(_("{path} holds another site's pages. Give 10 Pigs a folder of its own.").format(path=folder))


def _fingerprint(files: Mapping[str, bytes]) -> str:
    listed = sorted((name, hashlib.sha256(body).hexdigest()) for name, body in files.items())
    return hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:12]


def _page(code: str, names: Mapping[str, str], folders: Mapping[str, str]) -> str:
    source = (HERE / "site.html.jinja").read_text(encoding="utf-8")
    template = templates(f"./{folders['app']}", code).from_string(source)
    return template.render(pages=names, python=folders["python"], service_worker=SERVICE_WORKER)


def _manifest(code: str) -> bytes:
    with in_language(code):
        name = _("10 Pigs")
    icons = [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
        for side in ICON_SIDES
    ]
    look = {"display": "standalone", "background_color": colours.FELT, "theme_color": colours.BAR, "icons": icons}
    return json.dumps({"name": name, "lang": code, "start_url": "../", "scope": "../", **look}).encode()


def _icon(side: int) -> bytes:
    """A PNG, with room for a launcher to cut it round."""
    drawn = pig(0)
    cells = max(drawn.width, drawn.height) * 3 // 2
    ground = Sprite.blank(cells, cells, colours.FELT)
    picture = ground.paste(drawn, (cells - drawn.width) // 2, (cells - drawn.height) // 2)
    lines = [bytes.fromhex("".join(str(row[x * cells // side])[1:] for x in range(side))) for row in picture.rows]
    pixels = b"".join(b"\0" + lines[y * cells // side] for y in range(side))
    chunks = (b"IHDR" + struct.pack(">IIBBxxx", side, side, 8, 2), b"IDAT" + zlib.compress(pixels), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
