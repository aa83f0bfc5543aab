"""Two decks on the same seeds, and a verdict in plain words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from deckwright.engine.card import CardPool, natural_key
from deckwright.engine.deck import Deck
from deckwright.engine.game import Game
from deckwright.engine.text import counted
from deckwright.services.lab.intervals import Estimate
from deckwright.services.lab.runner import Runner
from deckwright.services.lab.simulation import Simulation
from deckwright.services.lab.tally import Totals
from deckwright.services.lab.trial import Trial

WIN_RATE, WIN_TURN = "win_rate", "mean_win_turn"
Finding = Literal["first", "second", "within_noise", "withheld"]


@dataclass(frozen=True, slots=True)
class Difference:
    """The second deck's figure minus the first's."""

    id: str
    title: str
    estimate: Estimate

    @property
    def gain(self) -> float:
        """Positive where the second deck does better."""
        return self.estimate.value if self.id == WIN_RATE else -self.estimate.value

    def shown(self, value: float, sign: str = "+") -> str:
        return f"{value:{sign}.2f}" if self.id == WIN_TURN else f"{value * 100:{sign}.1f}"

    @property
    def unit(self) -> str:
        return "turns" if self.id == WIN_TURN else "points"

    def __str__(self) -> str:
        estimate = self.estimate
        return f"{self.shown(estimate.value)} {self.unit} ({self.shown(estimate.low)} to {self.shown(estimate.high)})"


@dataclass(frozen=True, slots=True)
class Comparison:
    trial: Trial
    totals: Totals
    place: int = 1  # which of the trial's decks is compared with its first

    @property
    def first(self) -> Simulation:
        return Simulation(self.trial, self.totals)

    @property
    def second(self) -> Simulation:
        return Simulation(self.trial, self.totals, self.place)

    @property
    def names(self) -> tuple[str, str]:
        first, second = self.first.deck.name, self.second.deck.name
        return (first, second) if first and second and first != second else ("The first deck", "The second deck")

    def changes(self) -> dict[str, int]:
        """The copies that the second deck has more, or fewer."""
        before, after = self.first.deck.copies(), self.second.deck.copies()
        numbers = sorted(before.keys() | after.keys(), key=natural_key)
        return {number: after[number] - before[number] for number in numbers if after[number] != before[number]}

    def manual_changes(self) -> list[str]:
        return [number for number in self.changes() if not self.trial.rules.is_automatic(self.trial.pool[number])]

    def differences(self) -> list[Difference]:
        pairs = self.totals.pairs[self.place]
        differences = [Difference(WIN_RATE, "Win rate", pairs.wins.mean_difference())]
        if pairs.win_turns.count:
            differences.append(Difference(WIN_TURN, "Winning turn, where both won", pairs.win_turns.mean_difference()))
        for title, sums in sorted(pairs.flags.items()):
            differences.append(Difference(title.lower(), f"{title} rate", sums.mean_difference()))
        return differences

    def deciding(self) -> Difference:
        """The win rate. Nearly every deck beats a goldfish, so there speed decides if the win rate does not."""
        wins, *others = self.differences()
        if self.trial.opponents or wins.estimate.excludes_zero:
            return wins
        return next((other for other in others if other.id == WIN_TURN), wins)

    def finding(self) -> Finding:
        if self.manual_changes():
            return "withheld"
        deciding = self.deciding()
        if not deciding.estimate.excludes_zero:
            return "within_noise"
        return "second" if deciding.gain > 0 else "first"

    def verdict(self) -> str:
        finding, deciding = self.finding(), self.deciding()
        if finding == "withheld":
            cards = ", ".join(self.trial.pool[number].label for number in self.manual_changes())
            return f"No verdict: the decks differ in cards with manual abilities, which the bot cannot value: {cards}."
        if not self.changes():
            return "No difference: the two decks have the same cards."
        games = counted(self.first.tally.games, "paired game")
        if finding == "within_noise":
            return (
                f"The difference is within noise. Over {games}, the {deciding.title.lower().partition(',')[0]} "
                f"changed by {deciding}. More games would narrow that."
            )
        estimate = deciding.estimate
        low, high = sorted((abs(estimate.low), abs(estimate.high)))
        size = f"{deciding.shown(abs(estimate.value), '')} {deciding.unit}"
        claim = f"it wins {size} sooner" if deciding.id == WIN_TURN else f"its win rate is {size} higher"
        interval = f"95% interval {deciding.shown(low, '')} to {deciding.shown(high, '')}"
        return f"{self.names[finding == 'second']} is better: {claim} over {games} ({interval})."

    def caveats(self) -> list[str]:
        notes = list(dict.fromkeys([*self.first.caveats(), *self.second.caveats()]))
        if not self.trial.opponents:
            notes.append("A goldfish never fights back, so removal and defence look worthless against it.")
        return notes

    def to_data(self) -> dict[str, Any]:
        """What `compare --json` prints."""
        return {
            "first": self.first.to_data(),
            "second": self.second.to_data(),
            "differences": {difference.id: difference.estimate.to_data() for difference in self.differences()},
            "verdict": self.finding(),
            "message": self.verdict(),
            "manual_differences": self.manual_changes(),
        }


def compare(trial: Trial, runner: Runner, report: Callable[[Comparison], None] | None = None) -> Comparison:
    """Compare a trial's two decks. `report` gets early results."""
    return Comparison(
        trial, runner.run(trial, None if report is None else lambda so_far: report(Comparison(trial, so_far)))
    )


def default_gauntlet(game: Game, deck: Deck, pool: CardPool[Any]) -> list[Deck]:
    """The game's example decks: those of the deck's format, if there are any."""

    def format_of(each: Deck) -> str:
        return each.format or game.decks.infer_format(each, pool)

    examples = [example for example in game.decks.examples() if all(number in pool for number in example.copies())]
    return [example for example in examples if format_of(example) == format_of(deck)] or examples
