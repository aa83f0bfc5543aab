"""The basic and advanced deck compositions."""

from collections import Counter
from collections.abc import Iterator

from deckwright.engine.card import CardPool, natural_key
from deckwright.engine.deck import Deck
from deckwright.engine.deck_rules import DeckCheck, DeckRules, Evolution, Format, Group, Grouping, Meter, Problem
from deckwright.engine.text import counted
from deckwright.games.diafight.card import ADVANCEMENT, HERO, KINDS, MAIN, MODIFIER, MONSTER, SECONDARY, DiaFightCard
from deckwright.games.diafight.practice import practice_decks

BASIC, ADVANCED = "basic", "advanced"
Pool = CardPool[DiaFightCard]

_TOTALS = {BASIC: (20, 20), ADVANCED: (20, 30)}
_COUNTS = {
    BASIC: {MAIN: (5, 5), SECONDARY: (5, 5), MODIFIER: (10, 10), ADVANCEMENT: (0, 0)},
    ADVANCED: {MAIN: (5, 5), SECONDARY: (5, 5), MODIFIER: (10, 15), ADVANCEMENT: (0, 5)},
}
# For each role: its rule id, its meter, its heading, and what one such card is called.
_WORDS = {
    MAIN: ("main_units", "Main", "Main units", "main unit"),
    SECONDARY: ("secondary_units", "Secondary", "Secondary units", "level 1 secondary unit"),
    MODIFIER: ("buffs_and_debuffs", "Buffs", "Buffs and Debuffs", "Buff or Debuff"),
    ADVANCEMENT: ("advancements", "Advancements", "Advancements", "advancement"),
}


def known_cards(deck: Deck, pool: Pool) -> list[tuple[DiaFightCard, int]]:
    """Each card that the pool has, with its copies, in order of number."""
    copies = deck.copies()
    return [(card, copies[number]) for number in sorted(copies, key=natural_key) if (card := pool.get(number))]


def format_of(deck: Deck, pool: Pool) -> str:
    if deck.format:
        return deck.format
    advances = any(card.role == ADVANCEMENT for card, _ in known_cards(deck, pool))
    return ADVANCED if advances or deck.size() > _TOTALS[BASIC][1] else BASIC


def _by_role(deck: Deck, pool: Pool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for card, copies in known_cards(deck, pool):
        counts[card.role] += copies
    return counts


def _needs(format_id: str, least: int, most: int) -> str:
    amount = "none" if most == 0 else f"exactly {most}" if least == most else f"{least} to {most}"
    return f"{'an advanced' if format_id == ADVANCED else 'a basic'} deck has {amount}"


def _composition(check: DeckCheck[DiaFightCard]) -> Iterator[Problem]:
    size, (least, most) = check.deck.size(), _TOTALS[check.format]
    if not least <= size <= most:
        yield Problem("deck_size", f"{counted(size, 'card')}: {_needs(check.format, least, most)}.")
    counts = _by_role(check.deck, check.pool)
    unknown = size - counts.total()
    for role, (least, most) in _COUNTS[check.format].items():
        # Unknown cards may be the very ones that seem to be missing.
        if counts[role] > most or counts[role] + unknown < least:
            rule, _, _, name = _WORDS[role]
            have = counted(counts[role], name, "Buffs and Debuffs" if role == MODIFIER else "")
            numbers = tuple(card.number for card, _ in known_cards(check.deck, check.pool) if card.role == role)
            yield Problem(rule, f"{have}: {_needs(check.format, least, most)}.", numbers)


def _warnings(check: DeckCheck[DiaFightCard]) -> Iterator[Problem]:
    held = known_cards(check.deck, check.pool)
    sides = [[(card, copies) for card, copies in held if card.side == side] for side in (MONSTER, HERO)]
    if all(sides):
        fewer = [card for card, _ in min(sides, key=lambda cards: sum(copies for _, copies in cards))]
        message = f"The deck mixes the Hero and Monster sides. On the {fewer[0].side} side: "
        message += ", ".join(card.label for card in fewer) + "."
        yield Problem("mixed_sides", message, tuple(card.number for card in fewer), "warning")
    numbers = check.deck.copies()
    for card, _ in held:
        if card.role == ADVANCEMENT and card.advances_from not in numbers:
            message = f"{card.label} advances from {check.label(card.advances_from)}, which is not in the deck."
            yield Problem("missing_previous_level", message, (card.number,), "warning")


def _role_group(card: DiaFightCard) -> Group:
    return Group(list(_WORDS).index(card.role), _WORDS[card.role][2])


def _stat_group(card: DiaFightCard, value: int, title: str) -> Group:
    return Group(value, title) if card.hp else Group(1000, "Buffs")


class DiaFightDecks(DeckRules[DiaFightCard]):
    formats = (
        Format(BASIC, "Basic", "Exactly 20 cards: 5 main units, 5 secondary units and 10 Buffs and Debuffs."),
        Format(ADVANCED, "Advanced", "Up to 30 cards: a basic deck, 5 more Buffs and Debuffs, and 5 advancements."),
    )
    groupings: tuple[Grouping[DiaFightCard], ...] = (
        Grouping("role", "Role", _role_group),
        Grouping("hp", "HP", lambda card: _stat_group(card, card.hp, f"{card.hp} HP")),
        Grouping("attack", "Attack", lambda card: _stat_group(card, card.attack, f"{card.attack} attack")),
        Grouping("category", "Kind", lambda card: Group(KINDS.index(card.category), card.category)),
    )
    curve = "hp"
    unknown_card_hint = "Enter your own cards in the card editor, or import their file, to check this deck."

    def examples(self) -> list[Deck]:
        return list(practice_decks())

    def problems(self, check: DeckCheck[DiaFightCard]) -> list[Problem]:
        return [*_composition(check), *_warnings(check)]

    def infer_format(self, deck: Deck, pool: Pool) -> str:
        return format_of(deck, pool)

    def meters(self, deck: Deck, pool: Pool) -> list[Meter]:
        counts = _by_role(deck, pool)
        ranges = _COUNTS.get(format_of(deck, pool), _COUNTS[BASIC])
        return [
            Meter(_WORDS[role][1], counts[role], least, most)
            for role, (least, most) in ranges.items()
            if most or counts[role]
        ]

    def playset(self, card: DiaFightCard) -> int:
        # The game has no copy limit, so this is only a sensible number to own.
        return 3 if card.role == MODIFIER else 2

    def advice(self, deck: Deck, pool: Pool) -> list[Problem]:
        held, copies = known_cards(deck, pool), deck.copies()
        advice = []
        for card, count in held:
            base = pool.get(card.advances_from) if card.advances_from in copies else None
            if base is None:
                continue
            if not card.advances(base):
                message = f"{card.label} can never be played: {base.label} is not a level {card.level - 1} unit."
                advice.append(Problem("skipped_level", message, (card.number,), "warning"))
            elif count > copies[base.number]:
                message = f"{count} copies of {card.label}, but only {copies[base.number]} of {base.label} to advance."
                advice.append(Problem("spare_advancement", message, (card.number,), "warning"))
        return advice

    def evolutions(self, deck: Deck, pool: Pool) -> list[Evolution]:
        cards = [card for card, _ in known_cards(deck, pool)]
        return [
            Evolution(base.number, card.number, card.xp_cost) for card in cards for base in cards if card.advances(base)
        ]
