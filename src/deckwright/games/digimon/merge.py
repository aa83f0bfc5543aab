"""Makes one card for each number from the lists that the user has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckwright.games.digimon import bundled
from deckwright.games.digimon.card import DigimonCard
from deckwright.games.digimon.sources import aegis, digimoncard_app


def merge_lists(lists: Mapping[str, Sequence[DigimonCard]]) -> list[DigimonCard]:
    """digimoncard.app's card wins, aegis fills its gaps, and either replaces a bundled card."""
    second_choice = {card.number: card for card in lists.get(aegis.SOURCE, ())}
    cards = {card.number: card for card in bundled.starter_cards()} | second_choice
    for card in lists.get(digimoncard_app.SOURCE, ()):
        other = second_choice.get(card.number)
        cards[card.number] = card if other is None else _filled(card, other)
    for reprint, original in bundled.twins().items():
        if reprint not in cards and original in cards:
            cards[reprint] = replace(cards[original], number=reprint, alternates=(), product="", restriction="")
    return list(cards.values())


def _filled(card: DigimonCard, other: DigimonCard) -> DigimonCard:
    return replace(
        card,
        second_wording=other.wording,
        digivolve_costs=card.digivolve_costs or other.digivolve_costs,
        other_names=card.other_names or other.other_names,
        rarity=card.rarity or other.rarity,
        option_colors=card.option_colors or other.option_colors,
        has_errata=card.has_errata or other.has_errata,
    )
