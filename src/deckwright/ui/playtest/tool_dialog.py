"""Asks for the number and text that a manual tool takes."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from deckwright.engine.play import Action
from deckwright.engine.table import Tool
from deckwright.ui.widgets.basics import literal
from deckwright.ui.widgets.dialogs import Dialog

_LARGEST = 99_999


class ToolDialog(Dialog):
    def __init__(self, parent: QWidget, tool: Tool, action: Action, then: Callable[[Action], object]) -> None:
        super().__init__(parent, tool.title, "Apply")
        self.setMinimumWidth(340)
        self._tool, self._action = tool, action
        self.number = QSpinBox(minimum=-_LARGEST, maximum=_LARGEST, singleStep=tool.value_step)
        self.number.setValue(tool.value_default)
        self.choice, self.text = QComboBox(), QLineEdit(maxLength=200)
        for text, title in tool.text_choices:
            self.choice.addItem(title, text)
        fields = [(tool.value_title, self.number), (tool.text_title, self.choice if tool.text_choices else self.text)]
        form = QFormLayout()
        for title, field in fields:
            if title:
                field.setAccessibleName(title)
                form.addRow(literal(title), field)
        self.add(form)
        next(field for title, field in fields if title).setFocus()
        self.number.selectAll()
        self.accepted.connect(lambda: then(self._filled_in()))

    def _filled_in(self) -> Action:
        tool, action = self._tool, self._action
        if tool.text_title:
            action = action._replace(text=self.choice.currentData() if tool.text_choices else self.text.text().strip())
        return action._replace(value=self.number.value() if tool.value_title else 0)
