from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckwright.engine.card import CardPool, Printing
from deckwright.engine.query import (
    QueryError,
    SearchContext,
    SearchIndex,
    chips_on,
    complete,
    help_sections,
    toggle_chip,
)
from deckwright.engine.query.syntax import quote
from deckwright.engine.restrictions import Restriction
from deckwright.games.digimon.card import DigimonCard, Wording
from deckwright.games.digimon.search import SEARCH


def card(number, name, colors, level=None, category="Digimon", **facts):
    return DigimonCard(number=number, name=name, colors=tuple(colors.split()), level=level, category=category, **facts)


ALTERNATE = Printing("ZZ2-07_P1", illustrator="Painter")
POOL = CardPool(
    [
        card("ZZ10-01", "Flamemon: Burst Mode", "Red Blue", 6, dp=12000, rarity="SR", types=("Dark Dragon",)),
        card("ZZ2-07", "Flamemon", "Red", 3, dp=2000, rarity="C", other_names=("フレアモン",), alternates=(ALTERNATE,)),
        card("ZZ2-08", "Crème Mon", "Blue", 4, dp=0, rarity="R", wording=Wording(inherited="Hum ＜a  Tune＞.")),
        card("ZZ2-09", "Big Plan", "Green", category="Option", use_cost=0, wording=Wording(effect="Hum loudly.")),
    ]
)
INDEX = SearchIndex(POOL, SEARCH)
CONTEXT = SearchContext(
    owned=lambda: {"ZZ2-07": 1, "ZZ2-07_P1": 3, "ZZ2-08": 2},
    free=lambda: {"ZZ2-08": 2},
    in_deck=lambda: {"ZZ2-07_P1": 4},
    restrictions=lambda: {
        "ZZ2-08": Restriction("ZZ2-08", "restricted", date(2020, 1, 1)),
        "ZZ2-09": Restriction("ZZ2-09", "banned", date(2020, 1, 1)),
    },
    is_automatic=lambda each: each.category != "Option",
)


def found(query):
    return INDEX.search(query, CONTEXT).printings


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("", "2-07 2-08 2-09 10-01"),
        ("FLAME", "2-07 10-01"),
        ('!"flamemon"', "2-07"),
        ("Flamemon: Burst Mode", "10-01"),
        ("creme", "2-08"),
        ("ﾌﾚｱ", "2-07"),
        ("zz2-7", "2-07"),
        ("ＺＺ０２－７", "2-07"),
        ("zz2-07_p1", "2-07"),
        ("zz2-0", "2-07 2-08 2-09"),
        ("c:red", "2-07 10-01"),
        ("c=red", "2-07"),
        ("c<=red/blue", "2-07 2-08 10-01"),
        ("c:red/blue", "10-01"),
        ("c:multi", "10-01"),
        ("Color:gre", "2-09"),
        ("c:white", ""),
        ("lv<=4", "2-07 2-08"),
        ("lv <= 4", "2-07 2-08"),
        ("lv!=3", "2-08 10-01"),
        ("-lv:3", "2-08 2-09 10-01"),
        ("dp:0", "2-08"),
        ("dp>=12k", "10-01"),
        ("cost:0", "2-09"),
        ("t:dragon", "10-01"),
        ("type=dragon", ""),
        ("t:option", "2-09"),
        ("o:hum", "2-08 2-09"),
        ("inh:“<a tune>”", "2-08"),
        ("has:inherited-effect", "2-08"),
        ("s:zz02 r:c/r", "2-07 2-08"),
        ("a:painter", "2-07"),
        ("c:green or c:blue lv:4", "2-08 2-09"),
        ("(c:green or c:blue) and lv:4", "2-08"),
        ("-(c:red or c:green)", "2-08"),
        ("own>=4", "2-07"),
        ("own:0", "2-09 10-01"),
        ("free>0", "2-08"),
        ("indeck=4", "2-07"),
        ("is:banned", "2-09"),
        ("is:restricted", "2-08"),
        ("is:legal", "2-07 2-08 10-01"),
        ("-is:automatic", "2-09"),
        ("is:alt", "2-07"),
        ("order:dp", "2-08 2-07 10-01 2-09"),
        ("order:-dp", "10-01 2-07 2-08 2-09"),
        ("c:green or c=red order:name", "2-09 2-07"),
        ("c=red unique:prints", "2-07 2-07_P1"),
        ("unique:prints a:painter", "2-07_P1"),
        ("unique:prints own:1", "2-07"),
    ],
)
def test_finds(query, numbers):
    assert found(query) == [f"ZZ{number}" for number in numbers.split()]


