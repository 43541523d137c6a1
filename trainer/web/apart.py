"""Long work, such as a year's report, in a process of its own and at a low priority.

In a thread it would hold the GIL, and every child would wait. The process runs this module.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import TypeVar, cast

from content.errors import Refusal
from content.i18n import _, language, set_language
from trainer.store import Store
from trainer.system.crash import report_crash

T = TypeVar("T")

# -P keeps the folder that the host was started in off the import path.
COMMAND = (sys.executable, "-P", "-m", __name__)
NICENESS = 10
ON_WINDOWS = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class Apart:
    def __init__(self) -> None:
        self._cores = threading.Semaphore(max(1, (os.cpu_count() or 1) - 1))  # one is left for the children
        self._running: set[subprocess.Popen[bytes]] = set()
        self._stopped = False

    def run(self, store: Store, function: Callable[..., T], *arguments: object) -> T:
        """`function(store, *arguments)`, all of which can be pickled, as can its result."""
        # Through a pipe, since any user can read a command line, and a database's address holds its password.
        order = pickle.dumps((store.home, store.url, language(), function, arguments))
        with self._cores, _start() as process:
            self._running.add(process)
            if self._stopped:
                process.kill()
            reply, _errors = process.communicate(order)
            self._running.discard(process)
        if process.returncode:
            raise Refusal(_("That was stopped before it was ready. Try again."))
        result, trouble = pickle.loads(reply)
        if trouble is not None:
            raise Refusal(trouble)
        return cast(T, result)

    def stop(self) -> None:
        self._stopped = True
        for process in list(self._running):
            process.kill()


def _start() -> subprocess.Popen[bytes]:
    """In its own session, so that it neither gets the terminal's Ctrl+C nor writes on its screen."""
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    return subprocess.Popen(
        COMMAND, stdin=pipe, stdout=pipe, stderr=nowhere, start_new_session=True, creationflags=ON_WINDOWS
    )


def _carry_out() -> tuple[object, str | None]:
    home, url, code, function, arguments = pickle.load(sys.stdin.buffer)
    set_language(code)
    try:
        with Store(home, url) as store:
            return function(store, *arguments), None
    except Refusal as refusal:
        return None, str(refusal)
    except Exception as error:
        return None, report_crash(error, home)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    pickle.dump(_carry_out(), sys.stdout.buffer)
