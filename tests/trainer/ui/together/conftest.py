import pytest

from tests.support.classroom import Classroom


@pytest.fixture
def classroom(services):
    return Classroom(services)
