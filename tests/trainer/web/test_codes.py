from tests.support.doors import classes_by_code
from trainer.store import Store
from trainer.store.codes import NO_CLASS, change_code, class_codes
from trainer.web.admission import BROWSER_SECONDS, FOR_A_BROWSER, FOR_AN_ADDRESS, FOR_EVERYONE, SECONDS, Guess, Guesses


def test_each_class_and_the_classless_have_a_code_that_outlives_a_restart(either_store, clock):
    for name, class_name in (("Mia", "1B"), ("Алёна", "1 Б"), ("Solo", None)):
        either_store.learners.add(name, clock(), class_name=class_name)
    codes = class_codes(either_store)
    assert set(codes) == {"1B", "1 Б", NO_CLASS}
    assert len(set(codes.values())) == 3
    with Store(either_store.home, either_store.url) as again:
        assert class_codes(again) == codes
        assert [child.name for child in again.learners.in_class(classes_by_code(again)[codes["1 Б"]])] == ["Алёна"]


def test_a_changed_code_opens_nothing_and_other_classes_keep_theirs(store, codes):
    new = change_code(store, "1b")
    assert class_codes(store) == {**codes, "1B": new}
    assert codes["1B"] not in classes_by_code(store)


def test_codes_are_six_digits_that_a_child_can_follow(store):
    with store.writing():
        for code in (change_code(store, NO_CLASS) for _ in range(200)):
            assert len(str(int(code))) == 6
            assert not any(digit * 2 in code for digit in code)


def guess_away(guesses, browser_of, seconds, address="school"):
    """A new wrong code every second. Returns how many were looked at."""
    looked_at = 0
    for now in range(seconds):
        guess = Guess(address, browser_of(now), str(now))
        if not guesses.must_wait(guess, now):
            guesses.missed(guess, now)
            looked_at += 1
    return looked_at


def test_a_child_who_mashes_for_an_hour_never_holds_up_a_classmate():
    guesses = Guesses()
    assert guess_away(guesses, lambda _now: "masher", 3600) == FOR_A_BROWSER * 3600 // BROWSER_SECONDS
    assert guesses.must_wait(Guess("school", "masher", "right"), 3599)
    assert not guesses.must_wait(Guess("school", "classmate", "right"), 3599)
    assert not guesses.must_wait(Guess("school", "masher", "right"), 3600 + BROWSER_SECONDS)


def test_a_guesser_without_cookies_is_slowed_and_those_already_in_stay_in():
    guesses, mia = Guesses(), Guess("school", "mia", "right")
    guesses.admitted(mia)
    assert guess_away(guesses, str, SECONDS) == FOR_AN_ADDRESS
    assert not guesses.must_wait(mia, SECONDS - 1)
    assert guesses.must_wait(mia._replace(code="another class's"), SECONDS - 1)
    assert not guesses.must_wait(Guess("elsewhere", "new", "right"), SECONDS - 1)


def test_many_addresses_share_one_allowance():
    guesses = Guesses()
    assert sum(guess_away(guesses, str, 50, address) for address in "abcdefghij") == FOR_EVERYONE


def test_a_whole_class_with_an_old_bookmark_is_one_guess():
    guesses = Guesses()
    for number in range(2 * FOR_AN_ADDRESS):
        guesses.missed(Guess("school", str(number), "old"), 0)
    assert not guesses.must_wait(Guess("school", "0", "new"), 1)
