from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckwright.engine import limits
from deckwright.engine.errors import InputError
from deckwright.engine.spreadsheet import decimal_number, read_table, whole_number, write_csv, write_xlsx

ALIASES = {"id": ("card number",), "count": ("qty",), "price": (), "note": ()}


def contents(data):
    table = read_table(data, ALIASES)
    return [
        (table.text(row, "id"), whole_number(table.text(row, "count")), decimal_number(table.text(row, "price")))
        for row in table.rows
    ]


@pytest.mark.parametrize(
    "data",
    [
        b"id,count,price\nAB1-001,4,1.50\nAB1-002,1,2.25",
        b"Binder, 2026\nZo\xe9, home\n\nQTY;Card_Number;Price (EUR)\r\n4;AB1-001;1,50\r\n;;\r\n1;AB1-002;2,25\r\n",
        b'"sep=|"\nid|count|price\nAB1-001|4.0|$1.50\nid|count|price\nAB1-002| 1 |2.25',
        b"sep=,\nid;count;price\nAB1-001;4;1,50\nAB1-002;1;2,25",
        "id\tcount\tprice\nAB1-001\t４\t1,50 €\nAB1-002\t1x\t2.25".encode("utf-16"),
        write_xlsx([["Binder"], [], ["Card Number", "Qty", "Price"], ["AB1-001", 4, 1.5], ["AB1-002", 1.0, 2.25]]),
    ],
    ids=["clean", "semicolons", "sep", "outdated sep", "utf-16", "xlsx"],
)
def test_files_as_people_save_them_read_alike(data):
    assert contents(data) == [("AB1-001", 4, Decimal("1.5")), ("AB1-002", 1, Decimal("2.25"))]


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_rows_keep_the_numbers_that_a_spreadsheet_shows(write):
    table = read_table(write([["Title"], [], ["id", "note"], ["A", "two\nlines"], [], ["B", ""]]), ALIASES)
    assert [row.number for row in (*table.above, table.header, *table.rows)] == [1, 3, 4, 6]


@pytest.mark.parametrize("cell", ["", "-1", "1.5", "1,5", "four", "1.000", "0,500", "1 2", "9" * 5000])
def test_what_is_not_clearly_a_count_is_refused(cell):
    assert whole_number(cell) is None


@pytest.mark.parametrize("cell", ["1234.5", "1,234.50", "1.234,50", "1 234,50 €", "USD 1234.50", "1'234.50"])
def test_amounts_in_any_country(cell):
    assert decimal_number(cell) == Decimal("1234.5")


def test_formulas_stay_text_in_csv():
    assert write_csv([["=1+1", "@a", -2]]).decode("utf-8-sig") == "'=1+1,'@a,-2\r\n"


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@settings(derandomize=True, database=None, max_examples=30, deadline=None)
@given(st.lists(st.lists(st.sampled_from([*"=+-@'\" ,;\t\n\x01#éア", "_x0001", "_"])).map("".join), max_size=8))
def test_written_text_reads_back_exactly(write, notes):
    table = read_table(write([["id", "note"], *(["A", note] for note in notes)]), ALIASES)
    assert [table.raw(row, "note") for row in table.rows] == notes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b'id,count\nA,1\n"B,2\nC,3', "Row 3 has a quotation mark"),
        (write_xlsx([["id"]])[:300], "damaged"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (b"id\n" + b"A\n" * 20, "more than 10 rows"),
    ],
    ids=["empty", "quote", "cut", "xls", "long"],
)
def test_bad_files_name_the_cause(data, cause, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 10)
    with pytest.raises(InputError, match=cause):
        read_table(data, ALIASES)
