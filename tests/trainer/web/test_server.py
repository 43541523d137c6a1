"""Who gets in, over real HTTP and websockets on loopback."""

import asyncio
import json
import re
import time
from types import SimpleNamespace

import aiohttp
import pytest

from tests.support.tablet import hosted, tablet, until
from trainer.practice.settings import change
from trainer.store.codes import change_code
from trainer.store.pin import set_pin
from trainer.web import connection, server
from trainer.web.admission import FOR_A_BROWSER
from trainer.web.connection import Closing

WRONG = "000000"  # no code starts with a zero


@pytest.fixture
async def session():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as opened:
        yield opened


async def status(session, url, **headers):
    async with session.get(url, headers=headers) as response:
        return response.status


async def refusal(link, **headers):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        async with tablet(link, headers):
            pass
    return refused.value.status


async def test_a_wrong_code_opens_no_page_or_websocket(site, link, session):
    assert await status(session, link) == 200
    assert await status(session, f"{site}/{WRONG}") == 403
    assert await refusal(f"{site}/{WRONG}") == 403


@pytest.mark.parametrize("origin", ["http://other.example", "null", "", "http://127.0.0.1:1"])
async def test_a_foreign_origin_is_refused_even_with_the_code(link, origin):
    assert await refusal(link, Origin=origin) == 403


async def test_a_foreign_host_is_refused_even_with_the_code(site, link, session):
    assert await status(session, site, Host="other.example") == 403
    assert await status(session, link, Host="other.example") == 403
    assert await refusal(link, Host="other.example", Origin="http://other.example") == 403


@pytest.mark.parametrize("passed_on", [{"Host": "pigs.example"}, {}])
async def test_behind_a_proxy_the_public_address_counts(store, codes, session, passed_on):
    with hosted(store, public_url="https://pigs.example") as hosting:
        link = f"http://127.0.0.1:{hosting.address.port}/{codes['1B']}"
        async with session.get(link, headers=passed_on) as page:
            assert "wss://pigs.example;" in page.headers["Content-Security-Policy"]
        async with session.ws_connect(f"{link}/ws", origin="https://pigs.example", headers=passed_on) as socket:
            await socket.send_json({"type": "hello"})
            assert "Who is playing?" in await socket.receive_str()
        assert await refusal(link, Origin="https://other.example", **passed_on) == 403


async def test_guessing_holds_up_the_guesser_alone(site, link, session):
    await status(session, site)
    assert [await status(session, f"{site}/{guess:06}") for guess in range(FOR_A_BROWSER)] == [403] * FOR_A_BROWSER
    assert await status(session, link) == 429
    async with aiohttp.ClientSession() as classmate:
        assert await status(classmate, link) == 200


async def test_a_code_typed_with_its_space_leads_to_the_link(site, link, codes, session):
    async with session.get(f"{site}/{codes['1B'][:3]} {codes['1B'][3:]}/") as page:
        assert str(page.url) == link


@pytest.mark.parametrize(
    ("host", "given", "browser", "of_class", "keypad", "game"),
    [
        ("ru", False, "", "auto", "ru", "ru"),
        ("en", False, "de-DE,ru;q=0.8,en;q=0.5", "auto", "ru", "ru"),
        ("ru", False, "en-GB,en;q=0.9", "auto", "en", "ru"),
        ("en", False, "ru-RU", "en", "ru", "en"),
        ("en", True, "ru-RU", "ru", "en", "en"),
    ],
)
async def test_which_language_is_spoken(store, codes, clock, session, host, given, browser, of_class, keypad, game):
    change(store, "1B", {"language": of_class}, clock())
    headers = {"Accept-Language": browser}
    with hosted(store, language=host, language_given=given) as hosting:
        link = f"{hosting.urls()[0]}/{codes['1B']}"
        async with session.get(hosting.urls()[0], headers=headers) as page:
            assert ("Набери код своего класса." in await page.text()) == (keypad == "ru")
        async with session.get(link, headers=headers) as page:
            assert f'<html lang="{game}"' in await page.text()
        async with tablet(link, headers) as one:
            await one.see({"en": "Who is playing?", "ru": "Кто играет?"}[game])


