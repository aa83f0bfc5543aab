"""Official rulings on BT6 to BT10, EX1, EX2, ST12 and ST13. Each name starts with the ruling's id."""

from tests.games.digimon.play.arena import Arena


def test_q3254_memory_is_gained_though_nothing_can_hatch():
    game = Arena(A_battle="ST1-08/ST1-05, EX1-066", A_breeding="ST1-02", A_eggs="ST1-01", B_battle="ST2-10 suspended")
    game.do("attack ST1-08 ST2-10", "yes")
    assert (game.memory, game.zone("A", "eggs")) == (4, ["ST1-01"])


def test_q1917_an_option_lends_its_inherited_effect():
    game = Arena(A_battle="ST1-07", A_hand="BT9-109, BT9-012").do("use BT9-109", "attack ST1-07", "yes")
    assert game.field("A") == ["BT9-012/ST1-07/BT9-109"]


def test_q1606_the_rules_trash_what_effects_cannot():
    game = Arena(A_battle="BT7-058, BT7-059/BT9-109", A_hand="BT19-063").do("attack BT7-058", "yes", "yes")
    assert (game.field("A"), game.zone("A", "trash")) == (["BT19-063/BT7-058/BT7-059"], ["BT9-109"])


def test_q1928_digimon_and_tamers_each_count():
    game = Arena(memory=10, A_hand="BT9-112", B_battle="ST1-10, ST2-10, ST1-12").do("play BT9-112")
    assert game.memory == -1


def test_q1773_a_use_cost_stops_at_zero():
    game = Arena(A_battle="ST1-02", A_hand="BT8-097", B_battle=", ".join(["ST2-10"] * 7)).do("use BT8-097")
    assert game.memory == 3


def test_q1774_a_security_digimon_that_cannot_be_played_is_trashed():
    game = Arena(memory=6, A_battle="ST1-10", A_hand="BT8-097", B_security="ST8-06, ...")
    game.do("use BT8-097", "attack ST1-10")
    assert (game.field("B"), game.zone("B", "trash")) == ([], ["ST8-06"])


def test_q1804_the_card_with_the_effect_can_be_part_of_its_cost():
    game = Arena(memory=8, A_battle="ST1-02", A_hand="ST1-16", B_battle="ST1-09/BT9-012/ST1-07")
    game.do("use ST1-16", "yes", "pick ST1-07")
    assert game.field("B") == ["ST1-09"]


def test_q1805_zero_dp_is_not_an_effect_that_would_delete():
    game = Arena(memory=7, A_battle="ST3-02", A_hand="ST3-16", B_battle="ST1-09/BT9-012/ST1-07").do("use ST3-16")
    assert game.idle and game.field("B") == []


def test_q1401_a_discard_by_your_own_effect_triggers():
    game = Arena(A_battle="ST6-07/ST6-03/BT6-006").do("attack ST6-07")
    assert (game.count("A", "trash"), game.count("A", "hand")) == (1, 1)


def test_q1963_fewer_checks_is_still_the_keyword():
    game = Arena(memory=4, A_battle="ST3-09", A_hand="BT10-042", B_battle="ST2-07")
    assert game.do("digivolve ST3-09 BT10-042", "pass", "attack ST2-07").memory == -3


def test_q1964_the_new_cards_keyword_silences_it_at_once():
    game = Arena(A_battle="ST1-10", A_hand="BT3-019, BT3-016", B_battle="BT10-042").do("digivolve ST1-10 BT3-019")
    assert game.idle and game.memory == 0


def test_q1754_a_ban_on_reductions_binds_its_own_player():
    game = Arena(memory=10, A_battle="BT8-071", A_hand="BT9-112", B_battle="ST1-10")
    assert game.do("play BT9-112").memory == -10


def test_q1755_playing_for_free_is_no_reduction():
    game = Arena(A_battle="BT2-039", A_hand="ST3-03", B_battle="BT8-071").do("attack BT2-039", "yes")
    assert (game.field("A"), game.memory) == (["BT2-039", "ST3-03"], 3)


def test_q1808_a_trait_is_not_a_name():
    game = Arena(A_battle="BT9-012", A_hand="BT9-015").do("digivolve BT9-012 BT9-015")
    assert game.dp("BT9-015") == 8000


def test_q1971_plant_traits_count_as_vegetation():
    game = Arena(A_hand="BT10-046", A_deck="BT1-071, ...").do("play BT10-046")
    assert game.zone("A", "hand") == ["BT1-071"]


def test_q1974_digisorption_comes_before_the_card_is_inherited():
    game = Arena(A_battle="BT10-048", A_hand="BT2-047").do("digivolve BT10-048 BT2-047", "yes")
    assert game.count("A", "hand") == 1


def test_q1416_a_security_effect_is_not_a_tamers():
    assert Arena(A_battle="ST1-05, BT6-021", B_security="ST2-13, ...").do("attack ST1-05").memory == 3


def test_q1652_the_cost_can_be_paid_without_digivolving():
    game = Arena(memory=4, A_battle="BT7-085", A_trash="BT4-011 x5", A_hand="BT7-016").do("activate BT7-085", "no")
    assert game.field("A") == ["BT7-085" + "/BT4-011" * 5]


def test_q1653_four_cards_do_not_pay_for_five():
    assert Arena(A_battle="BT7-085", A_trash="BT4-011 x4", A_hand="BT7-016").refusal("activate BT7-085")


def test_q1673_q1674_a_card_that_left_the_trash_loses_its_deletion_effect():
    game = Arena(A_battle="BT5-071", A_hand="BT7-107").do("use BT7-107")
    assert (game.zone("A", "hand"), game.memory) == (["BT5-071"], 2)


