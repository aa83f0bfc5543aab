"""Positions with real cards, and the outcomes that the Comprehensive Rules 4.2 and the official Q&A require."""

from tests.games.digimon.play.arena import Arena

TEN = [f"ST1-{number:02}" for number in range(2, 12)]


def test_01_opening_turns():
    """5-2-1-4, 5-2-1-6, 6-3-1-1, 6-5-1-7-1"""
    deck = ", ".join(TEN) + ", blank x40"
    game = Arena(phase="setup", A_deck=deck, B_deck=deck, A_eggs="ST1-01").do("keep", "keep", "skip")
    for seat in "AB":
        assert game.zone(seat, "hand") == TEN[:5]
        assert game.zone(seat, "security") == TEN[:4:-1]
    assert game.count("A", "deck") == 40
    game.do("pass")
    assert (game.player, game.memory, game.count("B", "hand"), game.count("B", "deck")) == ("B", -3, 6, 39)


def test_02_zero_keeps_the_turn():
    """6-1-4-1"""
    game = Arena(memory=2, A_hand="ST1-02 x2").do("play ST1-02")
    assert (game.player, game.memory) == ("A", 0)
    game.do("play ST1-02")
    assert (game.player, game.memory) == ("B", -2)


def test_03_the_end_of_the_gauge():
    """1-3-11-1, 1-4-2-2"""
    assert "at most 11" in Arena(memory=1, A_hand="ST1-11").refusal("play ST1-11")
    game = Arena(memory=2, A_hand="ST1-11").do("play ST1-11")
    assert (game.player, game.memory) == ("B", -10)


def test_04_start_of_turn_memory():
    """6-2-1-1, 4-1-2"""
    game = Arena(memory=1, A_hand="ST1-02", B_battle="BT1-085").do("play ST1-02")
    assert game.memory == -3 and game.logged("B, with 1 memory", "B gained 2 memory", "B drew")
    assert Arena(memory=1, A_hand="ST1-08", B_battle="BT1-085").do("play ST1-08").memory == -5


def test_05_hatch_raise_move():
    """6-4-1, 8-1-3-3, 4-17-1, 15-3-1"""
    game = Arena(phase="breeding", A_eggs="ST1-01 x2", A_hand="ST1-03").do("hatch", "digivolve ST1-01 ST1-03")
    assert (game.zone("A", "hand"), game.memory) == (["blank"], 3)
    assert "breeding phase" in game.refusal("move") and "battle area" in game.refusal("attack ST1-03")
    game.do("pass", "pass", "move")
    assert game.refusal("hatch") and "attack ST1-03" in game.moves and game.dp("ST1-03") == 2000


def test_06_option_colours():
    """4-22-2 to 4-22-4"""
    game = Arena(A_breeding="ST2-01", A_hand="ST2-13, ST9-14")
    assert "green" in game.refusal("use ST9-14")
    game.do("use ST2-13")
    assert (game.memory, game.zone("A", "trash")) == (4, ["ST2-13"])
    assert {"use ST2-13", "use ST9-14"} <= set(Arena(A_battle="ST9-05", A_hand="ST2-13, ST9-14").moves)


def test_07_what_digivolving_keeps():
    """7-1-2-1, 3-4-5, 8-1-2-3"""
    game = Arena(memory=5, A_hand="ST1-02, ST1-05").do("play ST1-02", "digivolve ST1-02 ST1-05")
    assert (game.memory, game.zone("A", "hand")) == (1, ["blank"])
    assert "turn it was played" in game.refusal("attack ST1-05")
    assert Arena(A_battle="ST1-02 suspended", A_hand="ST1-05").do("digivolve ST1-02 ST1-05").suspended("ST1-05")


def test_08_an_empty_deck():
    """8-1-2-8, 1-2-3-2, Q670"""
    game = Arena(A_deck="none", A_battle="ST1-02", A_hand="ST1-05").do("digivolve ST1-02 ST1-05", "pass")
    assert (game.field("A"), game.zone("A", "hand"), game.winner) == (["ST1-05/ST1-02"], [], None)
    assert game.do("pass").winner == "B"


def test_09_winning_in_the_same_turn():
    """1-2-3-1, 11-5-1-2"""
    game = Arena(A_battle="ST1-05, ST1-02", B_security="ST2-02").do("attack ST1-05")
    assert (game.count("B", "security"), game.winner) == (0, None)
    assert game.do("attack ST1-02").winner == "A"


def test_10_a_spare_check_does_not_win():
    """11-5-1-1, 13-1-2"""
    game = Arena(A_battle="ST1-08/ST1-07", B_security="ST2-02")
    assert game.stack("ST1-08")["checks"] == 2
    assert game.do("attack ST1-08").idle and game.count("B", "security") == 0


