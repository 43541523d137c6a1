import re
import shlex
from contextlib import chdir
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_the_commands_of_the_readme_and_the_settings_page_run(tenpigs, tmp_path):
    pages = text_of(ROOT / "README.md") + text_of(ROOT / "docs" / "settings.md")
    with chdir(tmp_path):
        for command in re.findall(r"^tenpigs (.*)", pages, re.MULTILINE):
            assert tenpigs(*shlex.split(command, comments=True)).code == 0, command
    assert "Mia" in text_of(tmp_path / "practice.html")
