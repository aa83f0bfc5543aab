"""Official rulings on the cards of BT6 to BT14, EX1 to EX4 and ST12 to ST16. Each name starts with the ruling's id."""

from tests.games.digimon.play.arena import Arena


def test_q2149_both_described_cards_must_be_added():
    game = Arena(A_hand="BT12-021", A_deck="BT8-021, BT3-093, ...").do("play BT12-021")
    assert game.idle and sorted(game.zone("A", "hand")) == ["BT3-093", "BT8-021"]


def test_q2093_the_second_half_works_without_the_first():
    game = Arena(A_battle="BT11-061", A_deck="BT11-061, ...").do("activate BT11-061")
    assert game.field("A") == ["BT11-061/BT11-061"]


def test_q3254_memory_is_gained_though_nothing_can_hatch():
    game = Arena(A_battle="ST1-08/ST1-05, EX1-066", A_breeding="ST1-02", A_eggs="ST1-01", B_battle="ST2-10 suspended")
    game.do("attack ST1-08 ST2-10", "yes")
    assert (game.memory, game.zone("A", "eggs")) == (4, ["ST1-01"])


def test_q1917_an_option_lends_its_inherited_effect():
    game = Arena(A_battle="ST1-07", A_hand="BT9-109, BT9-012").do("use BT9-109", "attack ST1-07", "yes")
    assert game.field("A") == ["BT9-012/ST1-07/BT9-109"]


def test_q1606_the_rules_trash_what_effects_cannot():
    game = Arena(A_battle="BT7-058, BT7-059/BT9-109", A_hand="BT19-063").do("attack BT7-058", "yes")
    assert (game.field("A"), game.zone("A", "trash")) == (["BT19-063/BT7-058/BT7-059"], ["BT9-109"])


def test_q2364_both_trashes_are_added_before_dividing():
    game = Arena(memory=5, A_hand="BT13-111", A_trash="blank x12", B_trash="blank x8").do("play BT13-111")
    assert game.memory == 0


def test_q1928_digimon_and_tamers_each_count():
    game = Arena(memory=10, A_hand="BT9-112", B_battle="ST1-10, ST2-10, ST1-12").do("play BT9-112")
    assert game.memory == -1


def test_q2394_any_cards_may_come_from_two_stacks():
    game = Arena(memory=4, A_hand="BT14-026", B_battle="ST1-08/ST1-05/ST1-02, ST2-09/ST2-05/ST2-02")
    game.do("play BT14-026", "pick ST1-05 ST2-05")
    assert game.field("B") == ["ST1-08/ST1-02", "ST2-09/ST2-02"]


def test_q1773_a_use_cost_stops_at_zero():
    game = Arena(A_battle="ST1-02", A_hand="BT8-097", B_battle=", ".join(["ST2-10"] * 7)).do("use BT8-097")
    assert game.memory == 3


def test_q1774_a_security_digimon_that_cannot_be_played_is_trashed():
    game = Arena(memory=6, A_battle="ST1-10", A_hand="BT8-097", B_security="ST8-06, ...")
    game.do("use BT8-097", "attack ST1-10")
    assert (game.field("B"), game.zone("B", "trash")) == ([], ["ST8-06"])


def test_q3523_a_digimon_played_at_zero_dp_has_no_on_play():
    game = Arena(A_battle="ST3-10", A_hand="EX4-074", B_hand="BT1-029", memory=1)
    game.do("digivolve ST3-10 EX4-074", "play BT1-029")
    assert (game.zone("B", "trash"), game.count("B", "hand")) == (["BT1-029"], 1)


def test_q1804_the_card_with_the_effect_can_be_part_of_its_cost():
    game = Arena(memory=8, A_battle="ST1-02", A_hand="ST1-16", B_battle="ST1-09/BT9-012/ST1-07")
    game.do("use ST1-16", "yes", "pick ST1-07")
    assert game.field("B") == ["ST1-09"]


def test_q1805_zero_dp_is_not_an_effect_that_would_delete():
    game = Arena(memory=7, A_battle="ST3-02", A_hand="ST3-16", B_battle="ST1-09/BT9-012/ST1-07").do("use ST3-16")
    assert game.idle and game.field("B") == []


def test_q4995_a_digimon_placed_under_another_loses_its_sources():
    game = Arena(memory=4, A_battle="ST6-07", A_hand="BT12-083", B_battle="ST1-02/ST1-01, ST2-10")
    game.do("digivolve ST6-07 BT12-083")
    assert (game.field("B"), game.zone("B", "trash")) == (["ST2-10/ST1-02"], ["ST1-01"])


def test_q1401_a_discard_by_your_own_effect_triggers():
    game = Arena(A_battle="ST6-07/ST6-03/BT6-006").do("attack ST6-07")
    assert (game.count("A", "trash"), game.count("A", "hand")) == (1, 1)


