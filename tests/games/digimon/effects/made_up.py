"""Made-up cards and text for the compiler's tests."""

from deckwright.games.digimon import effects
from deckwright.games.digimon.card import DIGIMON, DigimonCard, Wording
from deckwright.games.digimon.effects import tree as t


def card(effect="", *, number="ZZ1-001", name="Testmon", category=DIGIMON, second=None, boxes=(), **facts):
    return DigimonCard(
        number=number,
        name=name,
        category=category,
        wording=Wording(effect=effect, **dict(boxes)),
        second_wording=second and Wording(effect=second),
        **{"colors": ("Red",), **facts},
    )


def abilities(effect="", **details):
    return effects.compile_card(card(effect, **details)).abilities


def english(effect="", **details):
    return " ".join(reading.text for reading in effects.explain(card(effect, **details)) if reading.automatic)


def check_gives_a_result(text):
    odd = card(text, boxes={"inherited": text[::2]})
    tree = effects.compile_card(odd)
    assert t.from_data(t.to_data(tree)) == tree
    assert len(effects.explain(odd)) == len(tree.abilities)
    assert all(type(node).__name__ in t.NODE_TYPES for node in t.walk(tree))
