"""A position as plain data. Nothing here decides a rule.

Whatever clones share (tuples, sources, stacks that are gone) is replaced and never changed in place.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

from deckwright.engine.play import Action, LogLine, Outcome
from deckwright.engine.rng import Rng
from deckwright.engine.text import joined
from deckwright.games.digimon.effects.tree import Node
from deckwright.games.digimon.play.terms import BY_EFFECT, FIRST_STACK, GONE, NONE, SETUP_PHASE

if TYPE_CHECKING:
    from deckwright.games.digimon.play.ability import Ability, Face
    from deckwright.games.digimon.play.main_phase import Menu

Refs: TypeAlias = tuple[int, ...]
Step: TypeAlias = "Callable[[Position, Frame], None]"
Handler: TypeAlias = "Callable[[Position, Frame, Action], None]"


class Cause(NamedTuple):
    means: int = 0
    seat: int = NONE  # whose effect
    source: int = NONE  # the stack or card that has the effect


RULE = Cause()


class Event(NamedTuple):
    """Something that happened, or is about to."""

    hook: int
    subjects: Refs = ()
    others: Refs = ()  # the second party: a target, a host, the card digivolved into
    cause: Cause = RULE
    zone: int = NONE  # where the subjects came from or, when they leave the field, go to
    before: int = NONE  # the subject as it stood before it digivolved


class Question(NamedTuple):
    text: str
    about: Node | None = None
    options: tuple[str | Node, ...] = ()  # what each MODE action stands for, by its value
    effect: Node | None = None  # for bots: the effect that asks,
    among: Node | None = None  # and the query that it picks from


NO_EVENT = Event(0)
NO_SLOTS: dict[str, Any] = {}
NO_QUESTION = Question("")


class Source:
    """An ability together with the card that has it: all that its text can refer to."""

    __slots__ = ("ability", "card", "event", "seat", "slots", "stack", "targets")

    def __init__(
        self,
        ability: Ability,
        seat: int,
        card: int,
        stack: int = NONE,
        targets: Refs | None = None,
        event: Event = NO_EVENT,
        slots: dict[str, Any] = NO_SLOTS,
    ) -> None:
        self.ability = ability
        self.seat = seat
        self.card = card
        self.stack = stack
        self.targets = targets  # what a modifier applies to; None: whatever it reaches at the moment
        self.event = event
        self.slots = slots

    def cause(self, means: int = 0) -> Cause:
        return Cause(BY_EFFECT | means, self.seat, self.card if self.stack == NONE else self.stack)


class Trigger(Source):
    """A triggered ability that waits. It is lost if `anchor`, a card, leaves `zone`."""

    __slots__ = ("anchor", "zone")

    anchor: int
    zone: int


class Lasting(Source):
    """A modifier or a delayed effect, which outlives its source."""

    __slots__ = ("until",)

    until: int


class Frame(Source):
    """A procedure or effect in progress. Its slots hold only values that never change in place."""

    __slots__ = ("pc", "step")

    def __init__(
        self,
        step: Step,
        ability: Ability,
        seat: int,
        slots: dict[str, Any],
        card: int = NONE,
        stack: int = NONE,
        event: Event = NO_EVENT,
        pc: int = 0,
    ) -> None:
        self.step = step
        self.ability = ability
        self.seat = seat
        self.slots = slots
        self.card = card
        self.stack = stack
        self.event = event
        self.pc = pc
        self.targets = None


class Stack:
    """A Digimon, Tamer or Option on the field. Once gone, it keeps its last state for effects that refer to it."""

    __slots__ = (
        "abilities", "area", "cards", "dp", "entered", "face", "hooks", "id", "links", "outward", "placed", "seat",
        "suspended", "top", "went",
    )  # fmt: skip

    id: int
    seat: int
    area: int
    cards: Refs  # bottom first
    links: Refs
    suspended: bool
    entered: int  # the turn on which it was played, or 0 if it need not wait; once gone, the turn on which it left
    placed: bool  # an effect put it here, so it may be an Option
    went: int  # once gone, where its top card went
    # Derived from the above by `stacks.refresh`.
    top: int
    face: Face
    dp: int | None  # printed, with link DP
    abilities: tuple[Source, ...]
    hooks: int
    outward: int  # the hooks of those abilities that can concern anything but this stack

    def clone(self) -> Stack:
        new = Stack()
        new.id, new.seat, new.area = self.id, self.seat, self.area
        new.cards, new.links, new.suspended = self.cards, self.links, self.suspended
        new.entered, new.top, new.face = self.entered, self.top, self.face
        new.dp, new.abilities, new.hooks = self.dp, self.abilities, self.hooks
        new.placed, new.went, new.outward = self.placed, self.went, self.outward
        return new


class Player:
    __slots__ = (
        "arrivals", "battle", "breeding", "brick", "deck", "eggs", "hand", "handed", "redrew", "rng", "security",
        "trash", "zones",
    )  # fmt: skip

    def __init__(self, zones: list[list[int]], rng: Rng) -> None:
        self.zones = zones
        self.deck, self.hand, self.security, self.trash, self.eggs = zones[:5]
        self.rng = rng
        self.battle: list[Stack] = []
        self.breeding: list[Stack] = []
        # For the Lab.
        self.redrew = False
        self.brick = False
        self.arrivals: tuple[tuple[int, int], ...] = ()  # (card, turn)
        self.handed: Refs = ()

    def clone(self, stacks: dict[int, Stack]) -> Player:
        new = Player([zone[:] for zone in self.zones], self.rng.clone())
        new.battle = [stacks[stack.id] for stack in self.battle]
        new.breeding = [stacks[stack.id] for stack in self.breeding]
        new.redrew, new.brick, new.arrivals, new.handed = self.redrew, self.brick, self.arrivals, self.handed
        return new


class Match(NamedTuple):
    """What stays the same for a whole game."""

    names: tuple[str, str]
    first: int
    people: Refs = ()
    goldfish: bool = False
    choke: bool = False


class Position:
    __slots__ = (
        "actions", "attack_begun", "attack_cut", "attacker", "batches", "battling", "busy", "depth", "earlier", "faces",
        "flipped", "frames", "hooks", "index", "lasting", "lines", "match", "memory", "menu", "next_stack", "outcome",
        "outward", "owners", "pending", "phase", "players", "question", "recipient", "refused", "reserved", "result",
        "revealed", "roaming", "roaming_hooks", "stacks", "taken", "taken_over", "target", "then", "to_act", "turn",
        "turn_seat", "unstable", "untidy", "used", "was_down", "where",
    )  # fmt: skip

    def __init__(self, match: Match, players: tuple[Player, Player], keep_log: bool) -> None:
        self.match = match
        self.players = players
        self.faces: tuple[Face, ...] = ()  # by card id, as are the next two
        self.owners: Refs = ()
        self.where = bytearray()
        self.flipped: frozenset[int] = frozenset()  # face up in security, or face down on the field
        self.revealed: Mapping[int, int] = {}  # card: the one seat that is looking at it, or NONE for both
        self.reserved: Refs = ()  # cards being played or used, which no cost can take
        self.taken_over: frozenset[int] = frozenset()  # cards whose effects a person carries out
        self.stacks: dict[int, Stack] = {}
        self.next_stack = FIRST_STACK
        self.memory = 0  # positive on the turn player's side
        self.turn = 0
        self.turn_seat = match.first
        self.phase = SETUP_PHASE
        self.outcome: Outcome | None = None
        self.attacker = NONE
        self.target = NONE  # NONE during an attack: the player
        self.attack_begun = False  # its declaration's triggers have resolved
        self.attack_cut = False  # an effect ended it
        self.battling: Refs = ()
        self.earlier = 0  # flags for what each seat has done this turn
        self.taken: tuple[Action, ...] = ()  # in this main phase, for a bot to see that it is going round in circles
        self.lasting: tuple[Lasting, ...] = ()
        self.used: Mapping[tuple[str, int, int], int] = {}  # this turn, by (ability, card, stack)
        self.refused: Refs = ()  # cards that were declared and could not be paid for, until memory next moves
        self.frames: list[Frame] = []
        self.pending: tuple[Trigger, ...] = ()
        self.batches: tuple[tuple[Trigger, ...], ...] = ()
        self.result: Refs = ()  # what the procedure that just ended acted on
        self.busy = 0  # effects begun since the turn player last acted freely
        # The open choice. It is not saved, because the top frame can ask it again.
        self.to_act = match.first
        self.actions: Sequence[Action] | None = None
        self.then: Handler | None = None
        self.question = NO_QUESTION
        # Derived: the abilities that work off the field, every hook that may have a listener, and the listeners.
        self.roaming: tuple[Source, ...] = ()
        self.roaming_hooks = 0
        self.hooks = 0
        self.outward = 0  # without one of these hooks, a stack's own abilities are all that can change it
        self.index: dict[int, tuple[Sequence[Source], Sequence[Source]]] = {}
        self.menu: Menu | None = None
        self.unstable = False  # a rule check may find something to do
        self.untidy = False  # `hooks` or `stacks` may hold something that is no longer needed
        self.depth = 0
        self.recipient = NONE  # what the amount that is being worked out applies to
        self.was_down: Refs = ()  # while an event is matched: those of its cards that were face down until now
        self.lines: list[LogLine] | None = [] if keep_log else None

    def clone(self) -> Self:
        new = object.__new__(type(self))
        new.stacks = stacks = {key: each if each.area == GONE else each.clone() for key, each in self.stacks.items()}
        new.players = (self.players[0].clone(stacks), self.players[1].clone(stacks))
        new.frames = [
            Frame(f.step, f.ability, f.seat, f.slots.copy(), f.card, f.stack, f.event, f.pc) for f in self.frames
        ]
        new.where = self.where[:]
        new.lines = None if self.lines is None else self.lines[:]
        new.match, new.faces, new.owners = self.match, self.faces, self.owners
        new.flipped, new.revealed, new.reserved = self.flipped, self.revealed, self.reserved
        new.taken_over, new.next_stack, new.memory = self.taken_over, self.next_stack, self.memory
        new.turn, new.turn_seat, new.phase = self.turn, self.turn_seat, self.phase
        new.outcome, new.lasting, new.used = self.outcome, self.lasting, self.used
        new.attacker, new.target, new.attack_begun = self.attacker, self.target, self.attack_begun
        new.attack_cut, new.refused, new.pending = self.attack_cut, self.refused, self.pending
        new.battling, new.earlier, new.taken, new.menu = self.battling, self.earlier, self.taken, self.menu
        new.unstable, new.untidy, new.outward = self.unstable, self.untidy, self.outward
        new.batches, new.result, new.busy = self.batches, self.result, self.busy
        new.to_act, new.actions, new.then = self.to_act, self.actions, self.then
        new.question, new.roaming, new.roaming_hooks = self.question, self.roaming, self.roaming_hooks
        new.hooks, new.index, new.depth, new.recipient, new.was_down = self.hooks, self.index, 0, NONE, ()
        return new

    def run(self) -> None:
        """Carry on until a choice or the end of the game."""
        frames = self.frames
        while self.actions is None:
            frame = frames[-1]
            frame.step(self, frame)

    def ask(self, frame: Frame, seat: int, actions: Sequence[Action], then: Handler, question: Question) -> None:
        """Stop for a choice, or take it if it has one answer. The step that asks must be safe to run again."""
        if len(actions) == 1:
            then(self, frame, actions[0])
        else:
            self.to_act, self.actions, self.then, self.question = seat, actions, then, question

    def name(self, ref: int) -> str:
        """The printed name of a card, or of a stack's top card."""
        return (self.stacks[ref].face if ref >= FIRST_STACK else self.faces[ref]).card.name

    def names(self, refs: Sequence[int]) -> str:
        return joined([self.name(ref) for ref in refs])

    def piece(self, ref: int) -> int:
        """The id that actions and the table use: a stack goes by its top card."""
        return self.stacks[ref].top if ref >= FIRST_STACK else ref

    def seat_of(self, ref: int) -> int:
        return self.stacks[ref].seat if ref >= FIRST_STACK else self.owners[ref]

    def say(self, text: str, seat: int | None = None, kind: str = "", *pieces: int) -> None:
        """Callers on a hot path test `lines` first, so that no text is built when the log is off."""
        if self.lines is not None:
            self.lines.append(LogLine(text, seat, kind, pieces))

    def own_turn(self, seat: int) -> int:
        """How many turns this seat has begun."""
        return (self.turn + (seat == self.match.first)) // 2

    def finish(self, winner: int | None, reason: str) -> None:
        self.outcome = Outcome(winner, reason, self.own_turn(self.match.first if winner is None else winner))
        self.actions = ()
        verdict = "The game is a draw" if winner is None else f"{self.match.names[winner]} won"
        self.say(f"{verdict}: {reason}.", winner, "end")


STEPS: dict[str, Step] = {}


def step(function: Step) -> Step:
    """Register a resting point of a procedure. Saved games hold these names, so they must not change."""
    name = function.__name__.lstrip("_")
    assert name not in STEPS, name
    STEPS[name] = function
    return function
