"""`tenpigs site`, and the page before the app runs."""

import gzip
import json
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from PIL import Image

from content.i18n import gettext_in
from tests.support.driver import open_question
from tests.support.site import another_release, tablet_with
from trainer.web.site import runtime
from trainer.web.site.build import ROOT, own_files

# In place of the app: activities and writers are imported by name, so only importing everything finds what is missing.
IMPORTER = b"""
import importlib, json, pathlib, traceback
class PageChannel:
    def __init__(self, home, language): pass
    def receive(self, message):
        root, found = pathlib.Path(__file__).parents[3], {}
        for path in (path for package in ("trainer", "lessons", "content") for path in root.glob(f"{package}/**/*.pyc")):
            name = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
            try:
                found[name] = importlib.import_module(name) and ""
            except Exception:
                found[name] = traceback.format_exc()
        return json.dumps([{"type": "reminder", "words": json.dumps(found)}])
"""  # noqa: E501
WATCH_FOR_TRAMPOLINE = """
Object.defineProperty(navigator, "platform", { value: "%s" });
WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, given) {
    const made = new Instance(...given);
    self.trampoline ||= made.exports.trampoline_call;
    return made;
} });
"""


def test_a_missing_tool_is_named(tenpigs, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    refused = tenpigs("site", tmp_path / "www")
    assert (refused.code, "Install Node.js" in refused.err, (tmp_path / "www").exists()) == (1, True, False)


def test_a_missing_pip_is_named(tenpigs, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda tool: tool)
    monkeypatch.setitem(sys.modules, "pip", None)
    refused = tenpigs("site", tmp_path / "www")
    assert (refused.code, "-m ensurepip" in refused.err, (tmp_path / "www").exists()) == (1, True, False)


def test_the_package_holds_no_runtime():
    assert [name for name in runtime.read_files(ROOT / "trainer") if re.search(r"pyodide|\.(wasm|whl)$", name)] == []


def test_another_runtime_than_the_pinned_one_is_refused(built, tenpigs, tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "INTEGRITY", "another")
    assert "not the pinned one" in tenpigs("site", tmp_path / "www").err


def test_only_an_older_site_of_ours_is_replaced(built, tenpigs, tmp_path):
    (theirs := tmp_path / "index.html").write_text("Our school")
    assert "another site's pages" in tenpigs("site", tmp_path).err
    assert "not a folder" in tenpigs("site", theirs).err
    assert theirs.read_text() == "Our school"

    folder = shutil.copytree(built, tmp_path / "www")
    (folder / "CNAME").write_text("pigs.example")
    another_release(built, folder, {})
    assert runtime.read_files(folder) == runtime.read_files(built) | {"CNAME": b"pigs.example"}
    another_release(built, folder, {"content/more.toml": b""})
    (new,), (old,) = folder.glob("app-*"), built.glob("app-*")
    assert new.name != old.name


def test_the_pinned_libraries_are_ones_that_the_project_allows():
    lines = (runtime.HERE / "requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    shared = [each for each in map(Requirement, project["dependencies"]) if each.name in pins]
    assert {"jinja2", "pydantic"} <= {each.name for each in shared}
    assert [each for each in shared if pins[each.name] not in each.specifier] == []


def test_every_data_file_goes_along():
    wanted = {path.relative_to(ROOT).as_posix() for path in (ROOT / "content").rglob("*.toml")}
    assert wanted | {"content/locales/ru/site.mo", "trainer/store/migrations/001_first.sql"} <= own_files().keys()


def test_the_first_visit_is_at_most_ten_megabytes(built):
    assert sum(len(gzip.compress(body, 6)) for body in runtime.read_files(built).values()) <= 10_000_000


def test_the_workflow_passes_actionlint():
    if not shutil.which("actionlint"):
        pytest.skip("actionlint: put it on PATH")
    linted = subprocess.run(["actionlint", ROOT / ".github/workflows/site.yml"], capture_output=True, text=True)
    assert (linted.returncode, linted.stdout) == (0, "")


async def test_every_module_that_the_site_carries_loads_there(built, host, family):
    another_release(built, host.folder, {"trainer/web/site/alone.py": IMPORTER})
    await family.page.goto(host.url)
    troubles = json.loads(await family.told())
    assert {"trainer.ui.corner.menu", "trainer.reports.writers.xlsx"} <= troubles.keys()
    assert {name: trouble for name, trouble in troubles.items() if trouble} == {}


async def test_a_russian_browser_gets_russian_and_an_icon_for_its_home_screen(host, profile):
    async with tablet_with(profile, locale="ru-RU", reduced_motion="no-preference") as family:
        await family.page.goto(host.url, wait_until="commit")
        await family.see(gettext_in("ru")("Who is playing?"))
        tools = await family.page.context.new_cdp_session(family.page)
        assert (await tools.send("Page.getInstallabilityErrors"))["installabilityErrors"] == []
        assert json.loads((await tools.send("Page.getAppManifest"))["data"])["name"] == "10 поросят"
    with Image.open(next(host.folder.glob("app-*/icon-512.png"))) as icon:
        assert icon.size == (512, 512)
        assert len(icon.getcolors()) > 3


async def test_a_picture_comes_first_and_a_browser_that_cannot_run_it_says_so(host, family):
    next(host.folder.glob("python-*/pyodide.asm.wasm")).write_bytes(b"\0asm")
    await family.page.goto(host.url, wait_until="commit")
    await family.page.get_by_text("cannot start in this browser").wait_for()
    await family.page.add_init_script("delete window.WebAssembly")
    await family.page.reload()
    await family.page.get_by_text("cannot start in this browser").wait_for()

    other = await family.page.context.new_page()
    await other.route("**/site.js", lambda _route: None)  # it never comes
    await other.goto(host.url, wait_until="commit")
    await other.locator("progress").wait_for()
    assert await other.locator("#loading svg").first.is_visible()


@pytest.mark.parametrize("lack", ["Safari 16.3", "Chrome/111.0", "Firefox/113.0"])
async def test_a_browser_that_is_too_old_for_the_site_is_told_what_it_needs(host, profile, lack):
    async with tablet_with(profile, user_agent=f"Mozilla/5.0 {lack}") as family:
        if "Safari" in lack:
            await family.page.add_init_script("delete window.DecompressionStream")
        await family.page.goto(host.url)
        await family.page.get_by_text("iOS 16.4, Chrome 112, Firefox 114").click()  # only if nothing covers it
    assert not [path for _method, path in host.asked if "python-" in path]


@pytest.mark.parametrize(("platform", "uses_it"), [("Linux armv81", True), ("MacIntel", False)])
async def test_apples_devices_play_without_the_trampoline(host, family, in_a_round, platform, uses_it):
    worker = next(host.folder.glob("app-*/worker.js"))
    worker.write_text(WATCH_FOR_TRAMPOLINE % platform + worker.read_text())
    await family.bring(host, in_a_round)
    await family.page.goto(host.url)
    await family.answer((await family.wait_for(open_question))[1])
    await family.see("✓")
    assert await family.page.workers[0].evaluate("Boolean(self.trampoline)") == uses_it