def test_q1963_fewer_checks_is_still_the_keyword():
    game = Arena(memory=4, A_battle="ST3-09", A_hand="BT10-042", B_battle="ST2-07")
    assert game.do("digivolve ST3-09 BT10-042", "pass", "attack ST2-07").memory == -3


def test_q1964_the_new_cards_keyword_silences_it_at_once():
    game = Arena(A_battle="ST1-10", A_hand="BT3-019, BT3-016", B_battle="BT10-042").do("digivolve ST1-10 BT3-019")
    assert game.idle and game.memory == 0


def test_q2411_an_if_does_not_govern_then():
    game = Arena(memory=4, A_hand="BT14-037", A_security="blank x6", B_battle="ST2-10").do("play BT14-037")
    assert (game.count("A", "security"), game.dp("ST2-10")) == (6, 6000)


def test_q1754_a_ban_on_reductions_binds_its_own_player():
    game = Arena(memory=10, A_battle="BT8-071", A_hand="BT9-112", B_battle="ST1-10")
    assert game.do("play BT9-112").memory == -10


def test_q1755_playing_for_free_is_no_reduction():
    game = Arena(A_battle="BT2-039", A_hand="ST3-03", B_battle="BT8-071").do("attack BT2-039", "yes")
    assert (game.field("A"), game.memory) == (["BT2-039", "ST3-03"], 3)


def test_q2147_a_deleted_attacker_has_no_end_of_attack():
    keys = {"A_battle": "ST7-09/BT12-016"}
    assert Arena(**keys, B_security="BT1-084, ...").do("attack ST7-09").memory == 3
    assert Arena(**keys).do("attack ST7-09").memory == 5


def test_q2220_a_granted_trigger_is_lost_with_its_condition():
    game = Arena(A_battle="ST9-11/BT12-088", B_security="BT2-098, ...").do("attack ST9-11")
    assert (game.dp("ST9-11"), game.memory) == (9000, 3)


def test_q2222_a_check_triggers_before_the_battle():
    game = Arena(A_battle="ST9-11/BT12-088", B_security="ST2-10, ...").do("attack ST9-11")
    assert (game.field("A"), game.memory) == ([], 5)


def test_q1808_a_trait_is_not_a_name():
    game = Arena(A_battle="BT9-012", A_hand="BT9-015").do("digivolve BT9-012 BT9-015")
    assert game.dp("BT9-015") == 8000


def test_q1971_plant_traits_count_as_vegetation():
    game = Arena(A_hand="BT10-046", A_deck="BT1-071, ...").do("play BT10-046")
    assert game.zone("A", "hand") == ["BT1-071"]


def test_q1974_digisorption_comes_before_the_card_is_inherited():
    game = Arena(A_battle="BT10-048", A_hand="BT2-047").do("digivolve BT10-048 BT2-047", "yes")
    assert game.count("A", "hand") == 1


def test_q2180_revealed_cards_must_all_be_returned():
    game = Arena(memory=4, A_hand="BT12-048, ST1-12, ST2-12").do("play BT12-048", "yes", "pick ST1-12 ST2-12", "done")
    assert game.zone("A", "hand") == ["blank"] * 2 and sorted(game.zone("A", "deck")[-2:]) == ["ST1-12", "ST2-12"]


def test_q2183_both_sides_are_counted_together():
    game = Arena(memory=6, A_battle="ST4-13, ST4-02, ST1-12", A_hand="BT12-057", B_battle="ST1-02, ST1-04, ST2-12")
    assert game.do("digivolve ST4-13 BT12-057").memory == 2


def test_q2185_dna_makes_a_new_unsuspended_digimon():
    game = Arena(A_battle="ST2-05 suspended, ST4-07 suspended", A_hand="ST9-05", B_battle="BT12-057")
    assert not game.do("digivolve ST2-05 ST9-05 dna").suspended("ST9-05")


def test_q2207_q2208_any_block_switches_the_target():
    game = Arena(A_battle="BT12-068, ST1-10", A_hand="ST1-12", B_battle="ST2-07")
    assert "ST1-12" in game.do("attack ST1-10", "block ST2-07", "yes").field("A")


def test_q2259_a_ban_on_digivolving_covers_dna():
    game = Arena(A_breeding="BT13-007", A_battle="ST2-05, ST4-07", A_hand="ST9-05")
    assert not [move for move in game.moves if move.startswith("digivolve")]


def test_q2260_a_ban_on_digivolving_covers_a_tamer_as_a_digimon():
    assert Arena(A_breeding="BT13-007", A_battle="BT1-085", A_hand="BT4-011").refusal("digivolve BT1-085 BT4-011")


