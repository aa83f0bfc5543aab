import random
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from deckwright.engine.errors import InputError
from deckwright.engine.odds import Want, cards_seen, chance, chance_set_aside
from deckwright.engine.play import DrawRules


@pytest.mark.parametrize(("copies", "mulligan", "percent"), [(4, False, 35.30), (12, False, 76.31), (12, True, 94.39)])
def test_known_opening_hands(copies, mulligan, percent):
    found = chance({"a": copies, "b": 50 - copies}, [Want({"a"})], 5, 5, mulligan=mulligan)
    assert round(float(found) * 100, 2) == percent


def enumerated(cards, wants, hand, seen, mulligan, keepers):
    def meets(drawn):
        return all(sum(card in want.numbers for card in drawn) >= want.count for want in wants)

    deals = [deal for deal in permutations(cards, seen) if keepers is None or keepers & set(deal[:hand])]
    second_try = Fraction(sum(map(meets, deals)), len(deals))
    if not mulligan:
        return second_try
    return sum(1 if meets(deal[:hand]) else second_try for deal in deals) / Fraction(len(deals))


@pytest.mark.parametrize("seed", range(60))
def test_agrees_with_enumerating_every_deal(seed):
    rng = random.Random(seed)
    cards = rng.choices("abcd", k=7)
    wants = [Want(set(rng.sample("abcde", rng.randint(1, 3))), rng.randint(1, 2)) for _ in range(rng.randint(1, 3))]
    hand = rng.randint(1, 3)
    seen = hand + rng.randint(0, 2)
    mulligan, keepers = seed % 2 == 1, {cards[0]} if seed % 3 == 0 else None
    copies = {card: cards.count(card) for card in cards}
    found = chance(copies, wants, hand, seen, mulligan=mulligan, redraw_unless=keepers)
    assert found == enumerated(cards, wants, hand, seen, mulligan, keepers)


@pytest.mark.parametrize("copies", range(1, 5))
def test_set_aside_agrees_with_enumeration(copies):
    held = [sum(card < copies for card in deal) for deal in combinations(range(9), 3)]
    expected = Fraction(sum(n > 0 for n in held), len(held)), Fraction(held.count(copies), len(held))
    assert chance_set_aside(copies, 9, 3) == expected


def test_cards_seen_follows_the_seat_and_stops_at_the_end_of_the_deck():
    draws = DrawRules(opening_hand=5, per_turn=1, first_turn=(0, 1), set_aside=5)
    assert [cards_seen(draws, 50, turn) for turn in (None, 1, 3, 99)] == [5, 5, 7, 45]
    assert cards_seen(draws, 50, 1, second=True) == 6


def test_a_deck_with_no_hand_to_keep_is_refused():
    with pytest.raises(InputError, match="cannot start"):
        chance({"a": 10}, [Want({"a"})], 3, 3, redraw_unless={"b"})
