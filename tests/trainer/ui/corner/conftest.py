import platformdirs
import pytest


@pytest.fixture
def papers(tmp_path, monkeypatch):
    """The folder that the file dialogs start in."""
    folder = tmp_path / "papers"
    folder.mkdir()
    for place in ("user_documents_path", "user_downloads_path"):
        monkeypatch.setattr(platformdirs, place, lambda: folder)
    return folder
