"""Sentences that amend an earlier one: "instead", "otherwise", a lower cost, a higher limit."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.grammar.build import all_of, change_in, each_query
from deckwright.games.digimon.effects.grammar.numbers import raised_limit, times
from deckwright.games.digimon.effects.grammar.parser import form, forms
from deckwright.games.digimon.effects.grammar.pending import Rider

_PRICED = (t.Play, t.Use, t.Digivolve, t.DnaDigivolve, t.Link)


def _changing(kinds: Any, change: Callable[[Any], Any]) -> Rider:
    return Rider(lambda effect: change_in(effect, kinds, change))


@forms("rider", "otherwise ,? {sentence}")
def _otherwise(other: t.Effect) -> Rider:
    return Rider(
        lambda effect: replace(effect, otherwise=other) if isinstance(effect, t.If) and not effect.otherwise else None
    )


@forms("rider", "instead ,? {steps}", "{steps} instead")
def _instead(other: t.Effect) -> Rider:
    def shape(effect: t.Effect) -> list[type]:
        return [type(node) for node in t.walk(effect) if isinstance(node, t.Effect) and not isinstance(node, t.May)]

    return Rider(lambda effect: other if shape(effect) == shape(other) else None)


_BY_THIS = "when (it|(this|that) (digimon|card)|a? digimon) would? (digivolve|be played) (by|with) this effect ,"


@forms(
    "rider",
    f"({_BY_THIS}) reduce {{cost}} by {{INT}} {{for_each}}?",
    "further? reduce (this effect's|this|paid) {cost} by {INT} {for_each}?",
)
def _cheaper(_: str, less: int, each: t.Scaled | None) -> Rider:
    def reduce(action: Any) -> Any:
        amount, so_far = times(less, each) if each else less, action.price.reduction
        return replace(action, price=replace(action.price, reduction=t.Sum((so_far, amount)) if so_far else amount))

    return _changing(_PRICED, lambda action: action if action.price.free else reduce(action))


form(
    "rider",
    "{for_each} , further? reduce (this effect's|this|paid|it)? paid? {cost}? by {INT}",
    lambda each, _, less: _cheaper("", less, each),
)

_MAXIMUM = (
    "(this|that) (dp|dp-based)? deletion? effect's {stat}? maximum"
    "|maximum {stat} (of (digimon|cards))? you may choose with this effect"
    "|{stat} maximum (of|for) this effect|this effect's maximum {stat}"
)
form("maximum", _MAXIMUM, lambda *stats: (next(filter(None, stats), None),))
form("raise", "add ({INT}|{SIGNED}) to {maximum}", lambda a, b, maximum: (maximum[0], a or b or 0))
form("raise", "increase {maximum} by {INT}", lambda maximum, amount: (maximum[0], amount))


@forms("rider", "({for_each} ,)? {raise} {for_each}?")
def _higher(before: t.Scaled | None, rise: tuple[t.Stat | None, int], after: t.Scaled | None) -> Rider:
    each = before or after
    return Rider(lambda effect: raised_limit(effect, rise[0], times(rise[1], each) if each else rise[1]))


@forms("rider", "any? {timings} effects (on|of) (digimon|tamer|cards) played {by_this} don't activate")
def _no_on_play(timings: tuple[t.Timing, ...], _: str) -> Rider | None:
    return _changing(t.Play, lambda play: replace(play, no_on_play=True)) if timings == (t.Timing.ON_PLAY,) else None


def _played_cards(change: Callable[[t.Query], t.Query]) -> Rider:
    return _changing(t.Play, lambda play: replace(play, target=each_query(play.target, change)))


form(
    "rider",
    "this effect can't play cards (of|with) same {fact}",
    lambda fact: _played_cards(lambda query: replace(query, distinct=fact)),
)
form(
    "rider",
    "this effect can't play {noun}",
    lambda noun: (
        noun.filter and _played_cards(lambda query: replace(query, filter=all_of(query.filter, t.Except(noun.filter))))
    ),
)
form(
    "rider",
    "this effect allows you to attack unsuspended digimon as well"
    "|your opponent's unsuspended digimon may also be attacked with this effect"
    "|with this effect , it may also? attack unsuspended digimon",
    lambda: _changing(t.Attack, lambda attack: replace(attack, unsuspended_too=True)),
)
