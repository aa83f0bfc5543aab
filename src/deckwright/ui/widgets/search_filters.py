"""The filters that have no chip, and the sort order, as a menu. Like chips, its items only rewrite the query."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from deckwright.engine.card import natural_key
from deckwright.engine.query import SearchIndex, chips_on, toggle_chip
from deckwright.engine.query.syntax import quote
from deckwright.engine.query.vocabulary import NAME, OWN, RARITY, SET
from deckwright.engine.search_schema import Chip, Key, NumberKey, SetKey
from deckwright.ui.widgets.basics import literal
from deckwright.ui.widgets.search_field import SearchField

_LONGEST_LIST = 24
_OWNING = (("Owned", "own>0"), ("Not owned", "own=0"), ("Owned, and in no built deck", "free>0"))


class FilterMenu(QMenu):
    def __init__(self, field: SearchField) -> None:
        super().__init__(field)
        self._field = field
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        index = self._field.warm_index()
        if not self.isEmpty():
            return
        schema = index.vocabulary.schema
        chipped = {chip.term.partition(":")[0] for chip in schema.chips}
        listed = [key for key in schema.keys if isinstance(key, NumberKey | SetKey) and chipped.isdisjoint(key.names)]
        self._add_group("Sort by", partial(_orders, schema.keys), only_one=True)
        self.addSeparator()
        rarity = [RARITY] if any(card.rarity for card in index.columns.cards) else []
        for key in (SET, *rarity, *listed):
            self._add_group(_capital(key.title), partial(self._values, key))
        self.addSeparator()
        self._add_group("My collection", lambda: _OWNING, only_one=True)
        flags = [(_capital(title), term) for term, title in index.vocabulary.flag_titles.items()]
        self._add_group("The card", lambda: flags)

    def _add_group(self, title: str, items: Callable[[], Sequence[tuple[str, str]]], *, only_one: bool = False) -> None:
        """`items` gives each one's title and term. It is asked when the submenu opens, since the cards may change."""
        menu = self.addMenu(literal(title))

        def fill() -> None:
            menu.clear()
            chips = tuple(Chip(title, words, term) for words, term in items())
            on = chips_on(self._field.text(), replace(self._index.vocabulary.schema, chips=chips))
            for family in menu.findChildren(QMenu):
                family.deleteLater()
            families = Counter(map(_family, chips)) if len(chips) > _LONGEST_LIST else Counter()
            submenus = {name: menu.addMenu(literal(name)) for name, size in families.items() if name and size > 1}
            for chip in chips:
                action = submenus.get(_family(chip), menu).addAction(literal(chip.title))
                action.setCheckable(True)
                action.setChecked(chip in on)
                toggled = [*(on - {chip} if only_one else ()), chip]
                action.triggered.connect(partial(self._toggle, chips, toggled))
            if not chips:
                menu.addAction("Nothing to choose yet").setEnabled(False)

        menu.aboutToShow.connect(fill)

    @property
    def _index(self) -> SearchIndex[Any]:
        return self._field.warm_index()

    def _values(self, key: Key[Any]) -> list[tuple[str, str]]:
        columns = self._index.columns
        if isinstance(key, NumberKey):
            values = [str(each) for each in sorted({each for card in columns.cards for each in key.numbers_of(card)})]
        elif isinstance(key, SetKey) and (key in (SET, RARITY) or columns.is_ready(key)):  # others may read card text
            values = sorted(filter(None, columns.spellings(key).values()), key=natural_key)
        else:
            values = []
        return [(value, f"{key.names[0]}:{quote(value)}") for value in values]

    def _toggle(self, group: tuple[Chip, ...], chips: Sequence[Chip], _checked: bool = False) -> None:
        text, schema = self._field.text(), replace(self._index.vocabulary.schema, chips=group)
        for chip in chips:
            text = toggle_chip(text, chip, schema)
        self._field.setText(f"{text} " if text else "")


def _orders(keys: Sequence[Key[Any]]) -> list[tuple[str, str]]:
    orders = [("Name", f"order:{NAME.names[-1]}")]
    for key in [key for key in keys if isinstance(key, NumberKey)][:3]:  # a game lists its main figures first
        title, name = _capital(key.title), key.names[0]
        orders += [(f"{title}, lowest first", f"order:{name}"), (f"{title}, highest first", f"order:-{name}")]
    return [*orders, ("Copies owned, most first", f"order:-{OWN.names[0]}")]


def _family(chip: Chip) -> str:
    """What numbered sets share: `AB` of `AB12`."""
    return chip.title.rstrip("0123456789")


def _capital(title: str) -> str:
    return title[:1].upper() + title[1:]