def test_11_ties():
    """14-2-1-3, 14-2-2, 14-2-3, 16-9-1"""
    position = {"A_battle": "ST1-05, BT1-016", "B_battle": "ST2-05 suspended", "B_security": "ST2-05, ..."}
    game = Arena(**position).do("attack ST1-05 ST2-05")
    assert (game.field("A"), game.field("B")) == (["BT1-016"], []) and game.logged(
        "Birdramon and Ikkakumon were deleted"
    )
    game = Arena(**position).do("attack ST1-05")
    assert (game.zone("A", "trash"), game.zone("B", "trash")) == (["ST1-05"], ["ST2-05"])
    assert not game.logged("Ikkakumon was deleted")
    assert Arena(**position).do("attack BT1-016").field("A") == ["ST1-05", "BT1-016"]


def test_12_a_security_option_stops_the_checks():
    """4-22-5, 13-1-5, Q609"""
    game = Arena(A_battle="ST1-08/ST1-07", B_security="ST1-16, ...").do("attack ST1-08")
    assert (game.memory, sorted(game.zone("A", "trash")), game.count("B", "security")) == (3, ["ST1-07", "ST1-08"], 4)


def test_13_memory_swings_back():
    """Q602, 6-1-4-1"""
    game = Arena(memory=1, A_battle="ST1-06, ST6-14", B_security="ST1-10, ...").do("attack ST1-06")
    assert (game.memory, game.zone("A", "trash")) == (-1, ["ST1-06"])
    game.do("yes")
    assert (game.memory, game.player, game.idle, game.suspended("ST6-14")) == (0, "A", True, True)
    assert not game.logged("swung back")


def test_14_blocking():
    """12-1-7-1, 12-1-5, Q604"""
    game = Arena(A_battle="ST1-10/ST1-09", B_battle="ST2-07").do("attack ST1-10", "block ST2-07")
    assert (game.memory, game.zone("B", "trash"), game.count("B", "security")) == (6, ["ST2-07"], 5)
    game = Arena(A_battle="ST1-10/ST1-09", B_battle="ST2-07 suspended").do("attack ST1-10 ST2-07")
    assert (game.memory, game.field("B")) == (3, [])


def test_15_once_per_turn():
    """Q616 to Q618"""
    game = Arena(A_battle="ST2-11", B_security="ST2-02 x2, ...").do("attack ST2-11")
    assert game.logged("unsuspended", "Security check") and not game.suspended("ST2-11")
    assert game.do("attack ST2-11").suspended("ST2-11")
    assert not game.do("pass", "pass", "attack ST2-11").suspended("ST2-11")


def test_16_piercing_waits_for_triggers():
    """16-7-3, 16-7-4, 11-5-1-2"""
    position = {"A_battle": "BT1-026", "B_battle": "BT2-070 suspended"}
    game = Arena(**position, B_security="ST2-02, ...").do("attack BT1-026 BT2-070")
    assert game.logged("Tapirmon was deleted", "B drew 1", "Security check") and game.count("B", "security") == 4
    assert Arena(**position, B_security="none").do("attack BT1-026 BT2-070").idle


def test_17_trashed_security_is_not_checked():
    """Q652, Q653"""
    position = {"A_battle": "ST4-12/ST4-11", "B_battle": "ST2-02 suspended"}
    game = Arena(**position, B_security="ST1-16, ...").do("attack ST4-12 ST2-02")
    assert (game.zone("B", "trash"), game.field("A")) == (["ST1-16", "ST2-02"], ["ST4-12/ST4-11"])
    assert Arena(**position, B_security="none").do("attack ST4-12 ST2-02").idle


def test_18_a_chosen_card_versus_all():
    """Q625, Q607, 15-11-1-3-2, 15-11-2-2"""
    game = Arena(
        turn=4,
        player="B",
        A_battle="ST1-02",
        A_breeding="ST1-04/ST1-01",
        A_hand="ST1-05",
        A_security="ST1-13, ...",
        B_battle="ST2-05",
        B_hand="ST2-14",
    ).do("use ST2-14", "attack ST2-05", "pass", "move", "digivolve ST1-02 ST1-05")
    assert "stops this Digimon" in game.refusal("attack ST1-05")
    assert game.stack("ST1-04")["checks"] == 2


def test_19_de_digivolve_stops_at_level_3():
    """16-12-4, 4-7-6, 4-16-3"""
    stack = "ST2-10/ST2-09/ST2-05/ST2-02/ST2-01 suspended"
    game = Arena(memory=6, A_battle="ST5-02", A_hand="BT2-106", B_battle=stack).do("use BT2-106", "mode 4")
    assert (game.field("B"), game.count("B", "trash"), game.suspended("ST2-02")) == (["ST2-02/ST2-01"], 3, True)
    assert not game.logged("deleted")


def test_20_a_newer_trigger_cuts_in():
    """15-4-5-2, 15-4-5-3"""
    game = Arena(A_battle="ST3-11/ST3-09/ST3-05", B_battle="BT2-070").do("attack ST3-11", "resolve ST3-11")
    assert game.logged("Tapirmon was deleted", "B drew 1", "A gained 1", "Security check") and game.memory == 4


