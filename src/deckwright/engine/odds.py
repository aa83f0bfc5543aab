"""Exact chances of drawing cards: the multivariate hypergeometric distribution, in whole numbers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod

from deckwright.engine.errors import InputError
from deckwright.engine.play import DrawRules

# The count below walks through every way of being part of the way to the conditions.
_MOST_PARTIAL_STATES = 4_096


@dataclass(frozen=True, slots=True)
class Want:
    """At least `count` cards from among `numbers`. One card may count towards several wants."""

    numbers: Collection[str]
    count: int = 1


def cards_seen(draws: DrawRules, deck_size: int, turn: int | None, second: bool = False) -> int:
    """The cards drawn before one acts in one's own `turn`. With no turn, the opening hand."""
    hand = min(draws.opening_hand, deck_size)
    if turn is None:
        return hand
    later = draws.first_turn[second] + draws.per_turn * (turn - 1)
    return hand + min(later, max(0, deck_size - hand - draws.set_aside))


def chance(
    copies: Mapping[str, int],
    wants: Sequence[Want],
    hand: int,
    seen: int,
    *,
    mulligan: bool = False,
    redraw_unless: Collection[str] | None = None,
) -> Fraction:
    """The chance that the first `seen` cards, of which `hand` are the opening hand, meet every want.

    With `mulligan`, an opening hand that misses is redrawn once. With `redraw_unless`, any hand that has none of
    those cards is redrawn until it has one.
    """
    by_then = _chance(copies, wants, hand, seen, redraw_unless)
    if not mulligan:
        return by_then
    at_once = by_then if seen == hand else _chance(copies, wants, hand, hand, redraw_unless)
    return at_once + (1 - at_once) * by_then


def chance_set_aside(copies: int, deck_size: int, set_aside: int) -> tuple[Fraction, Fraction]:
    """The chances that at least one copy, and that every copy, is among `set_aside` random cards."""
    set_aside = min(set_aside, deck_size)
    if not copies:
        return Fraction(0), Fraction(0)
    deals = comb(deck_size, set_aside)
    every = comb(deck_size - copies, set_aside - copies) if copies <= set_aside else 0
    return 1 - Fraction(comb(deck_size - copies, set_aside), deals), Fraction(every, deals)


def _chance(
    copies: Mapping[str, int], wants: Sequence[Want], hand: int, seen: int, redraw_unless: Collection[str] | None
) -> Fraction:
    size = sum(copies.values())
    if len(wants) == 1 and redraw_unless is None:  # the builder asks this after every edit, and it has a plain sum
        matching = sum(count for number, count in copies.items() if number in wants[0].numbers)
        met = sum(comb(matching, n) * comb(size - matching, seen - n) for n in range(wants[0].count, seen + 1))
        return Fraction(met, comb(size, seen))
    keepers = sum(count for number, count in copies.items() if number in (redraw_unless or ()))
    if redraw_unless is not None and not keepers:
        raise InputError("This deck cannot start a game: every opening hand would have to be redrawn.")
    ways = _ways_by_keepers(copies, wants, seen, redraw_unless or ())
    if redraw_unless is None:
        return Fraction(sum(ways.values()), comb(size, seen))
    # The opening hand is a random part of the cards seen. Count only the deals in which it may be kept.
    met = sum(count * (comb(seen, hand) - comb(seen - kept, hand)) for kept, count in ways.items())
    return Fraction(met, (comb(size, hand) - comb(size - keepers, hand)) * comb(size - hand, seen - hand))


def _ways_by_keepers(
    copies: Mapping[str, int], wants: Sequence[Want], seen: int, keepers: Collection[str]
) -> dict[int, int]:
    """How many choices of `seen` cards meet every want, by the number of `keepers` among them."""
    if any(want.count > min(seen, sum(copies.get(number, 0) for number in set(want.numbers))) for want in wants):
        return {}
    if prod(want.count + 1 for want in wants) > _MOST_PARTIAL_STATES:
        raise InputError("These conditions are too many to count exactly. Drop one, or lower a count.")
    kinds: Counter[tuple[tuple[bool, ...], bool]] = Counter()
    for number, count in copies.items():
        kinds[tuple(number in want.numbers for want in wants), number in keepers] += count
    # For each tuple of counts still wanted: the ways to have got there, by (cards drawn, keepers among them).
    states = {tuple(want.count for want in wants): {(0, 0): 1}}
    undrawn = sum(copies.values())
    for (meets, is_keeper), size in kinds.items():
        undrawn -= size
        after: dict[tuple[int, ...], dict[tuple[int, int], int]] = defaultdict(lambda: defaultdict(int))
        for wanted, tallies in states.items():
            for taken in range(min(size, seen) + 1):
                still = tuple([max(0, left - taken * met) for left, met in zip(wanted, meets, strict=True)])
                choices, most = comb(size, taken), seen - max(still, default=0)
                for (drawn, kept), count in tallies.items():
                    if seen - undrawn <= drawn + taken <= most:
                        after[still][drawn + taken, kept + taken * is_keeper] += count * choices
        states = after
    return {kept: count for (_, kept), count in states.get((0,) * len(wants), {}).items()}