def test_q2344_the_opponent_must_draw_too():
    game = Arena(A_battle="BT11-020, BT13-097").do("attack BT11-020", "yes")
    assert game.idle and (game.count("A", "hand"), game.count("B", "hand")) == (1, 1)


def test_q2407_a_search_need_not_digivolve():
    game = Arena(phase="start", A_battle="BT14-033", A_security="ST3-05, ...").do("no")
    assert game.idle and (game.field("A"), game.count("A", "security")) == (["BT14-033"], 5)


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


def test_q2118_the_declared_target_counts_after_raid():
    game = Arena(A_battle="BT12-068", B_battle="BT11-092, ST5-12, ST2-10")
    game.do("attack BT12-068", "yes", "yes")
    assert game.suspended("BT11-092") and game.logged("battled Machinedramon")


def test_q2341_then_works_with_no_target_before_it():
    assert Arena(memory=5, A_battle="ST1-03", A_hand="BT13-095").do("play BT13-095", "yes").memory == 1


def test_q2367_q2368_one_of_each_means_all_of_them():
    game = Arena(memory=10, A_breeding="BT13-007/BT3-075/BT2-020/ST1-02", A_hand="BT13-112", A_deck="none")
    game.do("play BT13-112", "yes", "pick BT3-075")
    assert sorted(game.field("A")) == ["BT13-112", "BT2-020", "BT3-075"]
    assert sorted(game.zone("A", "trash")) == ["BT13-007", "ST1-02"]


def test_q1769_a_move_by_an_effect_is_a_move():
    game = Arena(A_battle="ST4-09, BT1-089", A_breeding="ST4-02", B_battle="BT8-094").do("activate BT1-089")
    assert game.memory == 1


def test_q1770_a_turn_can_end_in_the_breeding_phase():
    game = Arena(phase="breeding", memory=1, A_breeding="ST16-03", B_battle="BT8-094, ST1-02").do("move")
    assert (game.player, game.memory) == ("B", -1)


def test_q2390_a_second_sentence_stands_alone():
    game = Arena(phase="start", A_battle="BT14-020", B_battle="ST2-07").do("attack BT14-020")
    assert game.idle and game.count("B", "security") == 4


def test_q1831_options_cannot_play_digimon_under_a_ban():
    game = Arena(memory=4, A_battle="ST2-05/ST2-02", A_hand="ST2-15", B_battle="BT9-033").do("use ST2-15")
    assert game.idle and game.field("A") == ["ST2-05/ST2-02"]


def test_q1832_a_reduction_is_not_a_play_by_an_effect():
    game = Arena(memory=10, A_hand="BT9-112", B_battle="BT9-033").do("play BT9-112")
    assert (game.field("A"), game.memory) == (["BT9-112"], -7)


def test_q1946_instead_offers_either():
    keys = {"memory": 4, "A_battle": "BT10-088", "A_hand": "BT10-019", "A_trash": "ST1-09", "A_deck": "BT10-021, ..."}
    answers = Arena(**keys).do("play BT10-019").moves
    hands = [Arena(**keys).do("play BT10-019", answer).zone("A", "hand") for answer in answers]
    assert sorted(hands) == [["BT10-021"], ["ST1-09"]]


def test_q2371_an_effect_that_digivolves_keeps_the_requirements():
    keys = {"A_battle": "ST6-07/ST6-03/BT14-006", "A_deck": "none"}
    assert Arena(**keys, A_hand="BT14-074").do("attack ST6-07").field("A") == ["ST6-07/ST6-03/BT14-006"]
    assert Arena(**keys, A_hand="BT4-083").do("attack ST6-07", "yes").field("A")[0].startswith("BT4-083/")


def test_q2485_a_cost_can_be_paid_for_nothing():
    game = Arena(A_battle="BT14-102").do("attack BT14-102", "yes")
    assert (game.field("A"), game.zone("A", "security")[-1]) == ([], "BT14-102")


def test_q2340_a_described_card_in_the_hand_need_not_be_shown():
    game = Arena(A_battle="BT13-093", A_breeding="BT13-007", A_hand="BT3-075", B_battle="ST2-10 suspended")
    game.do("attack BT13-093 ST2-10", "no")
    assert game.zone("A", "hand") == ["BT3-075"]


def test_q3440_q3441_a_gained_keyword_and_both_trashes():
    assert "attack EX4-006" in Arena(A_hand="EX4-006", A_trash="blank x12", B_trash="blank x8").do("play EX4-006").moves
    assert Arena(A_hand="EX4-006", A_trash="blank x12", B_trash="blank x7").do("play EX4-006").refusal("attack EX4-006")


def test_q2173_for_each_scales_one_choice():
    game = Arena(memory=4, A_battle="ST3-09, ST3-12, BT2-087", A_hand="BT12-043", B_battle="ST1-10, ST2-10")
    game.do("digivolve ST3-09 BT12-043", "pick ST1-10")
    assert game.idle and (game.dp("ST1-10"), game.dp("ST2-10")) == (6000, 12000)


