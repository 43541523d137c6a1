"""A wrong clock keeps a child's work in order, and spoils nothing once it is right again."""

import csv
import io
import json
import zipfile
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.ranges import Range
from tests.support.formats import BACKUPS, START
from tests.support.players import answer, answer_ids, finish, newest_task
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.practice.assignments import Task, give
from trainer.practice.round import Round
from trainer.practice.settings import change, in_force
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.events import Joined, RoundFinished, RuleShown
from trainer.store.ownership import Trust
from trainer.store.stamps import SECOND, stamp

AHEAD = datetime(2099, 5, 5, tzinfo=UTC)


def round_in_2099(store, child):
    return finish(Round.open(Services(store, lambda: AHEAD, Random(1)), child.id, Range.MAKE_10))


def test_after_a_round_in_2099_stamps_tell_the_time_again_and_the_order_stays(either_store, clock):
    store, services = either_store, Services(either_store, clock, Random(1))
    mia = store.learners.add("Mia", clock())
    answer(Round.open(services, mia.id), 2)
    round_in_2099(store, mia)
    before, open_window = answer_ids(store, mia), services.learner(mia.id)
    open_window.save_digest()
    tried = open_window.digest.sums_tried
    clock.advance(days=1)

    store.events.add(mia.id, Joined(), clock())
    assert store.events.of(mia.id, Joined)[0].position == stamp(clock())
    assert list(store.answers.of(mia.id, after=stamp(clock()) - 1)) == []
    assert max(each.changed for each in store.sittings.of(mia.id)) < stamp(clock())
    later = answer(Round.open(services, mia.id, Range.MAKE_10), 1)
    assert later.saved.started == stamp(clock())
    assert later.saved.changed < stamp(clock()) + SECOND
    assert answer_ids(store, mia)[:-1] == before
    assert open_window.digest.sums_tried == tried + 1


@pytest.mark.parametrize("then_plays_on", [False, True])
def test_rounds_from_a_home_whose_clock_was_ahead_come_before_a_later_task(store, mia, clock, tmp_path, then_plays_on):
    back_up(store, tmp_path / "stick", clock())
    with Store(tmp_path / "family") as family:
        restore(family, tmp_path / "stick")
        round_in_2099(family, mia)
        if then_plays_on:
            finish(Round.open(Services(family, clock), mia.id, Range.MAKE_10))
        back_up(family, tmp_path / "stick", clock())
        at_home = answer_ids(family, mia)
    clock.advance(days=2)
    give(store, [mia], Task(range=Range.MAKE_10, rounds=2), clock())

    restore(store, tmp_path / "stick", now=clock())

    assert (newest_task(store, mia.id).done, answer_ids(store, mia)) == (0, at_home)
    assert max(each.position for each in store.events.of(mia.id, RoundFinished)) < stamp(clock())
    assert max(each.changed for each in store.sittings.of(mia.id)) < stamp(clock())


def test_a_choice_made_in_2099_gives_way_to_a_later_one_on_both_sides(store, mia, clock, tmp_path):
    change(store, mia, {"minutes": "5"}, AHEAD)
    store.learners.rename(mia, "Mimi", AHEAD)
    back_up(store, tmp_path / "stick", clock())
    with Store(tmp_path / "school") as school:
        restore(school, tmp_path / "stick", now=clock())
        assert in_force(school, mia).settings.minutes == 5
        change(school, mia, {"minutes": "20"}, clock())
        school.learners.rename(mia, "Mia K", clock())
        assert restore(school, tmp_path / "stick", now=clock()).changes == []
        back_up(school, tmp_path / "stick", clock())
    moved_back = restore(store, tmp_path / "stick", now=clock(), trust=Trust.MOVED)
    assert moved_back.changes == ["Mimi is now called Mia K.", "Mia K: minutes=20"]


@given(st.lists(st.sampled_from([0, 1, 3, 40, -3, -400, 26_000, -20_710, -30_000]), min_size=2, max_size=12))
def test_whatever_the_clock_shows_events_keep_the_order_in_which_they_came(tmp_path_factory, days_off):
    with Store(tmp_path_factory.mktemp("clock")) as store, store.writing():
        mia = store.learners.add("Mia", START)
        for number, days in enumerate(days_off):
            store.events.add(mia.id, RuleShown(rule=str(number)), START + timedelta(days=days))
        store.events.add(mia.id, RuleShown(rule=str(len(days_off))), today := START + timedelta(days=50))
        events = store.events.of(mia.id, RuleShown)
    assert [int(each.details.rule) for each in events] == list(range(len(days_off) + 1))
    assert all(one.position < other.position for one, other in pairwise(events))
    assert events[-1].position == stamp(today)


@pytest.mark.parametrize(
    "time", ["1970-01-01T00:00:07+00:00", "1969-12-31T16:00:07-08:00", "1601-01-01T09:00+03:00", "2999-01-01T00:00Z"]
)
def test_work_done_at_any_date_is_exported_and_backed_up_and_reads_back(store, mia, tenpigs, tmp_path, time):
    answer(Round.open(Services(store, lambda: datetime.fromisoformat(time), Random(1)), mia.id), 3)
    exported = tenpigs("answers", "export").out
    (tmp_path / "log.csv").write_text(exported, encoding="utf-8")
    tenpigs("backup", tmp_path / "stick")
    for way in (("answers", "import", tmp_path / "log.csv"), ("restore", tmp_path / "stick")):
        assert tenpigs("--home", tmp_path / way[0], *way).code == 0
        assert tenpigs("--home", tmp_path / way[0], "answers", "export").out == exported


@pytest.mark.parametrize("sign", "+-")
def test_a_zone_of_all_but_a_day_reads_back(tenpigs, tmp_path, sign):
    (tmp_path / "log.csv").write_text(f"learner,time,question,answer\nMia,2026-09-14T10:00:00{sign}23:59:50,1 + 1,2")
    assert tenpigs("answers", "import", tmp_path / "log.csv").code == 0
    tenpigs("backup", tmp_path / "stick")
    assert "New answers: 1" in tenpigs("--home", tmp_path / "new", "restore", tmp_path / "stick").out
    (row,) = csv.DictReader(io.StringIO(tenpigs("--home", tmp_path / "new", "answers", "export").out))
    assert datetime.fromisoformat(row["time"]) == datetime.fromisoformat(f"2026-09-14T10:00:00{sign}23:59:50")


def test_a_backup_in_which_the_first_release_wrote_such_a_zone_is_restored(tenpigs, tmp_path):
    with zipfile.ZipFile(BACKUPS[0]) as old, zipfile.ZipFile(tmp_path / "stick", "w") as edited:
        for name in old.namelist():
            data = old.read(name)
            if name == "answers.jsonl":
                data = json.dumps([[*row[:4], 1440, *row[5:]] for row in json.loads(data.splitlines()[0])])
            edited.writestr(name, data)
    assert tenpigs("restore", tmp_path / "stick").code == 0
    assert "+23:59," in tenpigs("answers", "export").out
