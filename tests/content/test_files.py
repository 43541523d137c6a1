import re
import shutil

import pytest

from content import files
from content.errors import Refusal
from content.settings import Level
from content.stations import Station
from content.tables import Table
from content.tales import Tale

SHAPES = {"stations": Station, "tales": Tale, "tables": Table, "levels": Level}


@pytest.fixture
def read_with(monkeypatch, tmp_path):
    """Reads a copy of a folder in which one file has a slip."""
    copy = shutil.copytree(files.FOLDER, tmp_path / "content", ignore=shutil.ignore_patterns("locales", "*.py*"))
    monkeypatch.setattr(files, "FOLDER", copy)

    def read(name, right, slip):
        path, folder = copy / f"{name}.toml", name.partition("/")[0]
        path.write_text(path.read_text(encoding="utf-8").replace(right, slip, 1), encoding="utf-8")
        return files.read_folder(folder, SHAPES[folder])

    return read


@pytest.mark.parametrize(
    ("name", "picture", "key"),
    [
        ("stations/teens", "stations/emblems/bundle", "lesson.emblem"),
        ("stations/teens", "stations/things/red-spool", "lesson.things.1"),
        ("stations/teens", "tales/folk/rumpelstiltskin", "lesson.hero"),
        ("stations/teens", "stations/props/spool-rack", "lesson.tray"),
        ("stations/teens", "stations/props/ribbon", "lesson.token"),
        ("stations/one-more", "stations/backdrops/lily-pond", "lesson.stage.backdrop"),
        ("stations/one-more", "tales/outdoors/bush", "lesson.pages.0.scene.1.0"),
        ("tales/snow-white", "tales/things/dwarf", "things.0"),
    ],
)
def test_a_misspelt_picture_is_refused_with_its_file_and_key(read_with, name, picture, key):
    message = f"{name.partition('/')[2]}.toml cannot be used: {key}: there is no picture “{picture}x”"
    with pytest.raises(Refusal, match=re.escape(message)):
        read_with(name, picture, picture + "x")


@pytest.mark.parametrize(
    ("name", "right", "slip", "cause"),
    [
        ("stations/teens", "stations/emblems/", "station/emblems/", "lesson.emblem: there is no picture"),
        ("stations/teens", "stations/emblems/", "", "lesson.emblem: there is no picture “bundle”"),
        ("stations/teens", '["twenty"]', '["twnety"]', "tables.0: there is no table “twnety”"),
        ("stations/one-more", '"0 + 0"', '"0+0"', "facts.0: "),
        ("stations/one-more", '"0 + 0"', '"7"', "facts.0: "),
        ("stations/one-more", '"0 + 0"', '"3 - 5"', "facts.0: a sum stays between 0 and 100"),
        ("tables/five", "goal = 5", "goal = 0", "a table goes up from 0"),
        ("tables/five", '"hY"', '"h?"', "steps: both letters"),
        ("levels/wood", "max = 20", "max = 15", "values.max: "),
    ],
)
def test_other_slips_are_refused_too(read_with, name, right, slip, cause):
    with pytest.raises(Refusal, match=re.escape(f"{name.partition('/')[2]}.toml cannot be used: {cause}")):
        read_with(name, right, slip)


def test_a_hyphen_is_read_as_the_minus_sign(read_with):
    assert read_with("stations/one-more", '"0 − 0"', '"0 - 0"')["one-more"].facts[1] == "0 − 0"
