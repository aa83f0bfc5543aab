"""Words for targets, filters, numbers and conditions."""

import re

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.english.phrases import (
    ENDS,
    OPS,
    STATS,
    TIMINGS,
    WHOSE,
    ZONES,
    joined,
    only,
    say,
    say_all,
    says,
)

_SIDES = {t.Player.YOU: "friendly", t.Player.OPPONENT: "enemy", t.Player.ANY: ""}
_KINDS = {
    t.Kind.DIGIMON: "Digimon",
    t.Kind.TAMER: "Tamer",
    t.Kind.OPTION: "Option",
    t.Kind.EGG: "Digi-Egg",
    t.Kind.TOKEN: "token",
}
_STATUSES = {
    t.Status.SUSPENDED: "suspended",
    t.Status.ATTACKING: "attacking",
    t.Status.ATTACKED: "under attack",
    t.Status.BATTLING: "in a battle",
    t.Status.FACE_DOWN: "face down",
    t.Status.HAS_INHERITED: "with an inherited effect",
    t.Status.HAS_LINK: "linkable",
    t.Status.HAS_DIGIXROS: "able to DigiXros",
}
_OPPOSITES: dict[t.Filter, str] = {
    t.Is(t.This()): "not this one",
    t.InStatus(t.Status.SUSPENDED): "unsuspended",
    t.InStatus(t.Status.FACE_DOWN): "face up",
}


_ADJECTIVES: dict[t.Filter, str] = {
    t.Except(t.Is(t.This())): "other",
    t.InStatus(t.Status.SUSPENDED): "suspended",
    t.Except(t.InStatus(t.Status.SUSPENDED)): "unsuspended",
    t.InStatus(t.Status.FACE_DOWN): "face-down",
}


def _is_kind(test: t.Filter) -> bool:
    return isinstance(test, t.OfKind) or (isinstance(test, t.AnyOf) and all(map(_is_kind, test.parts)))


def noun(test: t.Filter | None, side: t.Player = t.Player.ANY, fallback: str = "card", many: bool = False) -> str:
    """ "Enemy red Digimon (level at most 4)": the side, simple adjectives and kind, then other tests in brackets."""
    parts = list(test.parts if isinstance(test, t.AllOf) else [test] if test else [])
    side = next((part.player for part in parts if isinstance(part, t.OwnedBy)), side)
    kind = next((part for part in parts if _is_kind(part)), None)
    before = [part for part in parts if isinstance(part, t.HasColor) or part in _ADJECTIVES]
    rest = ", ".join(say(part) for part in parts if part not in (kind, *before) and not isinstance(part, t.OwnedBy))
    name = say(kind) if kind else fallback
    name = re.sub(r"\b(card|Tamer|Option|token|Egg)\b", r"\1s", name) if many else name
    adjectives = [_ADJECTIVES.get(part) or say(part) for part in before]
    return " ".join(filter(None, (*adjectives, _SIDES[side], name, only(rest, f"({rest})"))))


def party(test: t.Filter | None) -> str:
    """One object that passes the test, as the subject of a sentence."""
    parts = test.parts if isinstance(test, t.AllOf) else (test,)
    if itself := next((part for part in parts if isinstance(part, t.Is)), None):
        rest = ", ".join(say(part) for part in parts if part and part != itself)
        return say(itself.target) + only(rest, f" ({rest})")
    return f"any {noun(test)}"


def _place(place: t.Place) -> str:
    if place.host is not None:
        return f"{'beneath' if place.zone == t.Zone.SOURCES else f'the {ZONES[place.zone]} of'} {say(place.host)}"
    return "the cards shown" if place.zone == t.Zone.REVEALED else f"{WHOSE[place.owner]} {ZONES[place.zone]}"


def _how_many(query: t.Query) -> str:
    if query.count is None:
        return "any number of" if query.up_to else "every"
    count = "one" if query.count == 1 else say(query.count) if isinstance(query.count, int) else f"({say(query.count)})"
    if query.end:
        return f"the {ENDS[query.end]}" + only(query.count != 1, f" {only(query.up_to, 'up to ')}{count}")
    return only(query.up_to, "up to ") + count


