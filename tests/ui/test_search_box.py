from dataclasses import replace

import pytest
from PySide6.QtCore import Qt, QUrl

from deckwright.engine.card_rules import CardList
from deckwright.engine.deck import Deck
from deckwright.games.digimon.card import Wording
from deckwright.ui import theme
from deckwright.ui.context import Context
from deckwright.ui.widgets.search_box import SearchBox
from tests.ui.gestures import click


@pytest.fixture
def box(qapp, qtbot, workspace, digimon):
    theme.apply(qapp, "light")
    context = Context(workspace)
    widget = SearchBox(context, digimon)
    theme.dress(widget)
    qtbot.addWidget(widget)
    widget.resize(480, 90)
    with qtbot.waitActive(widget):
        widget.show()
        widget.activateWindow()
    widget.focus()
    yield widget
    context.close()


def numbers(box):
    return box.results.printings


def click_chip(box, title):
    chip = next(each for each in box.chips.buttons if each.chip.title == title)
    click(chip)
    return chip


def test_typing_searches_and_restates(qtbot, box):
    with qtbot.waitSignal(box.found):
        qtbot.keyClicks(box.field, "st1-7")
    assert numbers(box) == ["ST1-07"]
    assert box.status.text() == "1 card: number is ST1-07"


def test_a_mistake_is_marked_and_the_last_results_stay(qtbot, box):
    box.set_text("lv:2")
    before = numbers(box)
    qtbot.keyClicks(box.field, "x")
    assert numbers(box) == before
    assert (box.field.mistake.start, box.field.mistake.end) == (3, 5)
    assert "whole number" in box.status.text()
    qtbot.keyClick(box.field, Qt.Key.Key_Backspace)
    assert box.field.mistake is None


def test_chips_write_into_the_query_and_follow_it(qtbot, box):
    red = click_chip(box, "Red")
    click_chip(box, "Blue")
    click_chip(box, "Egg")
    assert box.text().strip() == "(c:red or c:blue) category:digi-egg"
    assert numbers(box) == ["ST1-01", "ST2-01"]
    box.set_text("color:blue")
    assert [each.chip.title for each in box.chips.buttons if each.isChecked()] == ["Blue"]
    assert not red.isChecked()


@pytest.mark.parametrize(("width", "lines"), [(480, 1), (260, 2)])
def test_chips_fit_their_column(qtbot, box, width, lines):
    box.resize(width, 120)
    qtbot.waitUntil(lambda: len({each.y() for each in box.chips.buttons}) >= lines)
    assert all(box.chips.rect().contains(each.geometry()) for each in box.chips.buttons)
    assert lines > 1 or box.chips.height() == box.chips.buttons[0].height()


def test_completion_by_keyboard(qtbot, box):
    qtbot.keyClicks(box.field, "colo")
    qtbot.keyClick(box.field.popup, Qt.Key.Key_Tab)
    assert box.text() == "color:"
    qtbot.keyClicks(box.field.popup, "b")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(box.field.popup, key)
    assert box.text() == "color:Blue "
    assert not box.field.popup.isVisible()
    with qtbot.waitSignal(box.submitted):
        qtbot.keyClick(box.field, Qt.Key.Key_Return)


def test_results_follow_the_collection_and_the_deck(box, workspace, digimon):
    box.set_text("own>0 or indeck>0")
    workspace.collection.set_owned(digimon, "ST3-02", 1)
    box.set_deck(Deck(game="digimon", sections={"main": {"ST4-03": 2}}))
    assert numbers(box) == ["ST3-02", "ST4-03"]


def test_an_example_in_the_help_can_be_tried(box):
    page = box.show_help().page
    assert "digivolve-level" in page.toPlainText()
    page.anchorClicked.emit(QUrl("8"))
    assert box.text() == "c<=red/blue"


def test_a_slow_query_on_a_long_list_is_answered_in_the_background(qtbot, box, workspace, digimon):
    greymon = replace(workspace.catalogue.pool(digimon)["ST1-07"], wording=Wording(effect="Hum."), source="aegis")
    workspace.catalogue.store(digimon, CardList("aegis", [replace(greymon, number=f"ZZ1-{n:03}") for n in range(400)]))
    workspace.catalogue.reload(digimon)
    assert len(numbers(box)) == 496
    box.set_text("from:st1-3 s:zz1")
    assert len(numbers(box)) == 496
    qtbot.waitUntil(lambda: len(numbers(box)) == 400)
