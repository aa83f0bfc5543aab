"""Tab follows the layout. Qt's own chain follows the order of creation, and skips all that a focus proxy jumps over."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QSplitter, QWidget


def move_focus(window: QWidget, forward: bool) -> bool:
    """For a window's `focusNextPrevChild`. Returns whether there was a widget to go to."""
    widgets, current = list(_in_order(window)), window.focusWidget()
    if not forward:
        widgets.reverse()
    after = widgets.index(current) + 1 if current in widgets else 0
    for widget in widgets[after:] + widgets[:after]:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
            window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # styles then draw the focus
            widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            return True
    return False


def _in_order(parent: QWidget) -> Iterator[QWidget]:
    if isinstance(parent, QSplitter):
        placed = [parent.widget(place) for place in range(parent.count())]
    else:
        placed = list(_laid_out(parent.layout()))
    children = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in dict.fromkeys([*placed, *children]):
        if child is not None and child.isVisible() and child.isEnabled() and not child.isWindow():
            yield child
            yield from _in_order(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget | None]:
    for place in range(layout.count()) if layout else ():
        if layout and (item := layout.itemAt(place)):
            yield item.widget()
            yield from _laid_out(item.layout())