def _objects(query: t.Query, many: bool = False) -> str:
    many = many or query.count not in (None, 1) or (query.count is None and query.up_to)
    if [place.zone for place in query.places] == [t.Zone.BATTLE]:
        return noun(query.filter, query.places[0].owner, "card in play", many)
    places = (
        say(place) if place.zone == t.Zone.SOURCES else f"{'of' if query.end else 'in'} {say(place)}"
        for place in query.places
    )
    return f"{noun(query.filter, many=many)} {joined(places, 'or')}"


def _query(query: t.Query) -> str:
    if isinstance(query.filter, t.AllOf) and t.Is(t.This()) in query.filter.parts:
        return party(query.filter)
    limits = joined(
        (
            f"{STATS[query.budget[0]]} totalling at most {say(query.budget[1])}" if query.budget else "",
            only(query.distinct, f"no two of one {query.distinct}"),
            only(query.same_level, "all of one level"),
            only(query.blind, "at random"),
            only(query.chooser == t.Player.OPPONENT, "picked by the opponent"),
        )
    )
    return f"{_how_many(query)} {_objects(query)}" + only(limits, f" ({limits})")


def _some(target: t.Target) -> str:
    return _objects(target) if isinstance(target, t.Query) and target.end is None else f"of {say(target)}"


says(t.This, lambda _: "this one")
says(t.ThisCard, lambda _: "this card")
says(t.Chosen, lambda node: f"pick #{node.slot}")
says(t.Affected, lambda node: f"what #{node.slot} affected")
says(t.EventSubject, lambda _: "the one that set this off")
says(t.EventOther, lambda _: "the other one involved")
says(t.Recipient, lambda _: "it")
says(t.Place, _place)
says(t.Query, _query)
says(t.Several, lambda node: say_all(node.parts))


def _option(test: t.Filter) -> str:
    return f"({say(test)})" if isinstance(test, t.AllOf) else say(test)


def _any_of(node: t.AnyOf) -> str:
    """Alternatives of one kind share their opening words: "trait Angel or Fairy"."""
    options = [_option(part) for part in node.parts]
    for opening in ("trait containing ", "name containing ", "mentioning ", "named ", "trait "):
        if all(option.startswith(opening) for option in options):
            return opening + " or ".join(option.removeprefix(opening) for option in options)
    return " or ".join(options)


def _stat_is(node: t.StatIs) -> str:
    if node.stat == t.Stat.SOURCES and (node.op, node.value) in ((t.Op.EQUAL, 0), (t.Op.AT_LEAST, 1)):
        return "something beneath it" if node.value else "nothing beneath it"
    if node.stat == t.Stat.SOURCES and isinstance(node.value, int):
        return f"{OPS[node.op]}{node.value} cards beneath it"
    return f"{STATS[node.stat]} {OPS[node.op]}{say(node.value)}"


says(t.AllOf, lambda node: ", ".join(map(say, node.parts)))
says(t.AnyOf, _any_of)
says(
    t.Except,
    lambda node: (
        _OPPOSITES.get(node.filter)
        or (f"not ({say(node.filter)})" if isinstance(node.filter, t.AllOf | t.AnyOf) else f"not {say(node.filter)}")
    ),
)
says(t.Is, lambda node: say(node.target))
says(t.OwnedBy, lambda node: _SIDES[node.player])
says(t.OfKind, lambda node: _KINDS[node.kind])
says(t.HasColor, lambda node: node.color.lower())
says(t.Named, lambda node: f"name containing {node.name}" if node.partly else f"named {node.name}")
says(
    t.HasTrait,
    lambda node: (
        f"trait {only(node.partly, 'containing ')}{node.trait}"
        + only(node.excluding, f" but not {joined(node.excluding, 'or')}")
    ),
)
says(t.InText, lambda node: f"mentioning {node.word.strip('<>')}")
says(t.HasKeyword, lambda node: f"having {node.keyword}")
says(t.HasTiming, lambda node: f"having an effect {TIMINGS[node.timing]}")
says(t.StatIs, _stat_is)
says(t.Extreme, lambda node: f"{'greatest' if node.highest else 'least'} {STATS[node.stat]}")
says(
    t.HasSource, lambda node: f"on top of {'a' if node.count == 1 else f'at least {node.count} of'} {noun(node.filter)}"
)
says(t.Shares, lambda node: f"sharing a {node.fact} with {say(node.target)}")
says(t.InStatus, lambda node: _STATUSES[node.status])


