"""Towers, a tiny third game. It shows what a game must supply, and that nothing shared needs to know it by name.

On your turn, build with a block from your hand, throw one to knock off a smaller enemy block, or rest. Then draw.
The first tower of height 12 wins. After 30 turns it is a draw.
"""

from copy import deepcopy
from dataclasses import asdict, dataclass, field, replace

from deckwright.engine.card import Card
from deckwright.engine.card_rules import CardRules, Field, TextBox
from deckwright.engine.deck import MAIN, Deck
from deckwright.engine.deck_rules import DeckRules, Format, Group, Grouping, Meter, Problem
from deckwright.engine.errors import IllegalActionError, InputError
from deckwright.engine.game import Game
from deckwright.engine.play import GOLDFISH, Action, DrawRules, LogLine, Metrics, Outcome, PlayRules, RandomBot
from deckwright.engine.rng import Rng
from deckwright.engine.search_schema import Chip, NumberKey, SearchSchema
from deckwright.engine.table import ActionLabel, Gauge, Piece, Table, Tool, Zone

DECK_SIZE, HAND, GOAL, LAST_TURN = 12, 3, 12, 30
REST = Action("rest")
ZONES = {"hand": "hand", "tower": "row", "deck": "pile", "rubble": "pile"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Block(Card):
    size: int


BLOCKS = [
    Block(number=f"TW-{size:02}", name=name, category="Block", size=size)
    for size, name in enumerate(("Pebble", "Brick", "Beam", "Pillar"), 1)
]
DECK = Deck(game="towers", name="Builder's Yard", sections={MAIN: {block.number: 3 for block in BLOCKS}})


class Cards(CardRules):
    fields = (Field("size", "Size", lambda card: card.size),)

    def bundled(self):
        return list(BLOCKS)

    def to_data(self, card):
        return {"number": card.number, "name": card.name, "size": card.size}

    def from_data(self, data):
        return Block(category="Block", **data)

    def texts(self, card):
        return [TextBox("Effect", f"Adds {card.size} to your tower, or knocks off a smaller block.")]


class Decks(DeckRules):
    formats = (Format("standard", "Standard", f"Exactly {DECK_SIZE} blocks."),)
    groupings = (Grouping("size", "Size", lambda card: Group(card.size, f"Size {card.size}")),)

    def examples(self):
        return [DECK]

    def problems(self, check):
        if check.deck.size() != DECK_SIZE:
            yield Problem("deck_size", f"{check.deck.size()} blocks: a deck has exactly {DECK_SIZE}.")

    def meters(self, deck, pool):
        return [Meter("Blocks", deck.size(), DECK_SIZE, DECK_SIZE)]

    def playset(self, card):
        return 3


@dataclass
class Towers:
    cards: list
    seats: list  # for each seat, the pieces in each of `ZONES`
    names: list
    keep_log: bool
    to_act: int
    turn: int = 1
    outcome: Outcome | None = None
    log: list = field(default_factory=list)

    def height(self, seat):
        return sum(self.cards[piece].size for piece in self.seats[seat]["tower"])

    def legal_actions(self):
        if self.outcome:
            return []
        hand, enemy_tower = self.seats[self.to_act]["hand"], self.seats[1 - self.to_act]["tower"]
        throws = [(a, b) for a in hand for b in enemy_tower if self.cards[a].size > self.cards[b].size]
        return [*(Action("build", piece) for piece in hand), *(Action("throw", *pair) for pair in throws), REST]

    def why_not(self, action):
        if self.outcome:
            return "The game is over."
        is_tool = action.kind in ("draw", "concede") and action.target in (0, 1)
        return "" if is_tool or action in self.legal_actions() else "Build, throw at a smaller block, or rest."

    def label(self, action):
        names = " at ".join(self.cards[piece].name for piece in (action.card, action.target) if piece >= 0)
        verb = action.kind.capitalize()
        return ActionLabel(f"{verb} {names}" if action.card >= 0 else verb, verb)

    def apply(self, action):
        if reason := self.why_not(action):
            raise IllegalActionError(reason)
        seat = action.target if action.kind in ("draw", "concede") else self.to_act
        if self.keep_log:
            self.log.append(LogLine(f"{self.names[seat]}: {self.label(action).text}.", seat))
        own, enemy = self.seats[seat], self.seats[1 - seat]
        if action.kind == "concede":
            self.outcome = Outcome(1 - seat, f"{self.names[seat]} conceded", (self.turn + 1) // 2)
            return
        if action.kind in ("build", "throw"):
            own["hand"].remove(action.card)
            own["tower" if action.kind == "build" else "rubble"].append(action.card)
        if action.kind == "throw":
            enemy["tower"].remove(action.target)
            enemy["rubble"].append(action.target)
        if own["deck"]:
            own["hand"].append(own["deck"].pop(0))
        if self.height(seat) >= GOAL:
            self.outcome = Outcome(seat, f"The tower reached {GOAL}", (self.turn + 1) // 2)
        elif self.turn >= LAST_TURN:
            self.outcome = Outcome(None, "Time ran out", (self.turn + 1) // 2)
        elif action.kind != "draw":
            self.turn, self.to_act = self.turn + 1, 1 - seat

    def clone(self):
        return replace(self, seats=deepcopy(self.seats), log=self.log[:])

    def resampled(self, seat, rng):
        twin = self.clone()
        own, enemy = twin.seats[seat], twin.seats[1 - seat]
        unseen, held = sorted(enemy["hand"] + enemy["deck"]), len(enemy["hand"])
        own["deck"].sort()
        rng.shuffle(own["deck"])
        rng.shuffle(unseen)
        enemy["hand"], enemy["deck"] = unseen[:held], unseen[held:]
        return twin

    def table(self, viewers):
        zones = []
        for seat, piles in enumerate(self.seats):
            for name, layout in ZONES.items():
                seen = name != "deck" and (name != "hand" or seat in viewers)
                pieces = tuple(Piece(id=piece, card=self.cards[piece] if seen else None) for piece in piles[name])
                zones.append(Zone(id=name, title=name.capitalize(), seat=seat, layout=layout, pieces=pieces))
        gauges = tuple(Gauge("height", "Height", self.height(seat), seat) for seat in (0, 1))
        return Table(zones=tuple(zones), gauges=gauges, turn=self.turn, turn_seat=self.to_act, phase="Build")

    def metrics(self, seat):
        return Metrics(stuck=[self.cards[piece].number for piece in self.seats[seat]["hand"]])

    def to_data(self):
        return {**asdict(self), "version": 1, "cards": [card.number for card in self.cards]}


class Builder:
    def choose(self, state):
        builds = [action for action in state.legal_actions() if action.kind == "build"]
        return max(builds, key=lambda action: state.cards[action.card].size, default=REST)


class Idler:
    def choose(self, state):
        return REST


class Play(PlayRules):
    draws = DrawRules(HAND, 1, first_turn=(0, 0))
    tools = (Tool(kind="draw", title="Draw a card"), Tool(kind="concede", title="Concede"))

    def start(self, setup, pool):
        cards, seats = [], []
        for seat in (0, 1):
            own = [pool[number] for number in setup.pile(seat) or setup.pile(0) if number in pool]
            if not own:
                raise InputError("The deck has no blocks.")
            pieces = list(range(len(cards), len(cards) + len(own)))
            cards += own
            Rng.seeded(setup.seed, seat).shuffle(pieces)
            for place, number in enumerate(() if seat else setup.opening_hand):
                found = next(piece for piece in pieces[place:] if cards[piece].number == number)
                pieces.insert(place, pieces.pop(pieces.index(found)))
            seats.append({"hand": pieces[:HAND], "tower": [], "deck": pieces[HAND:], "rubble": []})
        first = Rng.seeded(setup.seed, 2).below(2) if setup.first is None else setup.first
        return Towers(cards, seats, list(setup.names), setup.keep_log, first)

    def load(self, data, pool):
        state = Towers(**{name: deepcopy(value) for name, value in data.items() if name != "version"})
        state.cards = [pool[number] for number in data["cards"]]
        state.outcome = Outcome(**data["outcome"]) if data["outcome"] else None
        state.log = [LogLine(line["text"], line["seat"]) for line in data["log"]]
        return state

    def bot(self, name, seed, options):
        if name not in (*self.bots, GOLDFISH):
            raise InputError(f'There is no bot "{name}".')
        return {"random": RandomBot(seed), "greedy": Builder(), GOLDFISH: Idler()}[name]


SEARCH = SearchSchema(
    keys=(NumberKey(("size",), "size", "size>=3", lambda card: (card.size,)),),
    chips=(Chip("Size", "Big", "size>=3"),),
)
GAME = Game(id="towers", title="Towers", cards=Cards(), decks=Decks(), search=SEARCH, play=Play())
