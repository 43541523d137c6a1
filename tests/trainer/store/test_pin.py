import io

import pytest

from content.errors import Refusal
from tests.support.doors import check_pin
from trainer.store import Store, pin
from trainer.store.metadata import PIN, of_class
from trainer.store.pin import FREE_GUESSES, LONGEST_WAIT, has_pin, set_pin


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(pin, "COST", 2**4)


def miss(store, clock, times):
    for _ in range(times):
        with pytest.raises(Refusal, match="not the PIN"):
            check_pin(store, "0000", clock())


def test_the_pin_is_kept_only_as_a_salted_hash(store, clock):
    hashes = set()
    for _ in range(2):
        set_pin(store, "135792468", "135792468")
        hashes.add(store.metadata.get("pin"))
        check_pin(store, "135792468", clock())
    assert len(hashes) == 2
    assert all(b"135792468" not in file.read_bytes() for file in store.home.glob("*.sqlite3*"))


@pytest.mark.parametrize(
    ("typed", "again"), [("123", "123"), ("1" * 13,) * 2, ("12a4",) * 2, ("١٢٣٤",) * 2, ("1234", "1243")]
)
def test_a_pin_that_the_keypad_cannot_type_or_that_was_mistyped_is_refused(store, typed, again):
    with pytest.raises(Refusal):
        set_pin(store, typed, again)
    assert not has_pin(store)


def test_the_wait_doubles_up_to_its_limit_and_holds_in_other_windows(either_store, clock):
    set_pin(either_store, "2468", "2468")
    miss(either_store, clock, FREE_GUESSES)
    for wait in (5, 10, 20, 40, 80, 160, LONGEST_WAIT, LONGEST_WAIT):
        with Store(either_store.home, either_store.url) as other, pytest.raises(Refusal, match=f"in {wait} seconds"):
            check_pin(other, "2468", clock())
        clock.advance(seconds=wait)
        miss(either_store, clock, 1)


def test_a_clock_put_back_does_not_stretch_the_wait_and_the_right_pin_ends_it(store, clock):
    set_pin(store, "2468", "2468")
    miss(store, clock, FREE_GUESSES)
    clock.advance(days=-365)
    with pytest.raises(Refusal, match="in 5 seconds"):
        check_pin(store, "2468", clock())
    clock.advance(seconds=5)
    check_pin(store, "2468", clock())
    miss(store, clock, FREE_GUESSES)


def test_the_command_line_sets_and_resets_a_forgotten_pin(store, clock, tenpigs, monkeypatch):
    set_pin(store, "1111", "1111")
    miss(store, clock, FREE_GUESSES)
    monkeypatch.setattr("sys.stdin", io.StringIO("2468\r\n"))
    assert tenpigs("pin", "set") == (0, "", "The PIN is set.\n")
    check_pin(store, "2468", clock())
    assert tenpigs("pin", "reset").code == 0
    with pytest.raises(Refusal):
        check_pin(store, "2468", clock())
    assert not has_pin(store)


@pytest.fixture
def school(either_store, clock):
    for class_name, own in (("1A", "1111"), ("1B", "2222")):
        either_store.learners.add("Mia", clock(), class_name=class_name)
        set_pin(either_store, own, own, class_name)
    set_pin(either_store, "2468", "2468")
    return either_store


def test_a_classs_pin_opens_that_class_only_and_the_main_pin_opens_all(school, clock):
    assert [check_pin(school, typed, clock()) for typed in ("1111", "2222", "2468")] == ["1A", "1B", None]
    assert [check_pin(school, typed, clock(), door="1a") for typed in ("1111", "2468")] == ["1A", None]
    for door in ("1B", ""):
        with pytest.raises(Refusal, match="not the PIN"):
            check_pin(school, "1111", clock(), door)


@pytest.mark.parametrize("mashed", ["1A", "", None])
def test_wrong_guesses_at_one_door_lock_no_other(school, clock, mashed):
    for _ in range(FREE_GUESSES):
        with pytest.raises(Refusal, match="not the PIN"):
            check_pin(school, "0000", clock(), mashed)
    for door in {"1A", "1B", "", None} - {mashed}:
        assert check_pin(school, "2468", clock(), door) is None
    with pytest.raises(Refusal, match="Too many"):
        check_pin(school, "2468", clock(), mashed)


def test_the_command_line_sets_and_resets_a_classs_pin(store, clock, tenpigs, monkeypatch):
    store.learners.add("Mia", clock(), class_name="1B")
    monkeypatch.setattr("sys.stdin", io.StringIO("2468\n"))
    assert "no class called 9Z" in tenpigs("pin", "set", "--class", "9Z").err
    assert tenpigs("pin", "set", "--class", "1b").code == 0
    assert (check_pin(store, "2468", clock()), has_pin(store)) == ("1B", False)
    assert tenpigs("pin", "reset", "--class", "1B").err == "The PIN is removed.\n"
    assert not has_pin(store, "1B")


def test_a_pin_works_in_a_python_without_scrypt(store, clock, monkeypatch):
    monkeypatch.delattr("hashlib.scrypt")
    set_pin(store, "2468", "2468")
    miss(store, clock, 1)
    assert check_pin(store, "2468", clock()) is None


@pytest.mark.parametrize(("typed", "whose"), [("1111", "1B"), ("2468", "1B"), ("1111", None)])
def test_a_pin_that_opens_something_else_is_refused(school, clock, typed, whose):
    school.classes.archive("1A", clock())
    with pytest.raises(Refusal, match="in use already"):
        set_pin(school, typed, typed, whose)
    assert [check_pin(school, each, clock()) for each in ("2222", "2468")] == ["1B", None]
    set_pin(school, "2222", "2222", "1B")


def test_a_teacher_cannot_find_the_other_pins_by_setting_one_after_another(school, clock):
    for typed in ("0001", "0002", "0003"):
        set_pin(school, typed, typed, "1B", clock())
    with pytest.raises(Refusal, match="Try again"):
        set_pin(school, "2468", "2468", "1B", clock())


def test_a_pin_that_two_classes_got_earlier_opens_each_only_at_its_own_link(school, clock):
    first, second = (of_class(PIN, school.classes.find(name).id) for name in ("1A", "1B"))
    school.metadata.put(second, school.metadata.get(first))
    with pytest.raises(Refusal, match="Two classes have this PIN"):
        check_pin(school, "1111", clock())
    assert [check_pin(school, "1111", clock(), door) for door in ("1A", "1B")] == ["1A", "1B"]
