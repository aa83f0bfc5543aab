"""A bot that scores each action by rules of thumb, without looking ahead."""

from deckwright.engine.play import NO_PIECE, Action, State
from deckwright.games.digimon.play import terms
from deckwright.games.digimon.play.stacks import topped_by
from deckwright.games.digimon.play.standing import dp_of
from deckwright.games.digimon.play.state import DigimonState
from deckwright.games.digimon.play.wording import cost_quoted

_FIXED = {terms.HATCH: 1, terms.YES: 1, terms.PICK: 1, terms.ACTIVATE: 30, terms.LINK: 1}


class GreedyBot:
    def __init__(self, max_memory: int) -> None:
        self._max_memory = max_memory

    def choose(self, state: State) -> Action:
        assert isinstance(state, DigimonState)
        return max(state.legal_actions(), key=lambda action: self._score(state, action))

    def _score(self, s: DigimonState, action: Action) -> float:
        kind, player = action.kind, s.players[s.to_act]
        if kind == terms.MULLIGAN:
            return -1 if any(s.faces[card].level == 3 for card in player.hand) else 1
        if kind == terms.MOVE:
            level = player.breeding[0].face.level or 0
            can_grow = any(s.faces[card].level == level + 1 for card in player.hand)
            return 1 if level >= 5 or not can_grow else -1
        if kind == terms.ATTACK:
            return self._attack_score(s, action)
        if kind == terms.BLOCK:
            wins = (dp_of(s, topped_by(s, action.card)) or 0) > (dp_of(s, s.stacks[s.attacker]) or 0)
            return 1 if wins or len(player.security) <= 1 else -1
        cost = cost_quoted(s, action)
        if cost is None:
            return _FIXED.get(kind, 0)
        if cost - s.memory > self._max_memory:
            return -cost
        worth = 20 + (s.faces[action.card].level or 0) if kind == terms.DIGIVOLVE else 12 if kind == terms.PLAY else 11
        return worth - cost + (40 if cost <= s.memory and kind == terms.DIGIVOLVE else 0)

    def _attack_score(self, s: DigimonState, action: Action) -> float:
        if action.target == NO_PIECE:
            return 35 if s.players[1 - s.to_act].security else 1000
        mine, theirs = (dp_of(s, topped_by(s, piece)) or 0 for piece in (action.card, action.target))
        return 36 if mine > theirs else -1
