import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckwright.engine.card import CardPool
from deckwright.engine.deck import Deck
from deckwright.engine.deck_io.reader import read_decks
from deckwright.engine.deck_io.writer import exports
from deckwright.engine.errors import InputError
from deckwright.games.digimon.formats.dcg_code import Contents, Entry, decode_code, encode_code
from deckwright.games.digimon.game import GAME
from tests.shared_data import data_json, real_decks, real_pool, shared_file

POOL = CardPool(GAME.cards.bundled())
EXPORTS = {export.id: export for export in exports(GAME)}
SMALL = {"main": {"ST1-03": 2}, "eggs": {"ST1-01": 1}}
CODE = encode_code(Contents(eggs=[Entry("ST1-01", 0, 1)], main=[Entry("ST1-03", 0, 2)], name="Small"))


def read(text, pool=POOL):
    (reading,) = read_decks(text.encode(), GAME, pool)
    return reading


@pytest.mark.parametrize(
    "text",
    [
        CODE,
        f"{CODE[:20]}\n{CODE[20:]}\n",
        f"My deck: `{CODE}`",
        f"https://digimoncard.dev/p/{CODE}",
        "https://deckbuilder.egmanevents.com/?deck=ST1-03%3A2%2CST1-01%3A1&type=digimon",
        "digimonmeta.com/deck/?dn=x&dg=2nST1-03a1nST1-01",
        "<https://digitalgateopen.com/a?main=ST1-03x2&egg=ST1-01x1>",
        '["Exported from somewhere","ST1-03","ST1-01","ST1-03"]',
        '["ST1-03","ST1-01","ST1-03"]',
        '{"digimon": [{"count": 2, "set": "ST1", "number": 3}], "egg": [{"count": "1", "set": "ST1", "number": "01"}]}',
        '{"decks": [{"cards": [{"id": "ST1-03", "count": 2}, {"id": "ST1-01", "count": 1}]}]}',
        "Name: Small\nKey Card: -1\nSort Index: 0\n\n// DeckList\n\n1 Koromon   ST1-01 \n2 Agumon   ST1-03 \n",
        '<cockatrice_deck><zone name="main"><card number="2" name="Agumon (ST1-03)"/></zone>'
        '<zone name="side"><card number="1" name="Koromon" collectorNumber="ST1-01"/></zone></cockatrice_deck>',
    ],
)
def test_each_format_gives_the_deck(text):
    reading = read(text)
    assert (reading.deck.sections, reading.deck.maybe, reading.unread) == (SMALL, {}, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://digimoncard.io/deck/red-123", "on digimoncard.io, export it as text"),
        ("https://www.bandai-tcg-plus.com/deck_code_recipe/abc", "Bandai TCG"),
        (CODE[:-9], "damaged or cut off"),
        ("DCX" + CODE[3:], 'start with "DCG"'),
        ("<cockatrice_deck><zone>", "not valid XML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><cockatrice_deck>&b;</cockatrice_deck>', "entities"),
        ('{"collection": [], "decks": []}', "holds no deck"),
    ],
)
def test_what_cannot_be_read_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_link_that_is_cut_off_reports_its_last_entry():
    assert [line.text for line in read("https://a.com/?deck=ST1-03:4,ST1-0").unread] == ["ST1-0"]


def test_a_code_keeps_printings_the_maybe_list_and_the_cover():
    sections = {"main": {"ST1-03": 2, "ST1-03_P2": 2}, "eggs": {"ZZ9-001": 4}}
    deck = Deck(game="digimon", name="赤デッキ", sections=sections, maybe={"ST1-04": 1}, cover="ST1-03")
    assert read(EXPORTS["dcg"].write(deck, POOL)).deck == deck


def test_a_deck_that_no_code_can_hold_is_refused():
    deck = Deck(game="digimon", sections={"eggs": {f"ZZ9-00{serial}": 1 for serial in range(8)}})
    with pytest.raises(InputError, match="7 different eggs"):
        EXPORTS["dcg"].write(deck, POOL)


def test_the_text_export_suits_other_importers():
    deck = Deck(game="digimon", name="Small", sections={"eggs": {"ST1-01": 1}, "main": {"ST1-03": 1, "ST1-03_P1": 1}})
    assert EXPORTS["text"].write(deck, POOL) == "// Small\n2 Agumon ST1-03\n1 Koromon ST1-01\n"
    assert EXPORTS["text"].omits(deck) == ["the choice of printings"]


@given(
    st.dictionaries(
        st.tuples(st.sampled_from(["P-001", "P-999", "BT10-112", "BT1-010", "BT1-10", "ST1-03"]), st.integers(0, 7)),
        st.integers(1, 255),
    ),
    st.text(max_size=15).map(str.strip),
)
def test_a_code_decodes_to_what_was_encoded(counts, name):
    contents = Contents(eggs=[], main=sorted(Entry(*key, n) for key, n in counts.items()), sideboard=[], name=name)
    assert decode_code(encode_code(contents)) == contents


@given(st.integers(0, 0x5F), st.binary(max_size=30))
def test_any_body_with_a_right_checksum_gives_entries_or_a_clear_error(first, body):
    try:
        contents = decode_code("DCG" + base64.urlsafe_b64encode(bytes([first, sum(body) % 256, 0]) + body).decode())
    except InputError as error:
        assert "damaged" in str(error)
    else:
        assert all(entry.copies > 0 for entry in contents.main)


def test_the_published_vectors():
    vectors = data_json("dcg-code-vectors.json")
    for vector in vectors["valid"]:
        expected = dict(vector["deck"])
        for part in ("eggs", "main", "sideboard"):
            expected[part] = [Entry(each["number"], each["parallel"], each["count"]) for each in expected[part]]
        assert decode_code(vector["code"]) == Contents(**expected)
        assert read(vector["code"]).deck.name == expected["name"]
        if expected["version"] == 5:
            assert encode_code(Contents(**expected)) == vector["code"]
    causes = ['start with "DCG"', "too short", "checksum", "version 6", "middle of a card", "more egg"]
    for vector, cause in zip(vectors["invalid"], causes, strict=True):
        with pytest.raises(InputError, match=cause):
            read(vector["code"])


def test_every_sample_gives_the_expected_deck():
    expected = json.loads(shared_file("digimon/samples/expected.json").read_text(encoding="utf-8"))
    samples = {name: about for name, about in expected["files"].items() if "deck" in about["kind"]}
    assert len(samples) == 19
    for name, about in samples.items():
        (reading,) = read_decks(shared_file(f"digimon/samples/{name}").read_bytes(), GAME, real_pool())
        assert reading.deck.sections == expected["deck"][about["compare_with"]], name
        assert (reading.deck.name or None, reading.unread, reading.deck.maybe) == (about["deck_name"], [], {}), name


@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
def test_every_real_deck_survives_a_round_trip(export):
    for deck in real_decks():
        reading = read(export.write(deck, real_pool()), real_pool())
        assert (reading.deck.sections, reading.unread) == (deck.sections, []), deck.name


@pytest.mark.parametrize("layout", ["3 {0.name} {0.number}", "{0.number} {0.name} 3", "3 {0.name} (DCG) ({0.number})"])
@pytest.mark.parametrize("known", [True, False])
def test_no_real_name_confuses_the_reader(layout, known):
    reading = read("\n".join(map(layout.format, real_pool())), real_pool() if known else POOL)
    assert reading.unread == []
    assert reading.deck.copies() == {card.number: 3 for card in real_pool()}
