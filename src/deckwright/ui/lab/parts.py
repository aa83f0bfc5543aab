"""The pieces that the Lab's pages are laid out from."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QScrollArea, QSizePolicy, QSpinBox, QWidget

from deckwright.services.lab.intervals import Estimate
from deckwright.ui.widgets.basics import ElidedLabel, Item, column, label, panel, row, set_tone
from deckwright.ui.widgets.charts import Bar

SIDEBAR_WIDTH = 316
GAP = 10
_CONTROL_WIDTH = 150


def section(title: str, *content: Item, note: str = "", aside: Item = None) -> QFrame:
    """A titled panel. `aside` stands at the right of the title."""
    heading = ElidedLabel(title, "heading")
    top = row(heading, *([aside] if aside else []), grow=heading)
    notes = [label(note, "muted", wrap=True)] if note else []
    head = column(top, *notes, spacing=0)
    heading.setMinimumHeight(28)  # as tall as a control beside it, so that neighbouring panels line up
    body = column(*content, spacing=10)
    return panel(column(head, body, margin=12, spacing=8, grow=body))


def caption(text: str) -> QLabel:
    """Heads a group of settings."""
    widget = label(text, "caption")
    widget.setContentsMargins(0, 6, 0, 0)
    widget.setIndent(0)
    return widget


def scrolling(layout: QLayout, name: str) -> QScrollArea:
    content, area = QWidget(), QScrollArea()
    content.setLayout(layout)
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setAccessibleName(name)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def side_by_side(*widgets: QWidget) -> QLayout:
    """Columns of equal width, whatever they hold."""
    layout = row(spacing=GAP)
    for widget in widgets:
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
        layout.addWidget(widget, 1)
    return layout


def number_box(name: str, minimum: int, maximum: int, value: int) -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setRange(minimum, maximum)
    box.setValue(value)
    return box


def form_row(title: str, control: QWidget) -> QWidget:
    """The title stands beside the control, or above one that needs the whole width."""
    name, line = label(title, wrap=True), QWidget()
    name.setBuddy(control)
    if control.sizeHint().width() > _CONTROL_WIDTH + 10:
        control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        line.setLayout(column(name, control, spacing=3))
    else:
        control.setFixedWidth(_CONTROL_WIDTH)
        line.setLayout(row(name, control, grow=name))
    return line


def rate_bar(title: str, estimate: Estimate) -> Bar:
    return Bar(title, estimate.value, f"{estimate.value:.0%}", interval=(estimate.low, estimate.high))


def percent_range(estimate: Estimate) -> str:
    return f"{estimate.low:.1%} to {estimate.high:.1%}"


class Tile(QFrame):
    """A headline figure, with its interval beneath."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.value, self.detail = (
            ElidedLabel(role="caption"),
            label(role="figure"),
            ElidedLabel(role="muted"),
        )
        self.setProperty("role", "panel")
        self.setLayout(column(self.title, self.value, self.detail, margin=12, spacing=1))


class Tiles(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self._row = row(spacing=GAP)
        self.setLayout(self._row)

    def show_figures(self, figures: Sequence[tuple[str, str, str]]) -> None:
        """Each is (title, value, detail)."""
        while len(self.tiles) < len(figures):
            self.tiles.append(Tile())
            self._row.addWidget(self.tiles[-1], 1)
        for place, tile in enumerate(self.tiles):
            tile.setVisible(place < len(figures))
        for tile, texts in zip(self.tiles, figures, strict=False):
            for part, text in zip((tile.title, tile.value, tile.detail), texts, strict=True):
                part.setText(text)


class Notice(QFrame):
    """A tinted box for a verdict or a caveat. With nothing to say it hides."""

    def __init__(self, *actions: QWidget) -> None:
        super().__init__()
        self.headline, self.text = label(role="heading", wrap=True), label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setProperty("role", "notice")
        words = column(self.headline, self.text, spacing=3)
        self.setLayout(row(words, *actions, margin=12, spacing=16, grow=words))
        self.hide()

    def say(self, text: str, tone: str = "", headline: str = "") -> None:
        self.headline.setText(headline)
        self.headline.setVisible(bool(headline))
        self.text.setText(text)
        set_tone(self, tone)
        self.setVisible(bool(text))
