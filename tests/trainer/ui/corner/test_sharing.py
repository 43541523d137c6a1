import re
import socket

import pytest
import segno

from tests.support.corner import in_corner
from tests.support.tablet import tablet, until
from trainer.store.codes import class_codes, spaced
from trainer.ui.terminal.corner.widgets import QUIET_ZONE, qr_code
from trainer.web.addresses import Address
from trainer.web.connection import Closing


@pytest.fixture
def ann(store, clock):
    store.learners.add("Otto", clock(), class_name="2A")
    return store.learners.add("Ann[/]", clock(), class_name="1B[/]")


def shows(grown_up, picture):
    return all(line in grown_up.text for line in picture.split("\n"))


async def test_sharing_goes_on_outside_its_page_and_ends_with_the_app(services, ann):
    async with in_corner(services) as grown_up:
        await grown_up.tap("Share with my class", "Start sharing")
        await until(lambda: "Stop sharing" in grown_up.text)
        site, codes = re.search(r"http://[\d.:]+", grown_up.text)[0], class_codes(services.store)
        assert f"{spaced(codes['1B[/]'])} 1B[/]" in grown_up.words
        assert shows(grown_up, qr_code(f"{site}/{codes['1B[/]']}"))
        await grown_up.tap("2A")
        link = f"{site}/{codes['2A']}"
        assert shows(grown_up, qr_code(link))
        await grown_up.press("escape", "escape")
        async with tablet(link) as one:
            await one.see("Otto")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(site.rpartition(":")[2])))


async def test_a_teacher_who_is_no_administrator_is_told_about_the_firewall(services, ann):
    async with in_corner(services) as grown_up:
        await grown_up.tap("Share with my class")
        assert "anyone else needs IT to remove the rule that blocks Python, and to open the port." in grown_up.words


async def test_a_code_is_changed_and_sharing_is_stopped(services, ann):
    async with in_corner(services) as grown_up:
        old = class_codes(services.store)
        await grown_up.tap("Share with my class", "Change the code")
        await grown_up.press("right", "enter")
        new = class_codes(services.store)
        assert (new["1B[/]"] == old["1B[/]"], new["2A"]) == (False, old["2A"])
        assert spaced(new["1B[/]"]) in grown_up.text
        await grown_up.tap("Start sharing")
        await until(lambda: "Stop sharing" in grown_up.text)
        async with tablet(f"{grown_up.app.context.platform.sharing.urls()[0]}/{new['2A']}") as one:
            await grown_up.tap("Stop sharing")
            await grown_up.press("right", "enter")
            assert await one.closing() == Closing.RESTARTING
        await until(lambda: "Not shared now." in grown_up.text)


async def test_the_teacher_chooses_the_address_once(services, ann, monkeypatch):
    adapters = {"10.8.0.6": "School VPN", "192.168.1.7": "Wi-Fi[/]"}
    monkeypatch.setattr("trainer.web.hosting.own_addresses", lambda: adapters)
    monkeypatch.setattr(Address, "urls", lambda _address: [f"http://{number}:8010" for number in adapters])
    code = class_codes(services.store)["1B[/]"]
    for first_day in (True, False):
        async with in_corner(services) as grown_up:
            await grown_up.tap("Share with my class", "Start sharing")
            await until(lambda: "Stop sharing" in grown_up.text)
            if first_day:
                assert shows(grown_up, qr_code(f"http://10.8.0.6:8010/{code}"))
                await grown_up.tap("Other address", "Wi-Fi[/]")
            assert shows(grown_up, qr_code(f"http://192.168.1.7:8010/{code}"))
            assert "10.8.0.6" not in grown_up.text


def test_the_picture_is_the_links_qr_code_and_fits_the_page():
    link = "http://192.168.100.100:8010/123456"
    lines = qr_code(link).split("\n")
    modules = [[int(cell in dark) for cell in line] for line in lines for dark in ("▀█", "▄█")]
    inside = slice(QUIET_ZONE, len(lines[0]) - QUIET_ZONE)
    assert [row[inside] for row in modules[inside]] == [list(row) for row in segno.make_qr(link, error="l").matrix]
    assert len(lines) <= 17
