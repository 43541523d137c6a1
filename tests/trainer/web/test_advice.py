"""Advice and warnings about systems that no test can run on."""

import pytest

from tests.test_docs import PAGES, text_of


@pytest.mark.parametrize(
    "words",
    [("firewall", "administrator", "rule that blocks Python"), ("Menlo", "0.805"), ("No real iPad", "Android")],
    ids=lambda words: words[0],
)
def test_the_docs_give_it(words):
    paragraphs = [" ".join(each.split()) for page in PAGES for each in text_of(page).split("\n\n")]
    assert any(all(word in paragraph for word in words) for paragraph in paragraphs)