def _count(node: t.Count) -> str:
    if node.distinct:
        return f"the number of {node.distinct.replace('color', 'colour')}s among {say(node.target)}"
    if isinstance(node.target, t.Query) and node.target.end is None:
        return f"the number of {_objects(node.target, many=True)}"
    return f"the size of {say(node.target)}"


def _scaled(node: t.Scaled) -> str:
    if node.per == 1:
        return say(node.value) if node.factor == 1 else f"{node.factor} × {say(node.value)}"
    return f"{node.factor} for each full {node.per} of {say(node.value)}"


says(t.Count, _count)
says(t.StatOf, lambda node: f"the {STATS[node.stat]} {only(node.stat != t.Stat.SOURCES, 'of ')}{say(node.target)}")
says(t.MemoryOf, lambda node: f"{WHOSE[node.player]} memory")
says(t.Sum, lambda node: " + ".join(map(say, node.parts)).replace("+ -", "- "))
says(t.Scaled, _scaled)


def _matches(node: t.Matches, article: str = "some") -> str:
    if node.filter is None:
        return f"there is {article} {_some(node.target)}"
    if isinstance(node.filter, t.InStatus):
        subject = f"{article} {_some(node.target)}" if isinstance(node.target, t.Query) else say(node.target)
        return (
            f"{subject} is {only(article == 'no' and not isinstance(node.target, t.Query), 'not ')}{say(node.filter)}"
        )
    if isinstance(node.target, t.Query):
        return f"{article} {_some(node.target)} fits ({say(node.filter)})"
    if isinstance(node.filter, t.StatIs | t.HasKeyword) and article == "some":
        return f"{say(node.target)} has {say(node.filter).removeprefix('having ')}"
    return f"{say(node.target)} {'fits' if article == 'some' else 'does not fit'} ({say(node.filter)})"


def _not(node: t.Not) -> str:
    if isinstance(node.condition, t.EarlierThisTurn):
        return re.sub(" had an? ", " had no ", say(node.condition))
    if isinstance(node.condition, t.Did):
        return f"#{node.condition.slot} did not happen"
    return (
        _matches(node.condition, "no")
        if isinstance(node.condition, t.Matches)
        else f"it is untrue that {say(node.condition)}"
    )


says(t.And, lambda node: say_all(node.parts))
says(t.Or, lambda node: say_all(node.parts, "or"))
says(t.Not, _not)
says(t.Compare, lambda node: f"{say(node.left)} is {OPS[node.op]}{say(node.right)}")
says(t.Matches, _matches)
says(t.TurnOf, lambda node: f"the turn is {WHOSE[node.player].replace('your', 'yours')}")
says(t.Did, lambda node: f"#{node.slot} happened")
says(t.CausedBy, lambda node: f"this came about {say(node.cause)}")
says(t.AttackOnPlayer, lambda _: "the attack is aimed at a player")

_MEANS = {
    t.Means.BATTLE: "a battle",
    t.Means.ZERO_DP: "reaching 0 DP",
    t.Means.DNA: "a DNA digivolution",
    t.Means.DIGIXROS: "a DigiXros",
    t.Means.DIGI_BURST: "Digi-Burst",
    t.Means.UNSUSPEND_PHASE: "the unsuspend phase",
}


def _cause(node: t.Cause) -> str:
    source = f"an effect of {party(node.source)}" if node.source else "an effect"
    effect = source + only(node.player != t.Player.ANY, f" on {WHOSE[node.player]} side")
    return f"{only(node.negated, 'other than ')}through {_MEANS.get(node.means, effect)}"


says(t.Cause, _cause)
_EARLIER = {t.Event.ATTACK: "an attack", t.Event.DIGIVOLVE: "a digivolution"}
says(t.EarlierThisTurn, lambda node: f"{WHOSE[node.player]} side has had {_EARLIER[node.event]} this turn")
says(t.CameFrom, lambda node: f"the card came from the {ZONES[node.zone]}")
says(t.LevelPairs, lambda node: f"the number of pairs of one level among {say(node.target)}")
