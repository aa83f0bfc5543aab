"""Digimon's `PlayRules`, and what a table or a bot sees of a game.

A piece's id is its card's. A stack goes by its top card, so its id changes when it digivolves.

Zones, for each seat: `hand`; the rows `battle` and `breeding`; the piles `deck`, `eggs`, `security` and `trash`; the
trays `revealed` and `resolving` (an Option in use, or a checked card). The one gauge is `memory`. A stack's stat is
"DP". Its badges are its keywords, "Manual" and "New" (played this turn).

Actions (`terms` has the names):

    keep, mulligan                  the opening hand
    hatch(card), move(card), skip   the breeding phase
    play(card), use(card), pass     the main phase, as are the next four
    digivolve(card, target, value)  `value` tells routes apart; DNA, Burst and App Fusion go on with a pick
    link(card, target)
    attack(card, target)            no target: the player
    activate(card, value)           a [Main] effect or, beside skip, a [Counter] effect
    block(card), skip
    resolve(card, value)            which waiting effect goes next
    pick(card), done                one at a time; the card may be under a stack or in a pile. `value` 1: unseen
    yes, no, mode(value)            `label` gives a mode's text
    concede(target=seat)            one of the tools (see `toolbox`), which are never listed

Log kinds, with their pieces: turn, mulligan, draw, pass, memory, end; hatch, play, use, block, effect, manual (the
card); digivolve (new top card, old); link (card, host); attack (attacker, target if any); check (card, attacker);
battle (both sides); delete, move, reveal, suspend (those that are public); tool.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from deckwright.engine.card import CardPool
from deckwright.engine.play import Bot, DrawRules, Option, PlayRules, Reading, Setup, State
from deckwright.games.digimon import effects
from deckwright.games.digimon.card import DigimonCard
from deckwright.games.digimon.effects.tree import CompiledCard
from deckwright.games.digimon.play import saving, scenario
from deckwright.games.digimon.play.ability import Face
from deckwright.games.digimon.play.dealing import deal_game
from deckwright.games.digimon.play.interpreter import lower_card
from deckwright.games.digimon.play.state import DigimonState
from deckwright.games.digimon.play.terms import HAND_SIZE, SECURITY_SIZE
from deckwright.games.digimon.play.toolbox import TOOLS


class DigimonPlay(PlayRules[DigimonCard]):
    draws = DrawRules(
        opening_hand=HAND_SIZE,
        per_turn=1,
        first_turn=(0, 1),
        set_aside=SECURITY_SIZE,
        set_aside_title="security",
        mulligan=True,
        not_counted="draws from digivolving and from effects",
    )
    options = (
        Option(
            "goldfish",
            "The goldfish",
            "pass",
            (("pass", "Passes (you get 3 memory)"), ("choke", "Chokes (you get 1 memory)")),
            goldfish_only=True,
        ),
        Option("max_memory", "Most memory that a bot hands over", 3, minimum=1, maximum=10),
    )
    tools = TOOLS

    def __init__(self, compile_card: Callable[[DigimonCard], CompiledCard] = effects.compile_card) -> None:
        self._compile = compile_card
        self._faces: dict[str, Face] = {}
        self._runs: dict[str, tuple[CompiledCard, bool]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._compile,)  # lowered cards are closures, which a worker builds anew

    def face(self, card: DigimonCard) -> Face:
        face = self._faces.get(card.number)
        if face is None or (face.card is not card and face.card != card):
            face = self._faces[card.number] = lower_card(card, self._compile(card))
        return face

    def start(self, setup: Setup, pool: CardPool[DigimonCard]) -> DigimonState:
        """A goldfish's security is blank, unless the setup gives it a deck."""
        return deal_game(DigimonState, setup, pool, self.face)

    def load(self, data: Mapping[str, Any], pool: CardPool[DigimonCard]) -> DigimonState:
        return saving.load(DigimonState, data, pool, self.face)

    def explain(self, card: DigimonCard) -> list[Reading]:
        """An ability that compiles but that the engine cannot run is manual too."""
        faults = dict(self.face(card).unsupported)
        return [
            Reading(reading.box, reading.text, False, f"the engine cannot run {faults[node]}")
            if node in faults
            else reading
            for node, reading in zip(effects.compile_card(card).abilities, effects.explain(card), strict=True)
        ]

    def is_automatic(self, card: DigimonCard) -> bool:
        compiled = self._compile(card)
        if not compiled.automatic:
            return False
        # Only the verdict is kept, so that a search of the whole list does not hold every card's programs.
        known = self._runs.get(card.number)
        if known is None or known[0] is not compiled:
            known = self._runs[card.number] = (compiled, not lower_card(card, compiled).unsupported)
        return known[1]

    def use_cache(self, folder: Path) -> None:
        effects.use_cache(folder)

    def prepare(self, cards: Iterable[DigimonCard]) -> None:
        effects.prepare(cards)

    def read_scenario(self, text: str, pool: CardPool[DigimonCard]) -> DigimonState:
        return scenario.read_scenario(text, pool, self.face)

    def write_scenario(self, state: State) -> str:
        assert isinstance(state, DigimonState)
        return scenario.write_scenario(state)

    def report_position(self, state: State) -> dict[str, Any]:
        assert isinstance(state, DigimonState)
        return scenario.report_position(state)

    def bot(self, name: str, seed: int, options: Mapping[str, int | str]) -> Bot:
        from deckwright.games.digimon.bots import make_bot  # the bots import this package

        return make_bot(name, seed, options)
