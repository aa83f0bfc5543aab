"""Builds the wheel from the sdist, installs it outside the checkout and uses it. Run with .venv's Python."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

OPEN_EVERY_SCREEN = """
import os, deckwright
from PySide6.QtWidgets import QApplication
from deckwright.engine.bundled import manual
from deckwright.games import load_games
from deckwright.services.workspace import Workspace
from deckwright.ui.app import create_window

assert deckwright.__file__.startswith(os.environ["PYTHONPATH"]), deckwright.__file__
assert "_data" in manual().parts and (manual() / "guide.md").exists()
app = QApplication([])
with Workspace(load_games()) as workspace:
    window = create_window(workspace)
    for game in workspace.games.values():
        window.show_game(game.id)
        for screen in window.entries(game):
            assert not window.show_screen(screen).grab().isNull()
    window.close()
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        site = folder / "site"
        # Without --sdist or --wheel, `build` makes the sdist and then the wheel from it.
        subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", folder, ROOT], check=True)
        (wheel,) = folder.glob("*.whl")
        install = ["install", "-q", "--disable-pip-version-check", "--no-deps", "--target", str(site), str(wheel)]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
        settings = {"PYTHONPATH": str(site), "DECKWRIGHT_HOME": str(folder / "home"), "QT_QPA_PLATFORM": "offscreen"}

        def run(*command: str) -> str:
            return subprocess.check_output(command, cwd=folder, env=os.environ | settings, text=True)

        command = str(next(site.glob("*/deckwright.exe"), site / "bin" / "deckwright"))
        decks = json.loads(run(command, "decks", "list", "--json"))
        for deck in {deck["game"]: deck for deck in decks}.values():
            result = json.loads(run(command, "simulate", deck["name"], "--games", "4", "--json"))
            assert deck["legal"] and result["games"] == 4, (deck, result)
        run(sys.executable, "-c", OPEN_EVERY_SCREEN)
        print(f"{wheel.name} works outside the checkout, with {len(decks)} example decks.")


if __name__ == "__main__":
    main()
