import multiprocessing
import subprocess
import sys
from dataclasses import replace

import pytest

from deckwright.engine.errors import CancelledError, DeckwrightError, InputError
from deckwright.engine.play import RandomBot
from deckwright.services.lab.intervals import Sums, rate
from deckwright.services.lab.runner import Runner
from deckwright.services.lab.simulation import simulate
from deckwright.services.lab.tally import DRAW, LOSS, UNFINISHED, WIN
from tests.services.lab.trials import bundled_pool, game_named, run_simulation, trial_of, with_play

GAMES = pytest.mark.parametrize("game_id", ["digimon", "diafight"])


@GAMES
def test_a_seed_gives_the_same_result_for_any_number_of_workers(game_id):
    game = game_named(game_id)
    deck, *others = game.decks.examples()[:3]
    trial = trial_of(game, [deck], others, games=24, seed=5)
    with Runner(1) as here, Runner(3) as workers:
        assert simulate(trial, here).tally == simulate(trial, workers).tally
        other_seed = replace(trial, settings=replace(trial.settings, seed=6))
        assert simulate(other_seed, workers).tally != simulate(trial, here).tally
    assert not multiprocessing.active_children()


@GAMES
def test_the_order_in_which_a_deck_was_written_changes_nothing(game_id):
    game = game_named(game_id)
    deck = game.decks.examples()[0]
    backwards = replace(deck, sections={name: dict(reversed(cards.items())) for name, cards in deck.sections.items()})
    assert run_simulation(game, deck, games=10).tally == run_simulation(game, backwards, games=10).tally


@GAMES
def test_replays_end_as_their_titles_say(game_id):
    game = game_named(game_id)
    deck, opponent = game.decks.examples()[:2]
    result = run_simulation(game, deck, [opponent], games=20)
    assert [title.partition(":")[0] for title in result.notable_games()] == ["Fastest", "Typical", "Worst"]
    for title, number in result.notable_games().items():
        replay = result.replay(number)
        state = game.play.start(replay.setup, bundled_pool(game))
        for action in replay.actions:
            state.apply(action)
        assert title.endswith(f"{'lost' if state.outcome.winner else 'won'} on turn {state.outcome.turn}")


@GAMES
def test_figures_add_up(game_id):
    game = game_named(game_id)
    result = run_simulation(game, game.decks.examples()[0], game.decks.examples()[1:3], games=20)
    tally = result.tally
    assert tally.count(WIN) + tally.count(LOSS) + tally.count(DRAW) == tally.games == 20
    assert [tally.count(None, opponent=place) for place in (0, 1)] == [10, 10]
    assert tally.count(None, first=True) == 10
    assert result.means_by_turn()
    for card in result.deck.copies():
        shares = [each.value for each in result.reached_by_turn(card, 60)]
        assert shares == sorted(shares)
        assert shares[-1] == result.first_arrival(card)[0].value


def test_early_results_arrive_and_cancel_ends_the_workers():
    game = game_named("diafight")
    early = []
    with Runner(1, background=True, cancelled=lambda: len(early) >= 2) as runner, pytest.raises(CancelledError):
        simulate(trial_of(game, game.decks.examples()[:1], games=10**8), runner, early.append)
    assert 0 < early[0].tally.games < early[1].tally.games
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_reported():
    game = game_named("diafight")
    with Runner(1, background=True) as runner, pytest.raises(DeckwrightError, match="worker stopped"):
        trial = trial_of(game, game.decks.examples()[:1], games=10**8)
        simulate(trial, runner, lambda _: [child.kill() for child in multiprocessing.active_children()])


def test_a_worker_needs_neither_qt_nor_sql():
    code = (
        "import sys, deckwright.__main__, deckwright.services.lab.worker, deckwright.games as games; "
        "games.load_games(); print(*{name.partition('.')[0] for name in sys.modules})"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "deckwright" in loaded
    assert not {"PySide6", "sqlalchemy", "sqlmodel", "sqlite3"} & set(loaded)


def test_games_that_a_fault_stops_are_counted_and_explained():
    class BrokenBot(RandomBot):
        def choose(self, state):
            if state.turn > 2:
                raise ZeroDivisionError("oops")
            return super().choose(state)

    game = with_play(game_named("diafight"), bot=lambda self, name, seed, options: BrokenBot(seed))
    result = run_simulation(game, game.decks.examples()[0], games=3)
    assert result.tally.count(UNFINISHED) == 3
    assert result.caveats() == ["A fault in Deckwright stopped 3 games, first game 1: ZeroDivisionError: oops"]
    assert result.replay(result.notable_games()["Unfinished"]).actions


def test_manual_cards_are_named_with_their_share_of_the_deck():
    deck = game_named("diafight").decks.examples()[0]
    number, copies = deck.copies().most_common(1)[0]
    game = with_play(game_named("diafight"), is_automatic=lambda self, card: card.number != number)
    result = run_simulation(game, deck, games=2)
    assert result.to_data()["manual_cards"] == [number]
    assert f"{copies / deck.size():.0%}" in result.caveats()[0]
    assert number in result.caveats()[0]


@pytest.mark.parametrize(
    ("settings", "extra", "says"),
    [({"games": 0}, {}, "between 1"), ({"bot": "clever"}, {}, 'no bot "clever"'), ({}, {"ZZ9-999": 1}, "ZZ9-999")],
)
def test_what_cannot_be_played_is_refused_before_any_game(settings, extra, says):
    game = game_named("digimon")
    deck = game.decks.examples()[0]
    with pytest.raises(InputError, match=says):
        trial_of(game, [replace(deck, sections={"main": {**deck.section("main"), **extra}})], **settings)


def test_intervals_match_worked_examples():
    half = rate(50, 100)
    assert (round(half.low, 4), round(half.high, 4)) == (0.4038, 0.5962)
    assert rate(0, 10).low == 0 < rate(0, 10).high
    sums = Sums()
    for value in (2, 4, 4, 4, 5, 5, 7, 9):
        sums.add(value)
    assert sums.mean().as_number() == "5.00 (3.52 to 6.48)"


def test_a_few_lucky_pairs_decide_nothing():
    sums = Sums()
    sums.add(0, 96)
    sums.add(1, 4)
    assert not sums.mean_difference().excludes_zero
    sums.add(1, 6)
    assert sums.mean_difference().excludes_zero
