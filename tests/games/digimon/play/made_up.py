"""Made-up cards with hand-built trees, and shorthand for those trees."""

from deckwright.engine.card import CardPool
from deckwright.games.digimon.card import DigimonCard, DigivolveCost
from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.tree import Kind, Player, Timing, Zone
from deckwright.games.digimon.play.rules import DigimonPlay
from tests.games.digimon.play.arena import Arena

THIS, THIS_CARD, FREE = t.This(), t.ThisCard(), t.Price(free=True)
YOU, OPPONENT = Player.YOU, Player.OPPONENT
DIGIMON, TAMER = t.OfKind(Kind.DIGIMON), t.OfKind(Kind.TAMER)
IS_THIS = t.Is(THIS)
GAIN = t.GainMemory(1)


def digimon(number, *abilities, level=4, dp=5000, cost=3, color="Red", **facts):
    circles = (DigivolveCost(color, str(level - 1), 2),) if level else ()
    facts = {"name": f"Mon {number}", "category": "Digimon", "digivolve_costs": circles, **facts}
    return DigimonCard(number=number, colors=(color,), level=level, dp=dp, play_cost=cost, **facts), abilities


def tamer(number, *abilities, color="Red"):
    return DigimonCard(number=number, name=f"Tamer {number}", category="Tamer", colors=(color,), play_cost=2), abilities


def option(number, effect, *abilities, cost=0):
    """It needs no colour."""
    card = DigimonCard(number=number, name=f"Option {number}", category="Option", colors=("White",), use_cost=cost)
    return card, (t.IgnoreColors(), timed(Timing.OPTION, effect), *abilities)


def timed(timing, effect, **scope):
    return t.Timed((timing,), effect, **scope)


def when(event, effect=GAIN, subject=None, **on):
    return t.Triggered((t.On(event, subject, **on),), effect)


def would(event, effect, subject=IS_THIS, **scope):
    return t.Interrupt((t.On(event, subject),), effect, **scope)


def has(*modifiers, condition=None, **scope):
    return t.Static(THIS, modifiers, condition, **scope)


def keyword(name, amount=0, *filters, **scope):
    return has(t.WithKeyword(name, amount, filters), **scope)


def query(zone, owner, *filters, **more):
    return t.Query((t.Place(zone, owner),), t.AllOf(filters) if filters else None, **more)


def yours(*filters, count=None, **more):
    return query(Zone.BATTLE, YOU, DIGIMON, *filters, count=count, **more)


def theirs(*filters, count=None, **more):
    return query(Zone.BATTLE, OPPONENT, DIGIMON, *filters, count=count, **more)


def under(host, *filters, zone=Zone.SOURCES, **more):
    return t.Query((t.Place(zone, host=host),), t.AllOf(filters) if filters else None, **more)


def level(value, op=t.Op.EQUAL):
    return t.StatIs(t.Stat.LEVEL, op, value)


def seq(*steps):
    return t.Seq(steps)


STOCK = (
    digimon("R-3", level=3, dp=2000, cost=2, name="Pup", types=("Beast",)),
    digimon("R-4", level=4, dp=4000, cost=4, name="Hound", types=("Holy Beast",)),
    digimon("R-5", level=5, dp=7000, cost=6, name="Great Hound"),
    digimon("R-6", level=6, dp=11000, cost=11, name="Warden"),
    digimon("U-4", level=4, dp=4000, cost=4, color="Blue", name="Seal"),
    digimon("E-2", level=2, dp=None, cost=None, category="Digi-Egg", digivolve_costs=()),
    tamer("T-1"),
    digimon("L-3", t.LinkTo(DIGIMON, 1), level=3, dp=1000, link_dp=2000, name="Plug"),
    option("O-8", t.Delete(theirs(count=1))),
    option("O-9", t.Move(theirs(count=1), Zone.HAND)),
)


def rules_and_pool(*cards):
    everything = (*STOCK, *cards)
    trees = {card.number: t.CompiledCard(abilities) for card, abilities in everything}
    rules, pool = DigimonPlay(lambda card: trees[card.number]), CardPool(card for card, _ in everything)
    return rules, pool


def arena(*cards, **keys):
    rules, pool = rules_and_pool(*cards)
    assert not [fault for card in pool for fault in rules.face(card).unsupported]
    return Arena(rules, pool, **keys)


def with_abilities(*abilities, **keys):
    """A position in which X-4, a 5000 DP Digimon, has these abilities. Unless told otherwise, it is A's only card."""
    placed = any("X-4" in str(value) for value in keys.values())
    return arena(digimon("X-4", *abilities), **({} if placed else {"A_battle": "X-4"}), **keys)


def resolving(effect, *cards, A_hand="", **keys):
    """A position just after A has used O-1, a free Option with this effect."""
    return arena(option("O-1", effect), *cards, A_hand=f"O-1, {A_hand}", **keys).do("use O-1")
