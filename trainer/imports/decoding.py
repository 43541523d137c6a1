"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from content.errors import Refusal
from content.i18n import _
from trainer.imports.sheets import FileBytes

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1250", "mac_roman", "mac_cyrillic", "cp866", "koi8_r"),
)
SAMPLE = 1024 * 1024  # bytes


def decoded(content: FileBytes, encoding: str | None = None) -> Callable[[], Iterator[str]]:
    """The text in pieces, afresh on each call. Every kind of line end comes as a newline."""
    encoding = encoding or _encoding_of(content)
    try:
        b"text".decode(encoding, "ignore")
    except (LookupError, ValueError):
        raise Refusal(_("There is no encoding called {name}.").format(name=encoding)) from None
    return partial(_pieces, content, encoding)


def _pieces(content: FileBytes, encoding: str) -> Iterator[str]:
    decoder, line = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True), 1
    try:
        for chunk in chain(content, [b""]):
            # Files that were joined end to end have a byte-order mark in the middle too.
            piece = decoder.decode(chunk, final=not chunk).replace("\ufeff", "")
            line += piece.count("\n")
            yield piece
    except UnicodeError as error:
        line += error.object[: error.start].count(b"\n") if isinstance(error, UnicodeDecodeError) else 0
        message = _("Line {line} is not {encoding} text. Save the file as CSV UTF-8, or as xlsx.")
        raise Refusal(message.format(line=line, encoding=encoding)) from None


def _encoding_of(content: FileBytes) -> str:
    import chardet  # Not at the top, because the static site does not carry it.

    # Only the words: a table's digits, separators and class letters would drown the few names.
    words = b" ".join(re.findall(rb"[^\t-@]{2,}", content.start(SAMPLE)))
    found = chardet.detect(words, include_encodings=ENCODINGS, no_match_encoding="utf-8", compat_names=False)
    return found["encoding"] or "utf-8"
