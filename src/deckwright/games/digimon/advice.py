"""A deck's digivolution lines, and the cards that are legal in it but unlikely to work."""

from collections.abc import Iterator, Sequence

from deckwright.engine.card import CardPool, natural_key
from deckwright.engine.deck import Deck
from deckwright.engine.deck_rules import Evolution, Problem
from deckwright.games.digimon.card import EGG, OPTION, DigimonCard
from deckwright.games.digimon.effects import compile_card, digivolve_cost, keywords_of, tree
from deckwright.games.digimon.effects.printed import special_digivolve_cost

Pool = CardPool[DigimonCard]
_ROOKIE = 3
_MOST_NAMED = 3


def evolutions(deck: Deck, pool: Pool) -> list[Evolution]:
    """By each card's printed requirements. Effects that digivolve a card some other way are left out."""
    cards = _known(deck, pool)
    permanents = [card for card in cards if card.category != OPTION]
    found = []
    for card in (card for card in cards if card.is_digimon):
        for base in (base for base in permanents if base is not card):
            cost = digivolve_cost(card, base)
            if cost is None:
                cost = special_digivolve_cost(card, base, permanents)
            if cost is not None:
                found.append(Evolution(base.number, card.number, cost))
    return found


def advice(deck: Deck, pool: Pool) -> list[Problem]:
    cards = _known(deck, pool)
    if len(cards) < len(deck.copies()):
        return []  # an unknown card may be just the one that seems to be missing
    lines = evolutions(deck, pool)
    return [*_without_base(cards, lines), *_without_color(cards), *_idle_eggs(cards, lines)]


def _without_base(cards: Sequence[DigimonCard], lines: Sequence[Evolution]) -> Iterator[Problem]:
    reached = {line.into for line in lines}
    # Without eggs, every level 3 is plainly meant to be played. So is a card that prints no way to digivolve.
    least_level = _ROOKIE if any(card.category == EGG for card in cards) else _ROOKIE + 1
    stranded = [
        card
        for card in cards
        if card.is_digimon and card.digivolve_costs and card.number not in reached
        if card.level is None or card.level >= least_level
    ]
    if stranded:
        yield _warning("no_base", f"Nothing in the deck digivolves into {_either(stranded)}.", stranded)


def _without_color(cards: Sequence[DigimonCard]) -> Iterator[Problem]:
    supplied = {color for card in cards if card.category != OPTION for color in card.colors}
    for card in (card for card in cards if card.is_option):
        lacking = [color for color in card.option_colors or card.colors if color not in supplied]
        if lacking and not _may_ignore_colors(card):
            message = f"{card.label} needs a {' and a '.join(lacking).lower()} Digimon or Tamer; the deck has none."
            yield _warning("option_color", message, [card])


def _may_ignore_colors(card: DigimonCard) -> bool:
    return tree.Keyword.USE_REQ in keywords_of(card) or any(
        isinstance(ability, tree.IgnoreColors)
        or (isinstance(ability, tree.Manual) and "color requirement" in ability.text.lower())
        for ability in compile_card(card).abilities
    )


def _idle_eggs(cards: Sequence[DigimonCard], lines: Sequence[Evolution]) -> Iterator[Problem]:
    bases = {line.base for line in lines}
    # The few Digi-Eggs without a level work from the breeding area and never digivolve.
    idle = [card for card in cards if card.category == EGG and card.level and card.number not in bases]
    if idle:
        yield _warning("idle_egg", f"No level 3 in the deck digivolves from {_either(idle)}.", idle)


def _known(deck: Deck, pool: Pool) -> list[DigimonCard]:
    return [card for number in sorted(deck.copies(), key=natural_key) if (card := pool.get(number))]


def _either(cards: Sequence[DigimonCard]) -> str:
    names = [card.label for card in cards]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def _warning(rule: str, message: str, cards: Sequence[DigimonCard]) -> Problem:
    return Problem(rule, message, tuple(card.number for card in cards), "warning")
