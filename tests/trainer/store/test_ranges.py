"""Releases before format 3 filed every subtraction under `take-away`."""

import json
import zipfile
from contextlib import closing

from lessons.questions import MINUS, Blank, Sum
from tests.support.formats import BACKUPS
from trainer.backups.restoring import restore
from trainer.store import Store, _connect
from trainer.store.migrate import MIGRATIONS, migrate

TAKINGS = [
    Sum(whole, MINUS, taken, blank)
    for whole in (9, 10, 19, 20, 21, 29, 99, 100, 1000)
    for taken in (0, 3, whole)
    for blank in Blank
]
RANGES = {str(each): "take-from-100" if each.left > 20 else "take-away" for each in TAKINGS}


def as_released(row):
    """Copies of a stored answer, one for each subtraction."""
    return [
        [f"taking-{number}", *row[1:7], str(each), each.expected, each.expected, "take-away", None, *row[12:]]
        for number, each in enumerate(TAKINGS)
    ]


def stored_ranges(store):
    return dict(store.database.rows("SELECT question, number_range FROM answers"))


def test_the_migration_moves_exactly_the_subtractions_from_over_twenty(home, database_url):
    home.mkdir()
    with closing(_connect(home, database_url, 5)[0]) as old:
        migrate(old, MIGRATIONS[:2])
        with old.writing():
            old.fill("answers", as_released(["", "mia", 1, 1.0, 0, "2026-09-14", "import", *[None] * 5, 0, 0, None]))
    with Store(home, database_url) as store:
        assert stored_ranges(store) == RANGES == {str(each): each.range for each in TAKINGS}


def test_an_old_backup_gets_the_same_ranges(store, clock, tmp_path):
    with zipfile.ZipFile(BACKUPS[1]) as old, zipfile.ZipFile(tmp_path / "stick", "w") as edited:
        for name in old.namelist():
            data = old.read(name)
            if name == "answers.jsonl":
                data = json.dumps(as_released(json.loads(data.splitlines()[0])[0]))
            edited.writestr(name, data)
    restore(store, tmp_path / "stick", now=clock())
    assert stored_ranges(store) == RANGES


def test_an_old_log_gets_them_too_even_without_its_minus_signs(tenpigs, store, tmp_path):
    (tmp_path / "log.csv").write_text(
        "learner,question,answer,range\nMia,72 ? 38,46,take-away\nMia,52 ? 7,45,take-from-100\nMia,9 - 4,5,take-away"
    )
    assert tenpigs("answers", "import", tmp_path / "log.csv").code == 0
    assert stored_ranges(store) == {"72 − 38": "take-from-100", "52 − 7": "take-from-100", "9 − 4": "take-away"}