def test_21_blitz_then_unsuspend():
    """Q1356, Q2198, 16-16-5"""
    position = {"A_battle": "ST1-10", "A_hand": "BT5-086", "B_security": "ST2-02, ..."}
    game = Arena(memory=1, **position).do("digivolve ST1-10 BT5-086", "resolve BT5-086 1", "yes")
    assert game.logged("A drew 1", "Omnimon attacked", "Omnimon unsuspended", "Security check", "Turn 4")
    assert (game.memory, game.count("B", "security"), game.suspended("BT5-086")) == (-3, 4, False)
    game = Arena(memory=4, **position).do("digivolve ST1-10 BT5-086")
    assert (game.idle, game.memory, game.count("B", "security")) == (True, 0, 5)


def test_22_digisorption_on_the_base():
    """16-10-3, 16-10-5, 8-1-2-3"""
    position = {"memory": 0, "A_battle": "ST4-07", "A_hand": "BT3-054"}
    game = Arena(**position).do("digivolve ST4-07 BT3-054", "yes")
    assert (game.memory, game.count("A", "hand"), game.suspended("BT3-054")) == (0, 1, True)
    game = Arena(**position).do("digivolve ST4-07 BT3-054", "no")
    assert (game.memory, game.suspended("BT3-054")) == (-3, False)


def test_23_prevention_cannot_loop():
    """Q2074, 15-8-5-4"""
    game = Arena(
        memory=8, A_battle="ST1-02", A_hand="ST1-16", B_battle="BT11-043/BT11-040, BT11-043/BT11-040 suspended"
    )
    game.do("use ST1-16", "pick BT11-043@1", "yes", "yes")
    assert game.idle and game.field("B") == ["BT11-043/BT11-040"] and game.suspended("BT11-043")


def test_24_delay():
    """16-17-3, Q4149, Q4150"""
    game = Arena(A_battle="ST1-02", A_hand="P-035, ST1-14").do("use P-035")
    assert game.field("A") == ["ST1-02", "P-035"] and game.refusal("activate P-035")
    game.do("tool send ST1-02 trash", "pass", "pass")
    assert "red" in game.refusal("use ST1-14")
    assert game.do("activate P-035").memory == 5 and game.zone("A", "trash")[0] == "P-035"


def test_25_tokens():
    """4-21-5, 7-1-2-1, Q1353"""
    game = Arena(A_battle="ST5-10", A_hand="BT5-084", B_battle="ST2-02", B_hand="ST2-16")
    game.do("digivolve ST5-10 BT5-084", "yes")
    token = game.state.table([0]).zone("battle", 0).pieces[1]
    assert (token.card.colors, token.stats) == (("White",), {"DP": 3000})
    assert "turn it was played" in game.refusal("attack token")
    game.do("pass", "use ST2-16")
    before = game.count("A", "deck") + game.count("A", "hand")
    game.do("pick token")
    assert (game.field("A"), game.zone("A", "trash")) == (["BT5-084/ST5-10"], [])
    assert game.count("A", "deck") + game.count("A", "hand") == before


def test_26_digivolving_a_tamer():
    """Q1158 to Q1160"""
    game = Arena(A_battle="ST1-12", A_hand="BT4-011").do("digivolve ST1-12 BT4-011")
    assert (game.memory, game.count("A", "hand"), game.dp("BT4-011")) == (1, 1, 5000)
    assert "attack BT4-011" in game.moves
    assert Arena(A_battle="ST1-12 new", A_hand="BT4-011").do("digivolve ST1-12 BT4-011").refusal("attack BT4-011")


def test_27_digixros():
    """7-2-2-1, 7-2-2-7, 7-2-2-8, 4-7-8"""
    game = Arena(memory=5, A_battle="BT10-008/ST1-01, ST1-12", A_hand="BT10-009, BT10-049")
    game.do("play BT10-009", "pick BT10-049 BT10-008")
    assert (game.memory, game.field("A")) == (0, ["ST1-12", "BT10-009/BT10-008/BT10-049"])
    assert (game.zone("A", "trash"), game.zone("A", "hand")) == (["ST1-01"], ["blank", "blank"])
    assert "attack BT10-009" in game.moves


def test_28_blast_digivolve():
    """16-26-1, 11-3-2, 12-1-6, 11-5-1-4"""
    game = Arena(A_battle="ST1-05", B_battle="ST1-07, ST1-07, ST2-07", B_hand="BT14-014 x2")
    game.do("attack ST1-05", "activate BT14-014", "pick ST1-07")
    assert game.logged("B drew 1", "Birdramon was deleted")
    assert (game.idle, game.memory, game.count("B", "security")) == (True, 3, 5)


def test_29_burst_digivolve():
    """8-3-3, 8-3-2-1, Q2335"""
    game = Arena(A_battle="BT13-018, BT12-092", A_hand="BT13-020").do("digivolve BT13-018 BT13-020 burst", "no")
    assert (game.memory, game.zone("A", "hand")) == (3, ["BT12-092", "blank"])
    game.do("pass")
    assert (game.field("A"), game.zone("A", "trash")) == (["BT13-018"], ["BT13-020"]) and not game.logged("deleted")
