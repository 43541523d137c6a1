import os
import socket
import sys

import psutil
import pytest

from tests.support.tablet import serve_command, tablet
from trainer.practice.round import Round
from trainer.practice.sitting import Services
from trainer.store.codes import class_codes
from trainer.store.events import RuleShown
from trainer.ui.stage.introductions import HOW_TO_ANSWER, HOW_TO_GET_HELP, SIGNS
from trainer.web.connection import Closing

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Signals: needs POSIX")


@pytest.mark.slow
@posix_only
async def test_it_serves_on_loopback_says_so_and_keeps_the_password_to_itself(either_store, clock):
    mia = either_store.learners.add("Mia", clock(), class_name="1B")
    for rule in (*(each[0] for each in SIGNS.values()), HOW_TO_ANSWER.rule, HOW_TO_GET_HELP.rule):
        either_store.events.add(mia.id, RuleShown(rule=rule), clock())  # no fixture reaches into the server's process
    sitting = Round.open(Services(either_store), mia.id)
    with serve_command(os.environ | {"TENPIGS_DATABASE": either_store.url or ""}) as (server, link):
        assert link.startswith("http://127.0.0.1:")
        async with tablet(link, child=mia.id, sitting=sitting.saved.id) as one:
            await one.answer()
            assert not psutil.Process(server.pid).children()
            server.terminate()
            assert await one.closing() == Closing.RESTARTING
        out, err = server.communicate()
    assert (server.returncode, out) == (0, "")
    assert "Only this computer can open it" in err
    assert "://" not in err.replace("http://", "")
    assert [answer.mistake for answer in either_store.answers.of(mia.id)] == [None]


def test_codes_are_listed_and_changed(tenpigs, store, clock):
    store.learners.add("Mia", clock(), class_name="1B")
    listed = tenpigs("serve", "--codes", "--public-url", "https://pigs.example").out
    old = class_codes(store)["1B"]
    assert listed == f"{old[:3]} {old[3:]}  https://pigs.example/{old}  1B\n"
    changed = tenpigs("serve", "--new-code", "1b").out
    assert old not in changed
    assert class_codes(store)["1B"] in changed
    assert tenpigs("serve", "--new-code", "9Z") == (1, "", "There is no class called 9Z.\n")


def test_a_port_that_is_taken_is_refused(tenpigs):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _out, err = tenpigs("serve", "--port", port := taken.getsockname()[1])
    assert code == 1
    assert err.startswith(f"Port {port} is taken.")
