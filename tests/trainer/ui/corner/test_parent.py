import platformdirs

from tests.support.corner import at_home, in_corner
from tests.support.players import OPENERS, answer, answer_ids
from trainer.backups.making import back_up
from trainer.practice import auto
from trainer.practice.settings import change, choices_for, in_force
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.departures import remove_learners
from trainer.ui.corner.setting_words import SETTINGS, value_words


async def test_a_parent_sets_the_level_with_three_keys(services, mia):
    async with in_corner(services) as parent:
        await parent.press("enter")
        assert "Difficulty · Mia" in parent.text
        assert "4 + 3 = ?" in parent.text
        assert auto.auto_reason(services.learner(mia.id)) in parent.words
        assert "Unseen cards are ordered" in parent.words
        await parent.press("down", "enter")
        assert "Now: Straw (set for this child)." in parent.text
    assert services.learner(mia.id).settings().max == 10


async def test_the_minutes_limit_saves_the_game_and_lifts_the_next_day(services, mia, clock):
    async with in_corner(services) as family:
        await family.tap("Difficulty", "Time a day", "Another number")
        await family.answer(2000)
        assert "from 1 to 1440" in family.words
        await family.answer(1)
        assert "Time a day: 1 minute" in family.text
        await family.press("escape")
        await family.press("escape")
        await family.tap("Mia", "10 Pigs")

        def half_a_minute_a_question(text):
            clock.advance(seconds=30 if family.question else 0)
            return "That's all for today" in text

        await family.play_until(half_a_minute_a_question, limit=40)
        played = answer_ids(services.store, mia)
        assert played
        await family.press("enter")
        await family.tap("Mia")
        await family.play_until(lambda text: "That's all for today" in text, limit=3)
        assert answer_ids(services.store, mia) == played
        clock.advance(days=1)
        await family.press("enter")
        await family.tap("Mia", "10 Pigs")
        await family.play_until(lambda _text: answer_ids(services.store, mia) != played, limit=20)
    assert len(services.store.database.rows("SELECT id FROM sittings WHERE activity = 'ten-pigs'")) == 1


def test_every_setting_and_value_has_words_of_its_own(store, mia):
    assert SETTINGS.keys() == dict(in_force(store, mia).settings).keys()
    for key in SETTINGS.keys() - {"rolls"}:
        words = {value_words(key, value): value for value in choices_for(key)}
        assert len(words) == len(choices_for(key))
        assert all(shown != str(value) for shown, value in words.items())


async def test_a_choice_shows_its_source_and_can_be_refused_or_taken_back(services, mia, clock):
    services.store.learners.move(mia, "1B", clock())
    change(services.store, "1B", {"max": "10"}, clock())
    async with in_corner(services) as parent:
        await parent.tap("All settings")
        assert "Largest sum Up to 10 set for the class" in parent.words
        await parent.tap("What to practise", "Crossing 10")
        assert "would need larger numbers" in parent.words
        await parent.tap("OK", "Largest sum", "○ Up to 20")
        assert "Largest sum Up to 20 set for this child" in parent.words
        await parent.tap("Largest sum", "Take my choice back")
        assert "Largest sum Up to 10 set for the class" in parent.words
        await parent.tap("The deal", "A plain shuffle")
        assert "from the next game" in parent.text


async def test_a_page_closes_when_its_child_is_removed_in_another_window(services, mia):
    async with in_corner(services) as parent:
        await parent.tap("All settings")
        remove_learners(services.store, [mia])
        await parent.press("enter")
        assert "removed or merged in another window" in parent.words
        await parent.press("enter")
        assert "Grown-ups' corner" in parent.text


async def test_a_backup_holds_only_the_chosen_child_and_asks_before_replacing(services, mia, clock, papers, tenpigs):
    services.store.learners.add("Leo", clock())
    answer(OPENERS["round"](services, mia.id), 3)
    file = papers / "10 Pigs Mia 2026-09-14.tenpigs"
    file.write_text("older")
    async with in_corner(services) as parent:
        await parent.tap("Backup", "Make a backup", "Mia", "OK")
        assert file.read_text() == "older"
        await parent.tap("Replace")
        assert "1 child, 3 answers" in parent.words
    assert "New children: 1" in tenpigs("--home", papers / "other", "restore", file).out


async def test_restoring_offers_to_bring_a_child_back_and_to_merge_a_lookalike(services, mia, clock, papers):
    leo = services.store.learners.add("Leo", clock())
    with Store(papers / "school") as school:
        school.learners.add("Leo", clock(), learner_id=leo.id)
        at_school = school.learners.add("Mia", clock(), class_name="1B")
        answer(OPENERS["round"](Services(school, clock), at_school.id), 2)
        back_up(school, papers / "from school.tenpigs", clock())
    remove_learners(services.store, [leo])
    (papers / "broken.tenpigs").write_text("oink")
    async with in_corner(services) as parent:
        await parent.tap("Backup", "Restore a backup", "broken")
        assert "is not a 10 Pigs backup" in parent.words
        await parent.tap("OK", "Restore a backup", "from school", "From a family", "Bring back")
        assert "New answers: 2" in parent.words
        await parent.tap("OK", "One: merge them")
    assert [child.described for child in services.store.learners.all()] == ["Leo", "Mia (1B)"]
    assert services.store.learners.get(mia.id) == at_school
    assert len(answer_ids(services.store, at_school)) == 2


async def test_the_corner_makes_a_shortcut_to_this_home(services, papers, monkeypatch):
    for place in ("user_desktop_path", "user_data_path"):
        monkeypatch.setattr(platformdirs, place, lambda: papers)
    async with at_home(services) as parent:
        await parent.come_in()
        await parent.tap("Shortcut", "Make the shortcut")
        assert "The shortcut is ready" in parent.text
    (shortcut,) = filter(lambda path: path.is_file(), papers.iterdir())
    assert str(services.store.home) in shortcut.read_text(encoding="utf-8")


async def test_buttons_that_do_not_fit_side_by_side_are_all_shown(services, mia, clock):
    services.store.learners.add("Leo", clock())
    change(services.store, mia, {"up_to": "down-through-ten"}, clock())
    async with in_corner(services) as parent:
        await parent.tap("Place in the course", "Mia")
        assert all(label in parent.text for label in ("Last station: Down through ten", "Someone else"))
