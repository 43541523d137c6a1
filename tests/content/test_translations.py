import re
from collections import defaultdict
from contextvars import copy_context
from io import StringIO
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from content.i18n import LOCALES, SOURCE_LANGUAGE, _, in_language, languages, ngettext, set_language
from content.locales.catalogue import source_messages, translations, untranslated

each_language = pytest.mark.parametrize("code", [code for code in languages() if code != SOURCE_LANGUAGE])


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


def forms(words):
    return [words] if isinstance(words, str) else list(words)


@each_language
def test_every_message_is_translated(code):
    assert [message.id for message in untranslated(code)] == []


@each_language
def test_no_translation_is_left_over(code):
    source = source_messages()
    assert [each.id for each in translations(code) if each.id and not source.get(each.id, each.context)] == []


@each_language
def test_no_message_is_translated_twice(code):
    places = defaultdict(list)
    for path in (LOCALES / code).glob("*.po"):
        # Entry by entry, because a catalogue would fold one file's repeats into one.
        for entry in path.read_text(encoding="utf-8").split("\n\n"):
            for message in read_po(StringIO(entry)):
                if message.id:
                    places[message.context, forms(message.id)[0]].append(path.name)
    assert places
    assert {message: files for message, files in places.items() if len(files) > 1} == {}


def test_the_russian_word_for_a_pair_means_only_a_pair_of_ten():
    about_pairs = [
        forms(each.id)[0] for each in translations("ru") if re.search(r"\bпар[аыуе]?\b", str(each.string).lower())
    ]
    assert [words for words in about_pairs if "pair" not in words.lower()] == ["Memory"]


@each_language
def test_translations_keep_their_placeholders(code):
    for message in translations(code):
        if message.id:
            wanted = set().union(*map(placeholders, forms(message.id)))
            assert all(placeholders(form) == wanted for form in forms(message.string)), message.id


def test_russian_plurals():
    with in_language("ru"):
        counted = [ngettext("{count} card", "{count} cards", count).format(count=count) for count in (1, 3, 11, 21)]
    assert counted == ["1 карта", "3 карты", "11 карт", "21 карта"]
    assert _("The End") == "The End"


def test_two_contexts_keep_their_own_languages():
    with in_language("en"):
        one = copy_context()
    with in_language("en"):
        other = copy_context()
    one.copy().run(set_language, "ru")  # as a task does, which runs in a copy
    assert [one.run(_, "The End"), other.run(_, "The End"), _("The End")] == ["Конец", "The End", "The End"]
