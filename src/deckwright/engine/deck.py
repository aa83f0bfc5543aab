"""A deck as a value. Every edit gives a new deck, which makes undo and versions simple."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from deckwright.engine.card import card_number

MAIN = "main"


@dataclass(frozen=True, slots=True, kw_only=True)
class Deck:
    """Counts are by printing id and always positive. An id that the card pool lacks is kept as it is."""

    game: str
    name: str = ""
    format: str = ""  # empty: the game infers it from the cards
    sections: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    maybe: Mapping[str, int] = field(default_factory=dict)  # under consideration; no rule looks at these
    notes: str = ""
    tags: tuple[str, ...] = ()
    card_tags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by card number
    cover: str = ""  # a printing id

    def __post_init__(self) -> None:
        # Without empty sections, two decks with the same cards compare equal.
        object.__setattr__(self, "sections", {name: cards for name, cards in self.sections.items() if cards})

    def section(self, section: str) -> Mapping[str, int]:
        return self.sections.get(section, {})

    def entries(self) -> Iterator[tuple[str, str, int]]:
        """Each (section, printing id, count)."""
        for section, cards in self.sections.items():
            for printing, count in cards.items():
                yield section, printing, count

    def size(self, section: str | None = None) -> int:
        return sum(count for where, _, count in self.entries() if section in (None, where))

    def copies(self, section: str | None = None) -> Counter[str]:
        """Copies by card number, all printings together, in one section or the whole deck."""
        copies: Counter[str] = Counter()
        for cards in self.sections.values() if section is None else (self.section(section),):
            for printing, count in cards.items():
                number = card_number(printing)
                copies[number] = copies.get(number, 0) + count  # twice as quick as +=, and this runs often
        return copies

    def pile(self, section: str, like: "Deck | None" = None) -> list[str]:
        """A card number for each copy, in an order that does not depend on how the list was written.

        Cards shared with `like` lie where they do in its pile, so one shuffle deals both decks nearly the same game.
        """
        copies = self.copies(section)
        if like is None:
            return sorted(copies.elements())
        added = sorted((copies - like.copies(section)).elements())
        pile = []
        for number in like.pile(section):
            if copies[number]:
                copies[number] -= 1
                pile.append(number)
            elif added:
                pile.append(added.pop())
        return pile + added

    def with_count(self, section: str, printing: str, count: int) -> Self:
        return replace(self, sections={**self.sections, section: _with_count(self.section(section), printing, count)})

    def with_added(self, section: str, printing: str, count: int = 1) -> Self:
        """Add copies, or remove them with a negative count."""
        return self.with_count(section, printing, self.section(section).get(printing, 0) + count)

    def with_maybe(self, printing: str, count: int) -> Self:
        return replace(self, maybe=_with_count(self.maybe, printing, count))

    def to_data(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "name": self.name,
            "format": self.format,
            "sections": {section: dict(cards) for section, cards in self.sections.items()},
            "maybe": dict(self.maybe),
            "notes": self.notes,
            "tags": list(self.tags),
            "card_tags": {number: list(tags) for number, tags in self.card_tags.items()},
            "cover": self.cover,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """The reverse of `to_data`. It trusts its input: a reader of users' files checks that first."""
        return cls(
            game=data["game"],
            name=data.get("name", ""),
            format=data.get("format", ""),
            sections={section: dict(cards) for section, cards in data.get("sections", {}).items()},
            maybe=dict(data.get("maybe", {})),
            notes=data.get("notes", ""),
            tags=tuple(data.get("tags", ())),
            card_tags={number: tuple(tags) for number, tags in data.get("card_tags", {}).items()},
            cover=data.get("cover", ""),
        )


def _with_count(cards: Mapping[str, int], printing: str, count: int) -> dict[str, int]:
    changed = {**cards, printing: count}
    if count <= 0:
        del changed[printing]
    return changed
