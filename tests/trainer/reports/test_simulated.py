"""What the report says of children who behave as real ones do, from their own store and from its imported log."""

import json

import pytest

from lessons.questions import read_sum
from tests.support.children import is_hard
from tests.support.course import Follower
from trainer.imports.answer_import import import_log
from trainer.imports.answer_log import read_log
from trainer.imports.export import log_rows
from trainer.imports.table import TableFile
from trainer.reports.build import build_report
from trainer.reports.formats import render
from trainer.reports.period import Period
from trainer.store import Store
from trainer.system.spreadsheet import write_csv

pytestmark = pytest.mark.slow

FLAGS = {"guessing": "guessing", "counts_on": "counting_on", "leans_on_help": "leaning_on_help", "slow": "slow"}
PLAIN_COLUMNS = ("learner", "time", "question", "story", "expected", "answer", "seconds", "helped")


def reported(store, now):
    whole = json.loads(render(build_report(store, store.learners.all(), Period(), now), "json"))
    (child,), (group,) = whole["learners"], whole["classes"]
    assert all(bool(child[key]) == (group[listed] == [child["id"]]) for key, listed in FLAGS.items())
    return child | {"flags": [key for key in FLAGS if child[key]], "needs_help": bool(group["needing_help"])}


@pytest.fixture
def reports(store, tmp_path):
    """Plays the days, and gives both reports. The log has only the columns that another program would write."""

    def play(kind, days):
        child = Follower(store, kind, 1).play_for(days)
        head, *rows = log_rows(store, [child.child])
        with (tmp_path / "log.csv").open("w", encoding="utf-8", newline="") as file:
            write_csv(
                file, ([row[head.index(name)] for name in PLAIN_COLUMNS] for row in (head, *rows)), for_excel=False
            )
        with Store(tmp_path / "elsewhere") as elsewhere:
            import_log(elsewhere, read_log(TableFile.file(tmp_path / "log.csv"), None), child.time)
            return reported(store, child.time), reported(elsewhere, child.time)

    return play


@pytest.mark.parametrize(
    ("kind", "flags", "words"),
    [
        ("errors at random", [], ""),
        ("slow fingers", [], "Nothing stands out as hard"),
        ("counter", ["counts_on"], "counted one by one"),
        ("leaner", ["leans_on_help"], "Help came first"),
        ("guesser", ["guessing"], "look like guesses"),
    ],
)
def test_a_way_of_working_is_named_within_three_days_and_no_other(reports, kind, flags, words):
    for child in reports(kind, 3):
        assert (child["flags"], child["habits"], words in child["summary"]) == (flags, [], True)
        assert kind != "counter" or child["goals"]["within-10"]["status"] != "met"


def test_counting_the_start_is_one_habit_with_its_remedy(reports):
    for child in reports("miscounter", 5):
        assert [habit["kind"] for habit in child["habits"]] == ["counts-the-start"]
        assert "The square you stand on is not counted" in child["summary"]


def test_a_child_who_knew_everything_has_not_grown(reports):
    own, imported = reports("ace", 4)
    assert (own["learnt"], imported["learnt"], own["needs_help"], imported["needs_help"]) == (0, 0, False, False)
    assert own["placed"]["by"] == "first-sums"
    assert "learnt" not in own["summary"] + imported["summary"]


def test_after_the_first_day_the_page_says_where_the_child_was_placed_and_how_much_was_checked(reports):
    own, imported = reports("strong", 1)
    asked = sum(each["checked"] for each in own["stations"].values())
    assert " was placed at " in own["summary"]
    assert f"; {asked} of the 187 number facts have been checked so far." in own["summary"]
    assert " was placed at " not in imported["summary"]
    assert all(fact["answers"] for fact in own["facts"].values() if fact["state"] == "fluent")


def test_a_child_who_forgets_overnight_is_not_said_to_know_the_hard_facts(reports):
    for child in reports("forgetter", 5):
        hard = [each for fact, each in child["facts"].items() if each["answers"] and is_hard(read_sum(fact))]
        known = [each for each in hard if each["state"] in ("known", "fluent")]
        assert len(hard) >= 10
        assert len(known) <= len(hard) / 5


def test_a_child_who_stays_at_a_station_is_shown_to_the_teacher(reports):
    own, _imported = reports("weak", 15)
    assert (own["station"] in own["stuck_at"], own["needs_help"]) == (True, True)
    assert "has been stuck since" in own["summary"]
