"""A quick share of `bench_abilities`."""

from deckwright.engine.card import CardPool
from deckwright.games import load_games
from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.play.rules import DigimonPlay
from tests.games.digimon.play.exercising import Exerciser
from tests.games.digimon.play.made_up import GAIN, digimon, rules_and_pool, timed


def test_every_ability_of_the_bundled_cards_fires():
    pool = CardPool(next(game for game in load_games() if game.id == "digimon").cards.bundled())
    exerciser = Exerciser(DigimonPlay(), pool)
    assert [(card.number, text) for card in pool for text in exerciser.never_fired(card, tries=300)] == []


def test_an_ability_that_cannot_fire_is_listed():
    never = timed(t.Timing.ON_PLAY, t.If(t.Compare(1, t.Op.MORE, 2), t.Draw(1)))
    rules, pool = rules_and_pool(digimon("X-4", never, timed(t.Timing.ON_PLAY, GAIN)))
    (text,) = Exerciser(rules, pool).never_fired(pool["X-4"], tries=10)
    assert "draw" in text
