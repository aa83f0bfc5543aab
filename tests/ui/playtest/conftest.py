import pytest

from tests.ui.playtest.driver import Driver


@pytest.fixture
def position(qtbot, open_window, tmp_path):
    """Opens a scenario at the table."""

    def open_(text, game="digimon", window=None, animated=False):
        path = tmp_path / "position.txt"
        path.write_text(f"game: {game}\n{text}".replace("; ", "\n"), encoding="utf-8")
        table = Driver(qtbot, window or open_window(game), animated=animated)
        table.screen.open_position(path)
        table.wait()
        return table

    return open_
