from random import Random

import pytest

from trainer.practice.sitting import Room


@pytest.fixture
def room(either_store, clock):
    """On both databases, unlike the room that other tests get."""
    return Room(either_store, clock, Random(1))
