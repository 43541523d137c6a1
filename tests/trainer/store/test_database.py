from concurrent.futures import ThreadPoolExecutor

import pytest

from trainer.store import Store


@pytest.fixture
def other(either_store):
    with Store(either_store.home, either_store.url) as second_window:
        yield second_window


def test_each_thread_has_a_connection_and_a_transaction_of_its_own(either_store):
    with ThreadPoolExecutor(1) as thread:
        with either_store.writing():
            either_store.metadata.put("colour", "red")
            assert thread.submit(either_store.metadata.get, "colour").result() is None
        assert thread.submit(either_store.metadata.get, "colour").result() == "red"
        thread.submit(either_store.close).result()
    assert either_store.metadata.get("colour") == "red"


def test_cached_reads_repeats_its_reads_and_the_next_reads_afresh(either_store, other):
    with either_store.cached_reads():
        assert either_store.metadata.get("colour") is None
        other.metadata.put("colour", "red")
        assert either_store.metadata.get("colour") is None
    assert either_store.metadata.get("colour") == "red"


def test_within_cached_reads_a_transaction_never_acts_on_a_stale_read(either_store, other):
    with either_store.cached_reads():
        assert either_store.metadata.get("colour") is None
        other.metadata.put("colour", "red")
        with either_store.writing():
            assert either_store.metadata.get("colour") == "red"
            either_store.metadata.put("colour", "blue")
            assert either_store.metadata.get("colour") == "blue"


def test_a_write_refreshes_the_cached_reads_of_its_own_table_alone(either_store, other, clock):
    with either_store.cached_reads():
        with either_store.writing():
            assert (either_store.learners.all(), either_store.metadata.get("colour")) == ([], None)
            mia = either_store.learners.add("Mia", clock())
            assert either_store.learners.all() == [mia]
            either_store.database.run("UPDATE learners SET pig = ?", mia.pig + 1)
        other.metadata.put("colour", "red")
        assert [child.pig for child in either_store.learners.all()] == [mia.pig + 1]
        assert either_store.metadata.get("colour") is None
        either_store.database.run("DELETE FROM learners")
        assert either_store.learners.all() == []


def test_cached_reads_forgets_what_was_rolled_back(either_store):
    def change_and_fail():
        with either_store.writing():
            either_store.metadata.put("colour", "red")
            raise LookupError(either_store.metadata.get("colour"))

    with either_store.cached_reads():
        with pytest.raises(LookupError, match="red"):
            change_and_fail()
        assert either_store.metadata.get("colour") is None
