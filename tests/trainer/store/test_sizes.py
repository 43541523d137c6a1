"""How work and memory grow with size. Steps and bytes are counted here; the benchmarks take the times."""

import cProfile
import tracemalloc
from itertools import count

from tests.support.formats import START
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.store import Store
from trainer.store.results import IndexedTry


def steps_to_restore(folder, children):
    """Python's calls and SQLite's steps, for this many children who each meet a namesake."""
    with Store(folder / "there") as there, Store(folder / "here") as here:
        for store in (there, here):
            with store.writing():
                for number in range(children):
                    store.learners.add(f"Child {number}", START, class_name=f"{store.home.name} {number // 25}", pig=0)
        back_up(there, folder / "stick", START)
        steps = count()
        here.database.connection.set_progress_handler(lambda: next(steps) < 0, 100)
        with cProfile.Profile() as profile:
            assert len(restore(here, folder / "stick").lookalikes) == children
        return sum(each.callcount for each in profile.getstats()), next(steps)


def test_the_work_of_a_restore_grows_in_step_with_the_children(tmp_path):
    steps_to_restore(tmp_path / "warm-up", 1)
    few, many = steps_to_restore(tmp_path / "few", 100), steps_to_restore(tmp_path / "many", 1000)
    assert max(large / small for small, large in zip(few, many, strict=True)) < 15


def test_an_import_does_not_hold_the_log_in_memory(tenpigs, tmp_path):
    def peak(rows):
        (log := tmp_path / f"{rows}.csv").write_text("learner,question,answer\n" + "Mia,8 + 5,12\n" * rows)
        tracemalloc.start()
        try:
            assert f"added: {rows}." in tenpigs("--home", log.with_suffix(""), "answers", "import", log).out
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # loads the modules
    assert peak(25_000) < 25_000 * 200  # bytes: the buffers take 3 MB, and a row's tuple alone would take 200


def test_a_report_reads_its_tries_from_the_index_alone(store):
    indexed = store.database.rows("SELECT name FROM pragma_index_info('answers_by_learner')")
    assert set(IndexedTry._fields) <= {name for (name,) in indexed}