def test_q2174_a_tamer_gets_no_dp():
    assert Arena(A_battle="BT12-043, BT13-095").dp("BT13-095") is None


def test_q1726_a_boost_outlasts_armor_purge():
    game = Arena(memory=4, A_battle="ST2-02", A_hand="BT8-038", A_trash="BT8-012", B_battle="ST2-10 suspended")
    game.do("digivolve ST2-02 BT8-038", "attack BT8-038 ST2-10", "yes")
    assert game.dp("ST2-02") == 5000


def test_q3255_you_in_a_granted_effect_is_its_holder():
    game = Arena(A_battle="ST2-02", A_hand="EX1-068", B_battle="ST1-05").do("use EX1-068", "pass", "attack ST1-05")
    assert game.memory == -1


def test_q3507_again_for_each_colour():
    game = Arena(memory=7, A_battle="ST3-02", A_hand="EX4-068", B_battle="ST1-10, ST2-10")
    game.do("use EX4-068", "pick ST1-10", "pick ST2-10")
    assert game.idle and (game.dp("ST1-10"), game.dp("ST2-10")) == (6000, 6000)


def test_q2018_sources_of_a_digimon_are_not_under_a_tamer():
    keys = {"memory": 8, "A_hand": "BT19-063"}
    game = Arena(**keys, A_battle="BT10-088, BT4-025/BT7-058/ST2-12").do("play BT19-063", "yes")
    assert game.idle and game.memory == 0
    game = Arena(**keys, A_battle="BT10-088, ST2-12/BT7-058").do("play BT19-063", "yes", "pick BT7-058")
    assert game.memory == 2


def test_q2280_a_target_that_cannot_switch_cannot_be_redirected():
    game = Arena(A_battle="BT13-029", B_battle="BT11-092, ST5-12, ST2-07", B_hand="blank x8")
    assert game.do("attack BT13-029", "yes").count("B", "security") == 4


def test_q2281_q2282_one_stack_loses_all_the_cards_and_the_play_sees_itself():
    stack = "ST1-10/ST1-08/ST1-05/ST1-02/ST1-01"
    game = Arena(memory=10, A_battle="ST2-12", A_hand="BT13-030", B_battle=f"{stack}, ST2-05/ST2-02")
    game.do("play BT13-030", "resolve 1", "pick ST1-10")
    assert game.field("B") == ["ST2-05/ST2-02"] and "ST1-10" in game.zone("B", "hand")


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


def test_q2134_q2135_a_budget_need_not_be_used_and_a_new_digimon_cannot_attack():
    game = Arena(memory=7, A_battle="BT12-070 new", A_hand="BT11-107", B_battle="ST2-02, ST2-05")
    game.do("use BT11-107", "pick ST2-02", "done")
    assert game.idle and (game.field("B"), game.count("B", "security")) == (["ST2-05"], 5)


def test_q762_an_option_is_placed_whatever_it_revealed():
    game = Arena(A_battle="ST1-02", A_hand="ST12-15").do("use ST12-15")
    assert "ST12-15" in game.field("A") and game.count("A", "trash") == 3


def test_q763_a_waiting_reduction_meets_a_digivolution_by_effect():
    game = Arena(A_battle="ST1-08, ST12-15, P-103", A_hand="ST1-11").do("activate ST12-15", "activate P-103", "yes")
    assert game.memory == 2


def test_q2133_a_cost_with_no_use_can_be_paid():
    game = Arena(A_battle="ST5-05", A_hand="BT11-105", A_trash="BT11-061").do("use BT11-105", "yes")
    assert game.field("A") == ["ST5-05/BT11-061"]


def test_q2426_going_under_a_card_is_leaving():
    game = Arena(memory=4, A_battle="ST6-07", A_hand="BT12-083", B_battle="ST5-02/BT14-056, BT14-064")
    game.do("digivolve ST6-07 BT12-083", "yes")
    assert game.field("B") == ["ST5-02/BT14-056"]


def test_q2429_a_rule_name_is_an_exact_name():
    game = Arena(A_battle="ST5-12/BT14-064, ST5-02", A_deck="BT14-060, ...", B_battle="ST2-10 suspended")
    assert "BT14-060" in game.do("attack ST5-02 ST2-10", "yes").field("A")


def test_q4705_checks_go_on_after_armor_purge():
    game = Arena(A_battle="BT8-012/ST1-02", A_hand="BT8-095", B_security="ST2-10, ...")
    game.do("use BT8-095", "attack BT8-012", "yes")
    assert (game.field("A"), game.count("B", "security")) == (["ST1-02"], 3)
