import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckwright.engine.errors import InputError
from deckwright.games.digimon.card import card_from_data, card_to_data
from deckwright.games.digimon.merge import merge_lists
from deckwright.games.digimon.sources import read_list
from tests.card_lists import aegis_record, app_record, as_file
from tests.shared_data import data_file, real_pool


def read_one(record):
    (card,) = read_list(as_file(record)).cards
    return card


def test_both_formats_give_the_same_facts():
    app, aegis = read_one(app_record()), read_one(aegis_record())
    for fact in ("number", "name", "category", "colors", "level", "play_cost", "dp", "digivolve_costs"):
        assert getattr(app, fact) == getattr(aegis, fact)


def test_no_dp_differs_from_zero_dp():
    assert read_one(app_record(dp="0")).dp == 0
    assert read_one(app_record(dp="-", cardType="Tamer")).dp is None
    assert read_one(aegis_record(dp=0)).dp == 0
    assert read_one(aegis_record(dp=0, kinds=["Tamer"])).dp is None


def test_an_egg_may_have_dp_and_no_level_or_cost():
    egg = read_one(aegis_record(kinds=["DigiEgg"], level=None, playCost=-1, dp=9000))
    assert (egg.category, egg.level, egg.cost, egg.dp) == ("Digi-Egg", None, None, 9000)


def test_placeholders_are_left_out():
    card_list = read_list(
        as_file(app_record(), app_record("ZZ1-002", "[[:Category:|]]"), app_record("ZZ1-003", cardType=""))
    )
    assert ([card.number for card in card_list.cards], card_list.placeholders) == (["ZZ1-001"], 2)


@pytest.mark.parametrize(
    "record",
    [
        app_record(name="\x1b[32mTestmon\x1b[0m", cardType="ｄｉｇｉｍｏｎ", color="RED/blue"),
        aegis_record(name="Testmon\x00", kinds=["DIGIMON."], colors=["red", "Ｂｌｕｅ"]),
    ],
)
def test_other_spellings_and_stray_control_characters_give_the_same_card(record):
    (card,) = read_list(as_file(record)).cards
    assert (card.name, card.category, card.colors) == ("Testmon", "Digimon", ("Red", "Blue"))


def test_a_broken_entity_in_a_name_is_repaired():
    assert read_list(as_file(aegis_record(name="Test CafxE9 Max"))).cards[0].name == "Test Café Max"


def test_abilities_that_run_together_are_shown_a_line_each(digimon):
    text = "[On Play] [When Attacking] Wave. [Your Turn] Use this card's [Main] effect. [Testmon] waves."
    (card,) = read_list(as_file(aegis_record(effectText=text))).cards
    assert digimon.cards.texts(card)[0].text == text.replace("Wave. ", "Wave.\n")


def test_alternate_arts_skip_broken_and_repeated_rows():
    rows = [{"id": "ZZ1-001_P2", "note": "First"}, {"id": "_P1"}, {"id": "ZZ1-001_P2"}, {"id": "ZZ1-001-Errata"}]
    card = read_one(app_record(AAs=rows, JAAs=[{"id": "ZZ1-001_P2-J"}]))
    assert [each.id for each in card.printings] == ["ZZ1-001", "ZZ1-001_P2", "ZZ1-001-Errata", "ZZ1-001_P2-J"]
    assert card.alternates[0].product == "First"
    assert card.has_errata


def test_only_a_dual_card_has_two_names_and_it_cannot_be_played():
    dual = read_one(
        app_record(name="Testmon/Test Beam", cardType="Digimon/Option", optionCardColourRequirement="Red/Blue")
    )
    assert (dual.name, dual.option_name, dual.option_colors) == ("Testmon", "Test Beam", ("Red", "Blue"))
    assert (dual.play_cost, dual.use_cost) == (None, 3)
    assert read_one(app_record(name="On/Off")).name == "On/Off"
    assert read_one(aegis_record(dualEffect="stray")).option_name == ""


def test_text_is_tidied():
    card = read_one(app_record(name="Test\nmon", effect="[Main]\xa0Wave &amp; bow. \n", aceEffect="Overflow ＜-4＞ "))
    assert (card.name, card.wording.effect, card.overflow) == ("Testmon", "[Main] Wave & bow.", 4)


def test_a_bad_record_is_named_and_the_rest_are_read():
    card_list = read_list(as_file(app_record(), app_record("ZZ1-002", dp="lots")))
    assert len(card_list.cards) == 1
    assert card_list.faults == ['Record 2 (ZZ1-002): its DP is "lots", which is not a number.']


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_any_common_encoding_reads_the_same(encoding):
    clean = as_file(app_record())
    assert read_list(clean.decode().encode(encoding)) == read_list(clean)


def test_the_second_list_fills_gaps_and_lends_its_wording():
    first = read_one(app_record(digivolveCondition=[], effect="One."))
    second = read_list(as_file(aegis_record(effectText="Two."), aegis_record("ZZ1-002"))).cards
    merged = {card.number: card for card in merge_lists({first.source: [first], second[0].source: second})}
    card = merged["ZZ1-001"]
    assert (card.wording.effect, card.second_wording.effect) == ("One.", "Two.")
    assert card.digivolve_costs == second[0].digivolve_costs
    assert {"ZZ1-002", "ST1-01"} <= merged.keys()


def test_rulings_lose_their_markers_and_repeats():
    ruling = {"question": "Q: May I?", "answer": "A: You may.\xa0[1]"}
    (read,) = read_list(json.dumps({"ZZ1-001": [ruling, ruling]}).encode()).rulings["ZZ1-001"]
    assert (read.question, read.answer) == ("May I?", "You may.")


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "cost", "question"]), inner),
    max_leaves=5,
)


@given(st.data(), st.sampled_from([app_record(), aegis_record()]))
def test_a_mangled_list_gives_cards_or_a_clear_error(data, record):
    mangled = record | data.draw(st.dictionaries(st.sampled_from(sorted(record)), _JSON, max_size=3))
    content = data.draw(st.sampled_from([[mangled], mangled]) | _JSON)
    try:
        cards = read_list(json.dumps(content).encode()).cards
    except InputError as error:
        assert str(error)
    else:
        assert [card_from_data(json.loads(json.dumps(card_to_data(card)))) for card in cards] == list(cards)


def test_real_lists_are_read_whole():
    for name, count in (
        ("cards-aegis.json", 4284),
        ("cards-digimoncard-app-187.json", 187),
        ("cards-digimoncard-app-17.json", 16),
    ):
        card_list = read_list(data_file(name).read_bytes())
        assert (len(card_list.cards), list(card_list.faults)) == (count, [])


def test_bundled_facts_agree_with_the_real_list():
    for card in merge_lists({}):
        real = real_pool()[card.number]
        for fact in ("name", "category", "colors", "level", "cost", "dp", "digivolve_costs", "types"):
            assert getattr(card, fact) == getattr(real, fact)
