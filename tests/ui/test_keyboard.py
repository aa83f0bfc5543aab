"""Everything on the Decks, Collection and Lab screens can be reached and worked without a mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit

KEY = Qt.Key


def key(which):
    QTest.keyClick(QApplication.focusWidget(), which)


@pytest.mark.parametrize(("screen_id", "page"), [("decks", ""), ("collection", "binder"), ("collection", "shopping")])
def test_tab_reaches_every_control(window, screen_id, page):
    screen = window.show_screen(screen_id)
    if page:
        screen.show_page(page).setFocus()
    stops = set()
    for _ in range(100):
        key(KEY.Key_Tab)
        stops.add(QApplication.focusWidget())
    controls = [each for kind in (QAbstractButton, QComboBox, QLineEdit) for each in window.findChildren(kind)]
    usable = [each for each in controls if each.isVisible() and each.isEnabled()]
    assert {each for each in usable if each.focusPolicy() & Qt.FocusPolicy.TabFocus} <= stops


def test_arrows_switch_between_segments(window):
    screen = window.show_screen("lab")
    screen.tabs.buttons["odds"].setFocus()
    key(KEY.Key_Right)
    assert screen.page.run_button.text() == "Simulate"
    key(KEY.Key_Left)
    assert screen.page.chance.isVisible()
