import platformdirs
import pytest

from trainer.ui.corner import corner


@pytest.fixture
def papers(tmp_path, monkeypatch):
    """The folder that the file dialogs start in."""
    folder = tmp_path / "papers"
    folder.mkdir()
    for place in ("user_documents_path", "user_downloads_path"):
        monkeypatch.setattr(platformdirs, place, lambda: folder)
    return folder


@pytest.fixture
def quick_refresh(monkeypatch):
    monkeypatch.setattr(corner, "REFRESH_SECONDS", 0.05)


@pytest.fixture
def school(store, clock):
    """Each child by name."""
    classes = {"Ann[/]": "1A", "Ben": "1A", "Cem": "1A", "Zoe": "7Q", "Otto": None}
    return {name: store.learners.add(name, clock(), class_name=class_name) for name, class_name in classes.items()}
