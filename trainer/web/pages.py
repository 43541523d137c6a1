"""The pages and all that they load. Each is made once, so a class that arrives together does not wait."""

import gzip
import zlib
from pathlib import Path

import jinja2
from markupsafe import Markup

from content.i18n import gettext_in, in_language, language, languages, pgettext
from content.pigs import pig
from content.sprites import Sprite, sprite
from trainer.store.codes import DIGITS
from trainer.ui import colours
from trainer.ui.stage.pictures import icon

HERE = Path(__file__).parent
STATIC = HERE / "static"
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".woff2": "font/woff2",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


class Pages:
    def __init__(self) -> None:
        contents = static_files()
        self.gzipped = {name: gzip.compress(body, 6) for name, body in contents.items()}
        # The folder's name changes with its files, so browsers may keep them for ever.
        self.static = f"/static/{zlib.crc32(b''.join(contents.values())):08x}"
        self._made: dict[object, str] = {}

    def render(self, name: str, spoken: str, **flags: bool) -> str:
        if (key := (name, spoken, *flags.items())) not in self._made:
            self._made[key] = templates(self.static, spoken).get_template(f"{name}.html.jinja").render(flags)
        return self._made[key]


def templates(static_url: str, spoken: str | None = None) -> jinja2.Environment:
    """In the language given, or else the present one."""
    loader, spoken = jinja2.FileSystemLoader(HERE / "templates"), spoken or language()
    found = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    found.globals.update(_=gettext_in(spoken), language=spoken, static=static_url, colours=colours, digits=DIGITS)
    found.globals.update(svg=svg, icon=icon, sprite=sprite)
    found.globals.update(languages=languages(), gettext_in=gettext_in, language_name=_own_name)
    return found


def _own_name(code: str) -> str:
    with in_language(code):
        return pgettext("this language's own name", "English")


def svg(picture: Sprite) -> Markup:
    shapes = Markup().join(Markup('<path fill="{}" d="{}"/>').format(*path) for path in picture.outlines().items())
    frame = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" shape-rendering="crispEdges" aria-hidden="true">'
    )
    return Markup(frame).format(picture.width, picture.height) + shapes + Markup("</svg>")


def static_files() -> dict[str, bytes]:
    """By their paths inside `static`."""
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in TYPES)
    return {"pig.svg": svg(pig(0)).encode()} | {
        path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths
    }