def test_q1977_a_digimon_can_suspend_itself_as_its_cost():
    game = Arena(A_battle="BT10-053", A_hand="ST4-04").do("activate BT10-053", "yes")
    assert game.suspended("BT10-053") and "ST4-04" in game.field("A")


def test_q1978_blitz_does_not_suspend_by_an_effect():
    game = Arena(A_battle="ST1-08, ST4-13/BT10-053", A_hand="BT7-016").do("digivolve ST1-08 BT7-016", "yes")
    assert (game.count("B", "security"), game.memory) == (4, -1)


def test_q1769_a_move_by_an_effect_is_a_move():
    game = Arena(A_battle="ST4-09, BT1-089", A_breeding="ST4-02", B_battle="BT8-094").do("activate BT1-089")
    assert game.memory == 1


def test_q1770_a_turn_can_end_in_the_breeding_phase():
    game = Arena(phase="breeding", memory=1, A_breeding="ST16-03", B_battle="BT8-094, ST1-02").do("move")
    assert (game.player, game.memory) == ("B", -1)


def test_q1831_options_cannot_play_digimon_under_a_ban():
    game = Arena(memory=4, A_battle="ST2-05/ST2-02", A_hand="ST2-15", B_battle="BT9-033").do("use ST2-15")
    assert game.idle and game.field("A") == ["ST2-05/ST2-02"]


def test_q1832_a_reduction_is_not_a_play_by_an_effect():
    game = Arena(memory=10, A_hand="BT9-112", B_battle="BT9-033").do("play BT9-112")
    assert (game.field("A"), game.memory) == (["BT9-112"], -7)


def test_q1946_instead_offers_either():
    keys = {"memory": 4, "A_battle": "BT10-088", "A_hand": "BT10-019", "A_trash": "ST1-09", "A_deck": "BT10-021, ..."}
    assert Arena(**keys).do("play BT10-019", "mode 1").zone("A", "hand") == ["BT10-021"]
    assert Arena(**keys).do("play BT10-019", "mode 2", "yes").zone("A", "hand") == ["ST1-09"]


def test_q1726_a_boost_outlasts_armor_purge():
    game = Arena(memory=4, A_battle="ST2-02", A_hand="BT8-038", A_trash="BT8-012", B_battle="ST2-10 suspended")
    game.do("digivolve ST2-02 BT8-038", "attack BT8-038 ST2-10", "yes")
    assert game.dp("ST2-02") == 5000


def test_q3255_you_in_a_granted_effect_is_its_holder():
    game = Arena(A_battle="ST2-02", A_hand="EX1-068", B_battle="ST1-05").do("use EX1-068", "pass", "attack ST1-05")
    assert game.memory == -1


def test_q2018_sources_of_a_digimon_are_not_under_a_tamer():
    keys = {"memory": 8, "A_hand": "BT19-063"}
    game = Arena(**keys, A_battle="BT10-088, BT4-025/BT7-058/ST2-12").do("play BT19-063", "yes")
    assert game.idle and game.memory == 0
    game = Arena(**keys, A_battle="BT10-088, ST2-12/BT7-058").do("play BT19-063", "yes", "pick BT7-058")
    assert game.memory == 2


def test_q1504_digivolving_places_no_source():
    game = Arena(A_battle="ST5-05/BT7-005, P-107", A_hand="ST5-07").do("activate P-107", "yes")
    assert game.zone("A", "hand") == ["blank"]


def test_q1907_a_grant_to_all_reaches_a_digimon_played_later():
    game = Arena(memory=10, A_battle="ST5-14", A_hand="BT9-102, ST5-10, ST5-12")
    game.do("use BT9-102", "yes", "pick ST5-10", "play ST5-12")
    assert "attack ST5-12" in game.moves


def test_q2035_q2036_a_checked_card_is_out_of_security():
    game = Arena(A_battle="ST1-10, BT1-084", B_security="BT10-101, blank x3")
    game.do("attack ST1-10", "pick ST1-10", "pick BT1-084")
    assert (game.field("A"), game.zone("A", "security")[0]) == ([], "BT1-084")


def test_q762_an_option_is_placed_whatever_it_revealed():
    game = Arena(A_battle="ST1-02", A_hand="ST12-15").do("use ST12-15")
    assert "ST12-15" in game.field("A") and game.count("A", "trash") == 3


def test_q763_a_waiting_reduction_meets_a_digivolution_by_effect():
    game = Arena(A_battle="ST1-08, ST12-15, P-103", A_hand="ST1-11").do("activate ST12-15", "activate P-103", "yes")
    assert game.memory == 2


def test_q4705_checks_go_on_after_armor_purge():
    game = Arena(A_battle="BT8-012/ST1-02", A_hand="BT8-095", B_security="ST2-10, ...")
    game.do("use BT8-095", "attack BT8-012", "yes")
    assert (game.field("A"), game.count("B", "security")) == (["ST1-02"], 3)


def test_q1873_you_may_instead_leaves_the_first_choice_open():
    game = Arena(memory=10, A_hand="BT9-080", A_trash="ST6-02, ST3-05", A_security="blank")
    assert game.do("play BT9-080", "mode 1", "pick ST6-02").field("A") == ["BT9-080", "ST6-02"]


def test_q1915_q1916_repeated_de_digivolving_keeps_to_one_digimon():
    stacks = "ST1-11/ST1-10/ST1-09/ST1-05, ST2-11/ST2-09/ST2-05"
    game = Arena(memory=6, A_battle="ST5-02, ST6-02", A_hand="BT9-107, ST1-02 x2", B_battle=stacks)
    game.do("use BT9-107", "pick ST1-02 ST1-02", "pick ST1-11")
    assert game.idle and game.field("B") == ["ST1-09/ST1-05", "ST2-11/ST2-09/ST2-05"]
