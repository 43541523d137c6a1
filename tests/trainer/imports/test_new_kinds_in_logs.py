import csv
import io

import pytest

LOG = """learner,time,question,answer,story
Mia,2026-09-14 10:00,7+5+3=,15,
Mia,2026-09-14 10:01,10 = 7 + _,17,
Mia,2026-09-14 10:02,8+4=[ ]+5,12,
Mia,2026-09-14 10:03,? - 3 = 5,8,Separate start
Mia,2026-09-14 10:04,? = 2 + 2,4,The three bears
"""


def exported(tenpigs, *home):
    return list(csv.DictReader(io.StringIO(tenpigs(*home, "answers", "export").out)))


def test_the_new_kinds_are_read_as_people_write_them_and_come_back_from_an_export_and_a_backup(tenpigs, tmp_path):
    (tmp_path / "log.csv").write_text(LOG)
    assert tenpigs("answers", "import", tmp_path / "log.csv").code == 0
    rows = exported(tenpigs)
    assert [(row["question"], row["story"], row["expected"], row["mistake"]) for row in rows] == [
        ("7 + 5 + 3", "", "15", ""),
        ("10 = 7 + ?", "", "3", "added-all"),
        ("8 + 4 = ? + 5", "", "7", "stopped-at-equals"),
        ("? − 3 = 5", "separate-start", "8", ""),
        ("2 + 2", "", "4", ""),
    ]
    (tmp_path / "out.csv").write_text(tenpigs("answers", "export").out, encoding="utf-8")
    tenpigs("backup", tmp_path / "stick")
    for name, *command in (("a", "answers", "import", tmp_path / "out.csv"), ("b", "restore", tmp_path / "stick")):
        assert tenpigs("--home", tmp_path / name, *command).code == 0
        assert exported(tenpigs, "--home", tmp_path / name) == rows
    assert tenpigs("report", "--learner", "Mia").code == 0


def test_a_row_that_an_earlier_release_turned_round_is_not_added_again(tenpigs, tmp_path):
    for question in ("7 + ? = 10", "10 = 7 + ?"):
        (tmp_path / "log.csv").write_text(f"learner,time,question,answer\nMia,2026-09-14 10:00,{question},3")
        assert tenpigs("answers", "import", tmp_path / "log.csv").code == 0
    assert len(exported(tenpigs)) == 1


@pytest.mark.parametrize(
    ("row", "message"),
    [("7 + 3,10,join-reslut", "is not a type of story"), ("1 + 2 + 3,6,join-result", "must be its equation")],
)
def test_a_story_that_cannot_be_one_is_refused_with_its_cause(tenpigs, tmp_path, row, message):
    (tmp_path / "log.csv").write_text(f"learner,question,answer,story\nMia,{row}")
    result = tenpigs("answers", "import", tmp_path / "log.csv")
    assert (result.code, message in result.err) == (1, True)
