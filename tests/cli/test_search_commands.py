def test_search_prints_numbers_and_names(cli):
    assert cli("cards", "search", "st1-7", "--json").json == [{"number": "ST1-07", "name": "Greymon"}]
    assert cli("cards", "search", "no-such-name", "--json").json == []


def test_a_query_may_start_with_a_negation(cli):
    found = cli("cards", "search", "-c:red lv:2", "--json").json
    assert [card["number"] for card in found] == [f"ST{deck}-01" for deck in range(2, 7)]


def test_search_sees_the_collection(cli, workspace, digimon):
    workspace.collection.set_owned(digimon, "ST2-03", 2)
    assert cli("cards", "search", "own>1").out.split() == ["ST2-03", "Gabumon"]


def test_a_mistake_is_pointed_at(cli):
    result = cli("cards", "search", "lv:3 colr:red")
    assert result.status == 2
    assert result.err.splitlines()[1:] == ["  lv:3 colr:red", "       ^^^^"]


def test_each_game_has_its_own_keys(cli):
    assert cli("cards", "search", "hp>0", "--game", "diafight", "--json").json
    assert cli("cards", "search", "hp>0").status == 2
