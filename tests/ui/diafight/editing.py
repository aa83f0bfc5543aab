"""Drives the card editor with real keys and clicks."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

_KEYS = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return, "↓": Qt.Key.Key_Down}


def type_keys(text):
    """Type into whatever has the focus. A tab moves on, a new line is Enter, and ↓ is the arrow key."""
    for key in text:
        QTest.keyClick(QApplication.focusWidget(), _KEYS.get(key, key))


def click_row(screen, number):
    (item,) = screen.cards.findItems(number, Qt.MatchFlag.MatchExactly)
    screen.cards.scrollToItem(item)
    QTest.mouseClick(screen.cards.viewport(), Qt.MouseButton.LeftButton, pos=screen.cards.visualItemRect(item).center())
