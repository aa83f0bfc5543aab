"""A scenario to play and question, through the same text and report that `deckwright scenario` uses."""

import pytest

from deckwright.engine.errors import InputError
from deckwright.games.digimon.play.rules import DigimonPlay
from deckwright.games.digimon.play.scenario import make_move
from tests.games.digimon.play.invariants import check_position, check_table, saved_and_loaded
from tests.shared_data import real_pool

REAL_RULES = DigimonPlay()


class Arena:
    """`Arena(memory=1, A_hand="AB1-002 x2")` takes a scenario's keys, with `_` for the space."""

    def __init__(self, rules=REAL_RULES, pool=None, **keys):
        self.rules, self.pool = rules, pool or real_pool()
        text = "\n".join(f"{key.replace('_', ' ')}: {value}" for key, value in {"game": "digimon", **keys}.items())
        self.state = rules.read_scenario(text, self.pool)

    def do(self, *moves):
        """Each move is made on a game that was just saved and loaded, so every test covers that too."""
        for move in moves:
            self.state = saved_and_loaded(self.rules, self.state, self.pool)
            try:
                make_move(self.state, move)
            except InputError as error:
                pytest.fail(f"{error}\nOpen: {self.report['question']} {self.moves}\n" + "\n".join(self.log))
            check_position(self.state)
            check_table(self.state)
        return self

    def refusal(self, move):
        """The reason that the move is refused. It must change nothing."""
        before = self.state.to_data()
        with pytest.raises(InputError, match="is refused") as raised:
            make_move(self.state, move)
        assert self.state.to_data() == before
        return str(raised.value)

    @property
    def report(self):
        return self.rules.report_position(self.state)

    @property
    def moves(self):
        return [choice["move"] for choice in self.report["choices"]]

    @property
    def log(self):
        return self.report["log"]

    @property
    def memory(self):
        """Positive on A's side."""
        return self.report["memory"] * (1 if self.player == "A" else -1)

    @property
    def player(self):
        return self.report["player"]

    @property
    def winner(self):
        return self.report["outcome"] and self.report["outcome"]["winner"]

    @property
    def idle(self):
        return "pass" in self.moves

    def zone(self, seat, name):
        """Card numbers, top first. A stack is its numbers joined by `/`."""
        items = self.report["seats"][seat][name]
        return [each if isinstance(each, str) else "/".join([each["number"], *each["under"]]) for each in items]

    def field(self, seat):
        return self.zone(seat, "battle")

    def count(self, seat, name):
        return len(self.zone(seat, name))

    def stack(self, number, seat="AB"):
        """The report of the first stack with this top card."""
        seats = self.report["seats"]
        return next(
            each for one in seat for each in seats[one]["battle"] + seats[one]["breeding"] if each["number"] == number
        )

    def dp(self, number, seat="AB"):
        return self.stack(number, seat)["dp"]

    def suspended(self, number, seat="AB"):
        return self.stack(number, seat)["suspended"]

    def keywords(self, number, seat="AB"):
        return self.stack(number, seat)["keywords"]

    def logged(self, *fragments):
        """Whether the log has lines with these fragments, in this order."""
        lines = iter(self.log)
        return all(any(fragment in line for line in lines) for fragment in fragments)
