"""Finds each card's tree: in memory, on disk, or by compiling the best wording that it has."""

from collections.abc import Iterable
from functools import lru_cache

from deckwright.games.digimon.card import NO_WORDING, DigimonCard
from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.cache import cache_in_use
from deckwright.games.digimon.effects.starters import starter_tree
from deckwright.games.digimon.effects.text.boxes import stated_facts


def prepare(cards: Iterable[DigimonCard]) -> None:
    """Compile and store the cards that the cache lacks. The whole list takes seconds: call it off the UI thread."""
    disk, compiled = cache_in_use(), {}
    for card in cards:
        if card.wording != NO_WORDING and (disk is None or card not in disk):
            compiled[card] = t.to_data(compile_card(card).abilities)
    if disk is not None and compiled:
        disk.add(compiled)


@lru_cache(maxsize=16384)
def compile_card(card: DigimonCard) -> t.CompiledCard:
    """What the card does. Any text gives a result: what is not understood is `Manual`."""
    if card.wording == NO_WORDING:
        starter = starter_tree(card.number)
        if starter or not any(card.second_wording or ()):
            return starter.tree if starter else t.CompiledCard()
    disk = cache_in_use()
    stored = disk.get(card) if disk else None
    return _compile(card) if stored is None else t.CompiledCard(t.from_data(stored))


def _compile(card: DigimonCard) -> t.CompiledCard:
    from deckwright.games.digimon.effects.compiler import compile_wording  # the grammar is slow to load

    if card.wording == NO_WORDING and card.second_wording:
        return compile_wording(card, card.second_wording)
    shown = compile_wording(card, card.wording)
    if shown.automatic:
        return shown
    facts = stated_facts(card, card.wording)
    if card.second_wording and stated_facts(card, card.second_wording) == facts:
        second = compile_wording(card, card.second_wording)
        if second.automatic:
            return second
    # Damage only ever removes facts. A new one means that the card has changed, and the old tree would be wrong.
    starter = starter_tree(card.number)
    return starter.tree if starter and facts <= starter.facts else shown
