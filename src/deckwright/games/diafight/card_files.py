"""Spreadsheets of cards and of Quiz cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from deckwright.engine.card import CardPool
from deckwright.engine.errors import InputError
from deckwright.engine.own_cards import OwnCardRules, SheetRow, free_number
from deckwright.engine.spreadsheet import Cell, Table, read_table
from deckwright.engine.text import fold
from deckwright.games.diafight.card import ADVANCEMENT, DiaFightCard, QuizCard
from deckwright.games.diafight.card_entry import (
    CARD_COLUMNS,
    OWN_QUIZ_SET,
    choices_text,
    link_fault,
    parse_card,
    parse_quiz,
    question_key,
    tidy_number,
)
from deckwright.games.diafight.deck_rules import Pool

MOST_ROWS = 10_000
QUIZ_COLUMNS = ("question", "answer", "xp", "choices")
_ALIASES = {
    "number": ("number", "card number", "no", "#", "id"),
    "name": ("name", "card name"),
    "kind": ("kind", "type", "category"),
    "level": ("level", "lv"),
    "hp": ("hp", "health", "hearts"),
    "attack": ("attack", "atk"),
    "stat": (),
    "amount": (),
    "advances_from": (),
    "xp_cost": (),
    "question": ("question", "statement"),
    "answer": (),
    "xp": (),
    "choices": ("choices", "options"),
}
_TOO_WIDE = "It has more cells than there are headings. Put text that has a comma in quotation marks."
Row = SheetRow[DiaFightCard]


class DiaFightOwnCards(OwnCardRules[DiaFightCard]):
    def read_sheet(self, data: bytes, pool: Pool, *, check_links: bool = True) -> list[Row]:
        table = read_table(data, _ALIASES)
        is_quiz = "kind" not in table.columns and not {"question", "answer"}.isdisjoint(table.columns)
        if missing := [key for key in (QUIZ_COLUMNS if is_quiz else CARD_COLUMNS)[:3] if key not in table.columns]:
            raise InputError(
                f"The file has no {' or '.join(missing)} column. A card file has the headings "
                f"{', '.join(CARD_COLUMNS)}. A Quiz file has {', '.join(QUIZ_COLUMNS)}."
            )
        if not table.rows:
            raise InputError("The file has headings but no cards.")
        if len(table.rows) > MOST_ROWS:
            raise InputError(f"The file has more than {MOST_ROWS:,} cards, the limit.")
        if is_quiz:
            return _without_clashes(list(_quiz_rows(table, pool)))
        return _linked(_without_clashes(list(_card_rows(table))), pool, check_links)

    def sheets(self, cards: Sequence[DiaFightCard]) -> dict[str, list[Sequence[Cell]]]:
        plain = [card_cells(card) for card in cards if not card.is_accessory]
        quiz = [
            (card.name, card.answer, card.xp, choices_text(card.choices))
            for card in cards
            if isinstance(card, QuizCard)
        ]
        tables: dict[str, list[Sequence[Cell]]] = {"cards": [CARD_COLUMNS, *plain], "quiz": [QUIZ_COLUMNS, *quiz]}
        return {name: rows for name, rows in tables.items() if len(rows) > 1}

    def renumbered(self, card: DiaFightCard, numbers: Mapping[str, str]) -> DiaFightCard:
        base = numbers.get(card.advances_from, card.advances_from)
        return replace(card, number=numbers.get(card.number, card.number), advances_from=base)

    def refers_to(self, card: DiaFightCard) -> tuple[str, ...]:
        return (card.advances_from,) if card.advances_from else ()


def card_cells(card: DiaFightCard) -> tuple[Cell, ...]:
    """In the order of `CARD_COLUMNS`."""
    unit = (card.level or None, card.hp or None, card.attack if card.hp else None)
    cost = card.xp_cost if card.role == ADVANCEMENT else None
    return (card.number, card.name, card.category, *unit, card.stat, card.amount or None, card.advances_from, cost)


def _typed_rows(table: Table) -> Iterator[tuple[int, dict[str, str], bool]]:
    """Each row's number, its cells by column, and whether it has more cells than there are headings."""
    for row in table.rows:
        typed = {key: table.raw(row, key) for key in table.columns}
        yield row.number, typed, bool("".join(row.cells[len(table.header.cells) :]).strip())


def _card_rows(table: Table) -> Iterator[Row]:
    for number, typed, too_wide in _typed_rows(table):
        typed.setdefault("xp_cost", typed.get("xp", ""))
        try:
            yield SheetRow(number, None, _TOO_WIDE) if too_wide else SheetRow(number, parse_card(typed))
        except InputError as error:
            yield SheetRow(number, None, str(error))


def _quiz_rows(table: Table, pool: Pool) -> Iterator[Row]:
    by_question = {question_key(card): card.number for card in pool.accessories}
    taken = {card.number for card in (*pool, *pool.accessories)}
    added = 0
    for number, typed, too_wide in _typed_rows(table):
        try:
            if too_wide:
                raise InputError(_TOO_WIDE)
            quiz = parse_quiz(typed, "")
        except InputError as error:
            yield SheetRow(number, None, str(error))
            continue
        if (question := question_key(quiz)) not in by_question:
            added += 1
            by_question[question] = free_number(OWN_QUIZ_SET, taken, added)
            taken.add(by_question[question])
        yield SheetRow(number, replace(quiz, number=by_question[question]))


def _without_clashes(rows: list[Row]) -> list[Row]:
    """A row that repeats another exactly is dropped. One that contradicts another is at fault."""
    first: dict[str, Row] = {}
    kept = []
    for row in rows:
        earlier = first.setdefault(row.card.number, row) if row.card else row
        if earlier is row:
            kept.append(row)
        elif row.card and row.card != earlier.card:
            what = "this question" if row.card.is_accessory else f"the number {row.card.number}"
            kept.append(SheetRow(row.number, None, f"Row {earlier.number} has {what} too, with other values."))
    return kept


def _linked(rows: list[Row], pool: Pool, check_links: bool) -> list[Row]:
    """Look up each `advances_from`, which may be a number or a name that only one card has."""
    in_file = CardPool(row.card for row in rows if row.card)
    everything = CardPool([*pool, *in_file])
    names: dict[tuple[str, int], list[str]] = {}
    for card in everything:
        names.setdefault((fold(card.name), card.level), []).append(card.number)
    # A faulty row may be the very card that seems to be missing. Saying so twice would only mislead.
    all_read = all(row.card for row in rows)
    linked = []
    for row in rows:
        if row.card and row.card.advances_from:
            written = row.card.advances_from
            base = everything.get(everything.normalise(tidy_number(written)))
            named = names.get((fold(written), row.card.level - 1), [])
            named = [number for number in named if number in in_file] or named
            if base is None and len(named) == 1:
                base = everything[named[0]]
            card = replace(row.card, advances_from=base.number if base else tidy_number(written))
            fault = link_fault(card, base) if check_links and (base or all_read) else ""
            row = SheetRow(row.number, None if fault else card, fault)
        linked.append(row)
    return linked
