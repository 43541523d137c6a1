"""A small store and a backup of every released format. `python -m tests.support.formats` adds the newest."""

import shutil
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from content.ranges import Range
from content.shop import things
from content.tables import find_table
from lessons.curriculum import PlacedBy, Why
from tests.support.players import OPENERS, answer, finish, take_step, until_asked
from trainer.backups.archive import FORMAT
from trainer.backups.making import back_up
from trainer.practice import rewards, shop
from trainer.practice.assignments import Task, give, withdraw
from trainer.practice.cards.sitting import CardGame
from trainer.practice.check import Check, enter_paper
from trainer.practice.set_aside import count_again, set_aside
from trainer.practice.settings import change
from trainer.practice.sitting import Reply, Services
from trainer.practice.standing import place
from trainer.practice.table_puzzles import TablePuzzles
from trainer.practice.together.board import BoardGame
from trainer.practice.together.friends import sit_down
from trainer.store import STORE_FILE, Store
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.events import (
    Assigned,
    DayFinished,
    DayPlanned,
    EarlierRules,
    Joined,
    Moved,
    Placed,
    RuleShown,
    StationNoted,
    TaskBlocked,
    WorkedOut,
)
from trainer.store.migrate import MIGRATIONS

START = datetime(2026, 9, 14, 9, tzinfo=UTC)
FOLDER = Path(__file__).parents[1] / "kept-formats"
# The start of each released file's SHA-256. A release adds its own here, which closes its format.
RELEASED_FILES = {
    "store-001.sqlite3": "a11455ff248ffc61",
    "backup-001.tenpigs": "d17ab0a60cf11318",
    "store-002.sqlite3": "26f79934887e20b2",
    "backup-002.tenpigs": "299e2378bd8c97d8",
}
RELEASED = max(int(Path(name).stem[-3:]) for name in RELEASED_FILES)
STORES = sorted(FOLDER.glob("store-*.sqlite3"))
BACKUPS = sorted(FOLDER.glob("backup-*.tenpigs"))


def play_together(services, child, friend):
    """Leaves a game with friends just begun, and one on the board after the child's first miss."""
    sit_down(services, child.class_id, [child.id, friend.id])
    board = BoardGame.start(services, child.class_id, find_table("down-ten"))
    board.play(board.game.moves[0])
    seat = BoardGame.joined(services, board.saved.id, child.id)
    seat.answer(Reply(seat.open_question().question.expected + 1))


def fill(store):
    """Mia has finished one sitting of each kind, and has left another of each just after a miss."""
    now = (START + timedelta(seconds=second) for second in count()).__next__
    services = Services(store, now, Random(1))
    mia, alyona, twin, gone = (store.learners.add(name, now(), class_name="0B") for name in ("Mia", "Алёна", "M", "Bo"))
    store.classes.rename("0B", "1B", now())
    ada = store.learners.add("Ada", now(), class_name="4C")
    for kind in (Check, TablePuzzles):
        finish(kind.open(services, ada.id))
    play_together(services, ada, store.learners.add("Ivo", now(), class_name="4C"))
    store.classes.archive("4C", now())
    change(store, "1B", {"minutes": "600", "length": "short"}, now())
    change(store, mia, {"level": "wood", "speech": "off", "dots": "default"}, now())
    store.events.add(mia.id, RuleShown(rule="frog"), now())
    store.events.add(mia.id, Joined(), now())
    store.events.add(mia.id, EarlierRules(), now())
    store.events.add(mia.id, TaskBlocked(task="gone", largest=10), now())
    store.events.add(mia.id, Moved(at=now().timestamp(), gone=True), now())
    store.events.add(twin.id, Assigned(tale="snow-white"), now())
    give(store, [mia, twin], Task(check="a", due=START.date()), now())
    withdraw(store, [twin], now())
    enter_paper(store, mia.id, "a", "++-", START.date(), now())
    store.events.add(mia.id, WorkedOut(), now())
    store.events.add(mia.id, Placed(station="counting", by=PlacedBy.FIRST_SUMS), now())
    place(store, [mia], "one-more", now())
    store.events.add(mia.id, DayPlanned(station="one-more", warm_up=6, table="five"), now())
    store.events.add(mia.id, DayFinished(), now())
    store.events.add(mia.id, StationNoted(station="counting", why=Why.PLACED), now())
    for opener in OPENERS.values():
        finish(opener(services, mia.id))
        take_step(until_asked(answer(opener(services, mia.id), 1)), miss=True)
    answer(CardGame.open(services, [alyona.id, gone.id]), 4)
    take_step(twins_round := OPENERS["round"](services, twin.id), miss=True)
    answer(twins_round, 2)
    give(store, [mia], Task(range=Range.MAKE_10, rounds=2), now())
    give(store, [alyona], Task(lesson="snow-white"), now())
    rewards.spend_stars(services.learner(mia.id), now())
    for thing in ("tulips", "bow-tie"):
        shop.buy(services.learner(mia.id), things()[thing], now())
    set_aside(store, twin, START.date(), now())
    count_again(store, twin, START.date(), now())
    services.learner(mia.id).save_digest()
    merge_learners(store, twin, alyona, now())
    remove_learners(store, [gone])


def keep_current_formats(folder=FOLDER):
    """Writes the newest store and backup again, for as long as their format is unreleased."""
    if min(FORMAT, len(MIGRATIONS)) <= RELEASED:
        raise SystemExit(f"Format {RELEASED} is released, and its files are never made again.")
    with TemporaryDirectory() as home:
        with Store(Path(home)) as made:
            fill(made)
            back_up(made, folder / f"backup-{FORMAT:03}.tenpigs", START + timedelta(days=1), replace=True)
        shutil.copyfile(Path(home, STORE_FILE), folder / f"store-{len(MIGRATIONS):03}.sqlite3")


if __name__ == "__main__":
    keep_current_formats()
