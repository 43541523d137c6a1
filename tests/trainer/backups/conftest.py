from random import Random

import pytest

from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.practice.sitting import Services
from trainer.store import Store


@pytest.fixture
def school(either_store, clock):
    return Services(either_store, clock, Random(1))


@pytest.fixture
def family(tmp_path, clock):
    with Store(tmp_path / "family") as store:
        yield Services(store, clock, Random(2))


@pytest.fixture
def carry(tmp_path, clock):
    """Takes a backup from one store to another."""

    def backup_and_restore(source, target, children=None, **options):
        back_up(source.store, tmp_path / "stick", clock(), children, replace=True)
        return restore(target.store, tmp_path / "stick", **options)

    return backup_and_restore