@pytest.mark.parametrize(
    ("query", "marked", "says"),
    [
        ("flame colr:red", "colr", 'Did you mean "color"'),
        ("c:rde", "rde", 'Did you mean "red"'),
        ("lv<=four", "four", "whole number"),
        ("c:red lv:", "lv:", "needs a value"),
        ("name<3", "<", "cannot be compared"),
        ("(c:red", "(", "never closed"),
        ("c:red)", ")", "closes nothing"),
        ('o:"hum', '"hum', "never closed"),
        ("c:red or", "or", "each side"),
        ("is:baned", "baned", "is:banned"),
        ("order:size", "size", "cannot be ordered"),
        ("from:nobody", "nobody", "No card"),
        ("(" * 41 + "a" + ")" * 41, "(", "nested"),
        ("a" * 2001, "a", "at most 2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_points_at_mistakes(query, marked, says):
    with pytest.raises(QueryError, match=says) as caught:
        found(query)
    assert query[caught.value.start : caught.value.end] == marked


def test_restates_the_query():
    results = INDEX.search('c:red lv<=4 (flame or inh:"hum") -is:restricted order:-dp', CONTEXT)
    assert results.words == (
        "colour includes Red and level is at most 4 and (name or number contains “flame” or inherited effect "
        "contains “hum”) and is not restricted to one copy; ordered by DP, highest first"
    )


def test_a_value_that_no_card_has_gives_a_hint():
    results = INDEX.search("s:zz3")
    assert (results.cards, results.hint) == ([], 'No card has the set "zz3". Did you mean "zz2"?')


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("flame -colo", "flame -color:"),
        ("c:red/b", "c:red/Blue"),
        ("(t:dra", '(t:"Dark Dragon"'),
        ("is:ban", "is:banned"),
        ('from:"cre', 'from:"Crème Mon"'),
    ],
)
def test_completes(typed, offered):
    assert [each.applied_to(typed) for each in complete(INDEX, typed, len(typed))] == [offered]


def test_chips_of_a_group_are_alternatives_and_leave_the_rest_as_typed():
    red, blue = SEARCH.chips[:2]
    text = toggle_chip("Color:RED  flame", blue, SEARCH)
    assert text == "(c:red or c:blue) flame"
    assert toggle_chip(text, red, SEARCH) == "c:blue flame"
    assert toggle_chip("plan or flame", red, SEARCH) == "(plan or flame) c:red"
    assert not chips_on("-c:red", SEARCH)


def test_every_example_in_the_help_is_a_query_with_known_keys():
    examples = [entry.example for entries in help_sections(SEARCH).values() for entry in entries if entry.example]
    assert all(INDEX.search(example).words for example in examples if not example.startswith(("from:", "into:")))


TERMS = st.sampled_from(["c:red", "c<=red/blue", "lv>3", "flame", "own>0", "is:banned", '"big plan"', "zz2-8", "o:hum"])
QUERIES = st.recursive(
    TERMS,
    lambda inner: st.one_of(
        st.builds("{} {}".format, inner, inner),
        st.builds("{} or {}".format, inner, inner),
        st.builds("-({})".format, inner),
    ),
    max_leaves=6,
)
FRAGMENTS = st.sampled_from([*'()-"!:=<>/\\ 3', " or ", "c", "lv", "order", "unique", "is", "from", "red", "　", "é"])


@given(QUERIES, QUERIES)
def test_operators_are_those_of_sets(left, right):
    a, b = set(found(left)), set(found(right))
    assert set(found(f"({left}) ({right})")) == a & b
    assert set(found(f"{left} or {right}")) == a | b
    assert set(found(f"-({left})")) == set(found("")) - a


@given(st.one_of(st.text(max_size=30), st.lists(FRAGMENTS, max_size=12).map("".join)))
def test_any_text_gives_results_or_a_mistake_within_it(text):
    for completion in complete(INDEX, text, len(text)):
        assert 0 <= completion.start <= completion.end == len(text)
    try:
        assert {each.number for each in INDEX.search(text).cards} <= set(found(""))
    except QueryError as error:
        assert 0 <= error.start < error.end <= len(text)


@given(st.text('ab é("-:<ア', min_size=1, max_size=8).filter(str.strip))
def test_any_name_can_be_quoted(name):
    index = SearchIndex(CardPool([card("ZZ1-01", name, "Red"), card("ZZ1-02", "Other", "Red")]), SEARCH)
    assert index.search(f"!{quote(name)}").printings == ["ZZ1-01"]


@given(QUERIES, st.sampled_from(SEARCH.chips))
def test_a_chip_narrows_the_search_and_a_second_click_takes_that_back(query, chip):
    query = query.replace("c:red", "c=red")
    narrowed = toggle_chip(query, chip, SEARCH)
    assert chip in chips_on(narrowed, SEARCH)
    assert set(found(narrowed)) == set(found(query)) & set(found(chip.term))
    assert found(toggle_chip(narrowed, chip, SEARCH)) == found(query)
