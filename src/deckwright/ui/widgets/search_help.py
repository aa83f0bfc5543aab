"""The search language's help, with examples that can be clicked."""

from html import escape

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from deckwright.engine.game import Game
from deckwright.engine.query import help_sections
from deckwright.ui import theme
from deckwright.ui.widgets.basics import STRETCH, button, column, label, panel, row


class SearchHelp(QDialog):
    """Not modal, so that it can stay open beside the search."""

    example_chosen = Signal(str)

    def __init__(self, parent: QWidget, game: Game) -> None:
        super().__init__(parent)
        self._examples: list[str] = []
        self.page = QTextBrowser()
        self.page.setAccessibleName("Search help")
        self.page.setOpenLinks(False)
        self.page.setHtml(self._html(game))
        self.page.anchorClicked.connect(self._choose)
        self.setWindowTitle(f"Searching {game.title} cards")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        footer = row(label("Click an example to try it.", "muted"), STRETCH, button("Close", self.close))
        self.setLayout(column(panel(column(self.page, margin=10)), footer, margin=12))
        self.resize(720, 600)

    def _html(self, game: Game) -> str:
        rows: list[str] = []
        for title, entries in help_sections(game.search).items():
            rows.append(f'<tr><td colspan="3" style="padding-top: {12 if rows else 0}px"><h3>{title}</h3></td></tr>')
            for entry in entries:
                link = f'<a href="{len(self._examples)}" style="text-decoration: none">{escape(entry.example)}</a>'
                self._examples.append(entry.example)
                rows.append(
                    f"<tr><td><b>{escape(entry.syntax)}</b></td>"
                    f'<td colspan="{1 if entry.example else 2}" style="color: {theme.colors().muted}">'
                    f"{escape(entry.meaning)}</td>{f'<td>{link}</td>' if entry.example else ''}</tr>"
                )
        return f'<table width="100%" cellpadding="3">{"".join(rows)}</table>'

    def _choose(self, link: QUrl) -> None:
        self.example_chosen.emit(self._examples[int(link.toString())])
