"""A bot that takes the action that looks best by rules of thumb, without playing anything out."""

from deckwright.engine.play import Action, State
from deckwright.games.digimon.bots.choices import score_answers
from deckwright.games.digimon.bots.turn_plan import keeps_hand, main_action, moves_out
from deckwright.games.digimon.play.state import DigimonState
from deckwright.games.digimon.play.terms import HATCH, KEEP, MOVE, PASS


class GreedyBot:
    """It keeps nothing between choices, so it plays the same after an undo or a reload."""

    def __init__(self, max_memory: int) -> None:
        self._max_memory = max_memory

    def choose(self, state: State) -> Action:
        assert isinstance(state, DigimonState)
        actions = state.legal_actions()
        first = actions[0]
        if len(actions) == 1 or first.kind == HATCH:
            return first
        if actions[-1].kind == PASS:
            return main_action(state, self._max_memory)
        if first.kind == MOVE:
            return actions[not moves_out(state, state.to_act)]
        if first.kind == KEEP:
            return actions[not keeps_hand(state, state.to_act)]
        scores = score_answers(state, actions, self._max_memory)
        return actions[scores.index(max(scores))]
