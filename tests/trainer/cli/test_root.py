import pytest

from trainer.cli.root import COMMANDS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fly"], "There is no command “fly”"),
        (["--colour"], "There is no option --colour"),
        (["--lang", "xx"], "--lang must be one of: en, ru"),
        (["--seed", "many"], "--seed must be a whole number"),
        (["--home"], "--home is given wrongly"),
        (["games"], "--learner is missing"),
        (["assign", "--class", "1B", "--lesson", "doubles", "--lesson", "snow-white"], "takes --lesson only once"),
        (["check", "--learner", "Mia", "--form", "a", "--wrong", "4", "--wrong", "9"], "takes --wrong only once"),
        (["board", "--class", "1A", "--class", "1B"], "takes --class only once"),
        (["worksheet", "--check", "a", "--check", "b", "-o", "sheet.pdf"], "takes --check only once"),
        (["learners", "import", "-", "--sheet", "1A", "--sheet", "1B"], "takes --sheet only once"),
        (["replay", "a", "b"], "Too many words: b"),
        (["replay", "absent.json"], "Cannot read absent.json"),
        (["worksheet", "--variant", "-1", "-o", "sheet.pdf"], "--variant must be a whole number, at least 0."),
        (["play", "--learner", "Mia", "--rivals", "8"], "from 0 to 7"),
        (["play", "--learner", "Mia", "--rivals", "0"], "2 to 8 seats"),
        (["play", "--learner", " "], "A name cannot be empty"),
        (["play", "--learner", "Mia"], "needs a terminal"),
        (["--database", "mysql://x", "report"], "starts with postgresql://"),
    ],
)
def test_bad_input_gets_one_plain_message_and_changes_nothing(tenpigs, home, arguments, message):
    code, out, err = tenpigs(*arguments)
    assert code != 0
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    assert not home.exists()


@pytest.mark.parametrize("command", [["replay"], ["restore"], ["answers", "import"], ["learners", "import"]])
def test_a_tilde_is_the_users_folder_though_no_shell_expands_it(tenpigs, tmp_path, monkeypatch, command):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert str(tmp_path / "absent") in tenpigs(*command, "~/absent").err


def test_a_message_never_carries_control_codes(tenpigs):
    assert "\x1b" not in tenpigs("\x1b[2J").err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_page_is_translated(tenpigs, command):
    page = tenpigs("--lang", "ru", command, "--help").out
    assert page.startswith("Использование:")
    assert "Show" not in page


def test_the_language_follows_the_system_unless_given(tenpigs, monkeypatch):
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    assert "Команды" in tenpigs("--help").out
    assert "Commands" in tenpigs("--lang", "en", "--help").out
