from datetime import date

import pytest

from deckwright.api import Deck, Deckwright, DeckwrightError


def test_the_public_interface(tmp_path):
    (tmp_path / "deck.txt").write_text("5 Agumon ST1-03")
    with Deckwright(home=tmp_path / "home") as app:
        assert app.validate(app.deck("ST1 Gaia Red"), day=date(2026, 1, 1)).legal
        deck = app.deck(tmp_path / "deck.txt", game="digimon")
        assert deck.sections == {"main": {"ST1-03": 5}}
        verdict = app.validate(Deck(game="digimon", name="Mine", format="standard", sections=deck.sections))
        assert [(each.rule, each.severity, each.cards) for each in verdict.problems] == [
            ("main_size", "error", ()),
            ("copies", "error", ("ST1-03",)),
        ]
        assert [(card.number, card.name, card.category) for card in app.search("st1-7")] == [
            ("ST1-07", "Greymon", "Digimon")
        ]
        with pytest.raises(DeckwrightError):
            app.deck("no such deck")
