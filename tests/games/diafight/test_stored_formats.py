"""Cards and games as version 1 stored them must go on opening. Add a file for a new version; never edit this one."""

import json
from pathlib import Path

from deckwright.engine.card import CardPool
from deckwright.engine.deck import Deck
from deckwright.engine.play import Action, Setup
from deckwright.games.diafight.game import GAME
from tests.games.diafight import made_up

STORED = json.loads(Path(__file__).with_name("stored_version_1.json").read_text(encoding="utf-8"))
POOL = CardPool(map(GAME.cards.from_data, STORED["cards"]))


def test_its_cards_read_whole():
    assert {*POOL, *POOL.accessories} < {*made_up.POOL, *made_up.POOL.accessories}


def test_its_position_opens_and_its_seed_and_actions_still_lead_there():
    deck = Deck.from_data(STORED["deck"])
    replay = GAME.play.start(Setup(deck=deck, opponent=deck, seed=STORED["seed"], people=(0,)), POOL)
    for action in STORED["actions"]:
        replay.apply(Action(*action))
    loaded = GAME.play.load(STORED["state"], POOL)
    assert loaded.table((0,)).phase == "Quiz"
    assert loaded.to_data() == replay.to_data()
