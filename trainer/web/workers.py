"""The threads that run every visit's Python, so that the event loop never waits for it or for the store.

Python runs one thread at a time, and threads that compete all finish late. So jobs take turns, and the next one
starts beside the last only when that is taking long, as when it waits for the store or hashes a PIN.
"""

import asyncio
import ctypes
import heapq
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import Any, Generic, TypeVar

from content.errors import Refusal
from trainer.store import Store

T = TypeVar("T")

MOST_THREADS = 32  # each has a connection to the store
TURN_SECONDS = 0.02


class Stuck(BaseException):
    """Raised inside a job that has run for too long. No `except Exception` there can swallow it."""


class _Job(Generic[T]):
    def __init__(self, work: Callable[[], T], store: Store) -> None:
        self._work, self._store = work, store
        self._lock = threading.Lock()
        self._thread_id: int | None = None

    def run(self) -> T:
        self._thread_id = threading.get_ident()
        try:
            with suppress(Refusal):  # `work` will get the same error, and shows it to the user
                self._store.database.follow_file()
            return self._work()
        finally:
            with self._lock:
                self._thread_id = None

    def interrupt(self) -> None:
        """An endless loop would otherwise slow the whole school until the host is restarted."""
        with self._lock:
            if self._thread_id is not None:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread_id), ctypes.py_object(Stuck))


class Workers:
    """For use on one event loop."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # A thread starts with its first job, and the last one freed is the next one used, so most never start.
        self._free = [ThreadPoolExecutor(1, "visits") for _ in range(MOST_THREADS)]
        self._used: set[ThreadPoolExecutor] = set()
        self._waiting: list[tuple[float, int, asyncio.Future[ThreadPoolExecutor]]] = []
        self._arrivals = count()
        self._running: dict[_Job[Any], asyncio.Task[Any]] = {}
        self._turn: tuple[ThreadPoolExecutor, asyncio.TimerHandle] | None = None

    async def run(self, work: Callable[[], T], patience: float = 0, longest: float | None = None) -> T:
        """Runs `work` on a thread. Jobs that arrive within the next `patience` seconds go ahead of it.

        After `longest` seconds, `Stuck` is raised inside it. Without that limit, the next job starts beside it at once.
        """
        loop = asyncio.get_running_loop()
        heapq.heappush(self._waiting, (loop.time() + patience, next(self._arrivals), turn := loop.create_future()))
        self._start_next()
        # Shielded, because a thread cannot be cancelled, and must be given back only when its job is over.
        job = _Job(work, self._store)
        task = asyncio.create_task(self._in_turn(turn, job, longest))
        self._running[job] = task
        return await asyncio.shield(task)

    async def _in_turn(self, turn: asyncio.Future[ThreadPoolExecutor], job: _Job[T], longest: float | None) -> T:
        loop, thread = asyncio.get_running_loop(), await turn
        overdue = loop.call_later(longest, job.interrupt) if longest else None
        if not overdue:
            self._end_turn_of(thread)
        try:
            return await loop.run_in_executor(thread, job.run)
        finally:
            if overdue:
                overdue.cancel()
            del self._running[job]
            self._free.append(thread)
            self._end_turn_of(thread)

    def _start_next(self) -> None:
        if self._waiting and self._free and not self._turn:
            self._used.add(thread := self._free.pop())
            self._turn = thread, asyncio.get_running_loop().call_later(TURN_SECONDS, self._end_turn_of, thread)
            heapq.heappop(self._waiting)[-1].set_result(thread)

    def _end_turn_of(self, thread: ThreadPoolExecutor) -> None:
        if self._turn and self._turn[0] is thread:
            self._turn[1].cancel()
            self._turn = None
        self._start_next()

    async def close(self) -> None:
        """Interrupts the jobs that are still running, and waits for those that have not begun."""
        for job in self._running:
            job.interrupt()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        for thread in self._used:
            thread.submit(self._store.close)
            thread.shutdown()
