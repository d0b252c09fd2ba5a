import pytest

from companion.coach import practice, preparation


@pytest.fixture(autouse=True)
def brief_practice(monkeypatch):
    """The coach prepares for a moment only. Its advice must be legal and whole however little it has learned."""
    monkeypatch.setattr(practice, "EFFORT", 600)


@pytest.fixture
def unprepared(monkeypatch):
    """A coach that remembers no preparation, as in a new process."""
    monkeypatch.setattr(preparation, "_ready", {})
    return preparation._ready
