"""Each class's code. It is kept in the store, so a link outlives a restart and fits every server of a school."""

import secrets
from collections.abc import Collection
from itertools import pairwise

from content.i18n import _
from trainer.store import Store
from trainer.store.metadata import CODE, of_class

DIGITS = 6
NO_CLASS = ""  # children without a class share a code, as if they were one


def class_codes(store: Store) -> dict[str, str]:
    """The code of each class, by its name. A class that has none yet gets one."""
    with store.writing():
        ids = {each.name: each.id for each in store.classes.all() if each.children and not each.archived}
        if not ids or store.learners.of_class(NO_CLASS):
            ids[NO_CLASS] = NO_CLASS
        kept = _codes(store)
        return {name: kept.get(class_id) or change_code(store, name) for name, class_id in ids.items()}


def code_of(store: Store, class_id: str) -> str:
    """A class that has no children yet gets one too."""
    with store.writing():
        return _codes(store).get(class_id) or change_code(store, store.classes.name_of(class_id))


def change_code(store: Store, class_name: str) -> str:
    with store.writing():
        code = _new_code(_codes(store).values())
        store.metadata.put(of_class(CODE, class_name and store.classes.find(class_name).id), code)
    return code


def class_ids_by_code(store: Store) -> dict[str, str]:
    """The id of the class that each code opens. An archived class's opens nothing."""
    with store.reading():
        open_ids = {row.id for row in store.classes.rows() if not row.archived} | {NO_CLASS}
        return {code: class_id for class_id, code in _codes(store).items() if class_id in open_ids}


def class_label(class_name: str) -> str:
    return class_name or _("In no class")


def spaced(code: str) -> str:
    """In two halves, as the keypad shows it."""
    return f"{code[: DIGITS // 2]} {code[DIGITS // 2 :]}"


def _codes(store: Store) -> dict[str, str]:
    start = of_class(CODE, "")
    return {key.removeprefix(start): code for key, code in store.metadata.all().items() if key.startswith(start)}


def _new_code(taken: Collection[str]) -> str:
    """Never seeded. It starts with no zero, and no digit comes twice running, which children lose count of."""
    while True:
        code = str(secrets.randbelow(10**DIGITS))
        if len(code) == DIGITS and code not in taken and all(a != b for a, b in pairwise(code)):
            return code
