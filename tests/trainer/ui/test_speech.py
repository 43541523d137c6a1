import re
import unicodedata

import pytest

from content.i18n import _, in_language, languages
from content.locales.catalogue import source_messages
from trainer.ui.stage.speech import speakable


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Type the number, then ✓.", "Type the number, then the tick."),
        ("7 + ? = 10", "7 plus how many equals 10"),
        ("Mia: 8−5=3. Is it 3?", "Mia: 8 minus 5 equals 3. Is it 3?"),
    ],
)
def test_signs_are_spoken_as_words(written, said):
    assert speakable(written) == said


@pytest.mark.parametrize("code", languages())
def test_no_childs_sentence_has_a_sign_that_a_voice_would_drop(code):
    places = re.compile(r"lessons/|content/|trainer/ui/(?!corner)")
    spoken = [each for each in source_messages() if any(places.match(place) for place, _line in each.locations)]
    with in_language(code):
        words = "".join(speakable(_(each.id if isinstance(each.id, str) else each.id[0])) for each in spoken)
    assert {letter for letter in words if unicodedata.category(letter).startswith("S")} == set()


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("В альбоме 1 пара!", "В альбоме одна пара!"),
        ("2 карты, 22 карты, 12 карт", "две карты, 20 две карты, 12 карт"),
        ("Возьми 1 карту", "Возьми одну карту"),
        ("1 очко, 2 очка, 11 очков", "одно очко, 2 очка, 11 очков"),
        ("1 дверь и 1 домик", "одна дверь и 1 домик"),
        ("2 трудные задачи и 2 трудных примера", "две трудные задачи и 2 трудных примера"),
        ("7 + 1 = 8", "7 плюс 1 равно 8"),
        ("Из 7 убираем 2, от 1 до 3, к 8", "Из семи убираем 2, от одного до трёх, к восьми"),
        ("От 18 до 21, к 25", "От восемнадцати до двадцати одного, к двадцати пяти"),
        ("От 30 до 47, к 92", "От тридцати до сорока семи, к девяноста двум"),
        ("Из 51 карты, до 100, до 101", "Из пятидесяти одной карты, до ста, до 101"),
        ("Нажми ✓.", "Нажми галочку."),
    ],
)
def test_russian_numerals_agree_with_their_nouns(written, said):
    with in_language("ru"):
        assert speakable(written) == said
