"""Cards with round numbers, so that a test's arithmetic can be read off its position."""

from deckwright.engine.card import CardPool
from deckwright.engine.deck import MAIN, Deck
from deckwright.games.diafight.card import DiaFightCard, QuizCard
from deckwright.games.diafight.game import GAME


def _card(number, kind, **facts):
    return DiaFightCard(number=number, name=number.capitalize(), category=kind, **facts)


POOL = CardPool(
    [
        _card("HERO", "Hero", hp=5, attack=2),
        _card("WALL", "Hero", hp=9, attack=0),
        _card("OGRE", "Monster", hp=5, attack=2),
        _card("PAL", "DiaPal", level=1, hp=2, attack=1),
        _card("PAL2", "DiaPal", level=2, hp=4, attack=2, advances_from="PAL", xp_cost=2),
        _card("PAL3", "DiaPal", level=3, hp=6, attack=3, advances_from="PAL2", xp_cost=3),
        _card("LEAP", "DiaPal", level=3, hp=6, attack=3, advances_from="PAL", xp_cost=0),
        _card("FRAIL", "DiaPal", level=2, hp=1, attack=5, advances_from="PAL", xp_cost=0),
        _card("MINI", "DiaMini", level=1, hp=2, attack=1),
        _card("SWORD", "Buff", stat="attack", amount=1),
        _card("AXE", "Buff", stat="attack", amount=2),
        _card("SHIELD", "Buff", stat="defence", amount=1),
        _card("BLUNT", "Debuff", stat="attack", amount=1),
        _card("SLEEP", "Debuff", stat="attack", amount=2),
        _card("RUST", "Debuff", stat="defence", amount=1),
        QuizCard(number="Q1", name="Two and two?", answer="four", xp=2, choices=("three", "four")),
        QuizCard(number="Q2", name="Which colour is snow?", answer="White", xp=1),
    ]
)


def deck(format="", **counts):
    return Deck(game="diafight", format=format, sections={MAIN: counts})


def position(*lines, spare=True):
    """Turn 3, A to play. With `spare`, both decks hold enough that no game ends by accident."""
    decks = [f"{seat} deck: HERO HERO HERO HERO HERO HERO HERO HERO" for seat in "AB"] if spare else []
    return GAME.play.read_scenario("\n".join([*decks, *lines]), POOL)


def after(*lines, spare=True):
    """What `deckwright scenario` would print, with each seat at the top level."""
    report = GAME.play.report_position(position(*lines, spare=spare))
    return report | report["seats"]
