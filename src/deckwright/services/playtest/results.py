"""How each deck has fared at the table."""

from dataclasses import dataclass
from statistics import fmean

from sqlmodel import col, select

from deckwright.engine.play import GOLDFISH
from deckwright.engine.text import counted
from deckwright.services.changes import Change, Topic
from deckwright.services.history import ReplaceRows
from deckwright.services.playtest.match import Match
from deckwright.services.playtest.starting import opponent_title
from deckwright.services.workspace import Workspace
from deckwright.storage.library import timestamp
from deckwright.storage.tables import GameResultRow

WIN, LOSS, DRAW = "win", "loss", "draw"


@dataclass(frozen=True, slots=True)
class Result:
    opponent: str
    result: str
    turn: int
    mulligan: bool
    played: str


@dataclass(frozen=True, slots=True)
class Record:
    games: tuple[Result, ...]  # newest first

    def count(self, result: str) -> int:
        return sum(game.result == result for game in self.games)

    @property
    def mulligans(self) -> int:
        return sum(game.mulligan for game in self.games)

    @property
    def winning_turn(self) -> float | None:
        turns = [game.turn for game in self.games if game.result == WIN]
        return fmean(turns) if turns else None

    @property
    def summary(self) -> str:
        parts = [f"{counted(self.count(WIN), 'win')} in {counted(len(self.games), 'game')}"]
        if self.winning_turn is not None:
            parts.append(f"average winning turn {self.winning_turn:.1f}")
        return " · ".join([*parts, counted(self.mulligans, "mulligan")])


def record_of(workspace: Workspace, deck_id: str) -> Record:
    query = select(GameResultRow).where(GameResultRow.deck_id == deck_id).order_by(col(GameResultRow.played).desc())
    with workspace.library.reading() as session:
        return Record(tuple(Result(r.opponent, r.result, r.turn, r.mulligan, r.played) for r in session.exec(query)))


def record_result(workspace: Workspace, match: Match) -> None:
    """Store how the match ended. It counts once: playing on from before the end withdraws or replaces its result."""
    plan, last = match.plan, match.states[-1]
    if plan.setup is None or workspace.decks.get(plan.deck_id) is None:
        return
    rows = []
    if outcome := last.outcome:
        rival, other = opponent_title(plan.opponent), plan.setup.opponent
        rows.append(
            {
                "id": match.id,
                "deck_id": plan.deck_id,
                "opponent": f"{other.name} ({rival.lower()})" if other and plan.opponent != GOLDFISH else rival,
                "result": {0: WIN, 1: LOSS, None: DRAW}[outcome.winner],
                "turn": outcome.turn,
                "mulligan": last.metrics(0).flags.get("Mulligan", False),
                "played": timestamp(),
            }
        )
    change = Change(Topic.PLAYTESTS, match.game.id, (plan.deck_id,))
    workspace.history.run_untracked(ReplaceRows("game_result", {"id": match.id}, rows, change))


def clear_record(workspace: Workspace, deck_id: str) -> None:
    if stored := workspace.decks.get(deck_id):
        change = Change(Topic.PLAYTESTS, stored.deck.game, (deck_id,))
        command = ReplaceRows("game_result", {"deck_id": deck_id}, [], change)
        workspace.history.run(f"clear the results of {stored.deck.name}", command)