async def test_a_page_stays_with_its_class_when_another_takes_its_name(store, link, clock):
    async with tablet(link) as one:
        await one.tap("Zoë")
        store.classes.rename("1B", "2B", clock())
        store.classes.rename("2A", "1B", clock())
        await one.tap("Go back")
        await one.see("Mia")
        assert "Otto" not in one.text


async def test_two_children_in_two_languages_never_see_each_others(store, link, children, clock):
    change(store, children["Zoë"], {"language": "ru"}, clock())
    async with tablet(link, child=children["Mia"].id) as mia, tablet(link, child=children["Zoë"].id) as zoe:
        await asyncio.gather(mia.see("What shall we do?"), zoe.see("Zoë"))
        for _ in range(12):
            await asyncio.gather(*(each.press(next(iter(each.buttons.values()))) for each in (mia, zoe)))
            assert (mia.view["language"], zoe.view["language"]) == ("en", "ru")
            assert not re.search("[а-я]", mia.text)
            assert not re.search("[a-z]{3}", zoe.text)


async def test_a_page_that_is_watched_is_not_idle(store, link, monkeypatch):
    set_pin(store, "2580", "2580")
    skipped = SimpleNamespace(seconds=0)
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + skipped.seconds, thread_time=time.thread_time)
    for module in (server, connection):
        monkeypatch.setattr(module, "time", clock)
    async with tablet(link) as watched, tablet(link) as untouched:
        await untouched.see("Mia")
        await watched.open_the_corner("2580")
        await watched.choose("Who is here")
        for _ in range(2):
            skipped.seconds += 10 * 60
            watched.messages.clear()
            await watched.send("corner", do="look")
            await until(lambda: watched.last("corner"))
        assert await untouched.closing() == Closing.ASLEEP
        assert not watched.socket.closed
        skipped.seconds += 16 * 60
        assert await watched.closing() == Closing.ASLEEP


async def test_a_code_shows_its_own_class_until_it_is_changed(store, site, link, children, session):
    async with tablet(link, child=children["Otto"].id) as one:
        await one.see("Who is playing?")
        await one.see("Zoë")
        assert not any(words in one.text for words in ("Otto", "Solo", "I'm new"))
        new = change_code(store, "1B")
        assert await one.closing() == Closing.CODE_CHANGED
    assert [await status(session, link), await status(session, f"{site}/{new}")] == [403, 200]


async def test_past_the_limit_a_tablet_is_told_that_it_is_full(store, codes):
    with hosted(store, connections=1) as hosting:
        link = f"{hosting.address.urls()[0]}/{codes['']}"
        async with tablet(link, tab="first") as first:
            await first.see("Solo")
            async with tablet(link, tab="second") as second:
                assert await second.closing() == Closing.FULL
            async with tablet(link, tab="first") as back_again:
                assert await first.closing() == Closing.ASLEEP
                await back_again.see("Solo")


async def test_an_idle_tablet_is_closed_however_much_it_ticks(store, codes):
    with hosted(store, idle_minutes=0.001) as hosting:
        async with tablet(f"{hosting.address.urls()[0]}/{codes['1B']}") as idle, asyncio.timeout(30):
            while not idle.socket.closed:
                await idle.send("tick")
                await asyncio.sleep(0.05)
            assert await idle.closing() == Closing.ASLEEP


async def test_nonsense_from_a_page_is_ignored(link):
    async with tablet(link, child="\0", sitting="'") as one:
        await one.see("Who is playing?")
        odd = [{"type": []}, {"type": "hello"}, {"type": "tap", "key": 7}, {"type": "corner", "do": "press"}]
        for text in ("", "{", "[]", "7", "[" * 5000, "[" * 50_000, '{"type": "\\ud800"}', *map(json.dumps, odd)):
            await one.socket.send_str(text)
        await one.socket.send_bytes(b"\xff")
        await one.tap("Mia")
        await one.see("Is this you, Mia?")
