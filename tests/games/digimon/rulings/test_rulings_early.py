"""Official rulings on the cards of ST1 to ST10 and BT1 to BT5. Each test's name starts with the ruling's id."""

from tests.games.digimon.play.arena import Arena


def test_q1248_checks_go_on_after_memory_crosses():
    game = Arena(memory=0, A_battle="ST1-08/ST1-07", B_battle="BT4-097").do("attack ST1-08", "yes")
    assert (game.count("B", "security"), game.player) == (3, "B")


def test_q1249_a_replaced_security_card_was_still_removed():
    game = Arena(A_battle="ST1-05", B_battle="BT4-097", B_security="BT1-107, ...").do("attack ST1-05", "yes")
    assert (game.count("B", "security"), game.memory) == (5, 2)


def test_q919_for_every_rounds_down():
    assert Arena(A_battle="ST3-10/BT1-060", A_security="blank x2").dp("ST3-10") == 12000
    assert Arena(A_battle="ST3-10/BT1-060", A_security="blank x3").dp("ST3-10") == 13000


def test_q1254_attacking_a_digimon_is_not_being_blocked():
    keys = {"A_battle": "BT4-011", "A_hand": "BT4-098", "B_battle": "ST2-02 suspended, ST2-07"}
    assert Arena(**keys).do("use BT4-098", "attack BT4-011 ST2-02", "skip").memory == 2
    assert Arena(**keys).do("use BT4-098", "attack BT4-011 ST2-02", "block ST2-07").memory == 5


def test_q1255_all_reaches_later_arrivals():
    game = Arena(A_battle="ST2-05", B_security="BT4-098, ...", B_breeding="ST1-02", B_hand="ST1-04")
    game.do("attack ST2-05", "pass", "move", "play ST1-04")
    assert [game.stack(number)["checks"] for number in ("ST1-02", "ST1-04")] == [2, 2]


def test_q952_recovery_depends_on_the_card_taken():
    keys = {"memory": 5, "A_hand": "BT1-087", "A_security": "ST1-02, ST3-02"}
    assert Arena(**keys).do("play BT1-087", "pick ST1-02").zone("A", "security") == ["ST3-02"]
    assert sorted(Arena(**keys).do("play BT1-087", "pick ST3-02").zone("A", "security")) == ["ST1-02", "blank"]


def test_q1356_a_waiting_trigger_resolves_after_blitz_declares():
    game = Arena(A_battle="ST1-10", A_hand="BT5-086").do("digivolve ST1-10 BT5-086", "resolve 1", "yes")
    assert game.count("B", "security") == 4 and not game.suspended("BT5-086")


def test_q1357_a_prevented_deletion_triggers_nothing():
    game = Arena(memory=10, A_battle="ST1-05/ST7-05", A_hand="ST1-16", B_battle="BT5-086/ST1-10")
    game.do("use ST1-16", "yes")
    assert (game.field("B"), game.memory) == (["BT5-086"], 2)


def test_q746_a_digimon_placed_on_top_of_security_is_the_card_trashed():
    game = Arena(memory=10, A_battle="ST3-02, ST6-02", A_hand="ST10-14", B_battle="ST2-05")
    game.do("use ST10-14", "mode top")
    assert (game.zone("B", "trash"), game.zone("B", "security")) == (["ST2-05"], ["blank"] * 5)


def test_q747_a_digimon_that_cannot_enter_security_stays():
    game = Arena(A_battle="ST5-05", A_hand="BT9-103", B_battle="ST3-02, ST6-02", B_hand="ST10-14")
    game.do("use BT9-103", "pass", "use ST10-14", "mode bottom")
    assert (game.field("A"), game.count("A", "security")) == (["ST5-05"], 5)


def test_q1303_digisorption_reduces_nothing_under_a_ban():
    game = Arena(A_battle="ST4-02", A_hand="BT2-045", B_battle="BT5-021").do("digivolve ST4-02 BT2-045", "yes")
    assert game.memory == 1


def test_q707_adding_a_revealed_card_is_compulsory():
    game = Arena(A_hand="ST9-02", A_deck="BT8-021, ...").do("play ST9-02")
    assert game.idle and game.zone("A", "hand") == ["BT8-021"]


def test_q994_only_a_suspended_digimon_becomes_unsuspended():
    assert Arena(phase="start", A_battle="ST4-02/BT2-004").memory == 3
    assert Arena(phase="start", A_battle="ST4-02/BT2-004 suspended").memory == 4


def test_q1137_the_base_may_be_the_digimon_suspended():
    game = Arena(A_battle="ST4-09", A_hand="BT3-103, ST4-13").do("use BT3-103", "digivolve ST4-09 ST4-13", "yes")
    assert game.memory == 3 and game.suspended("ST4-13")


def test_q1138_the_colour_tested_is_the_bases():
    game = Arena(memory=5, A_battle="ST2-05, ST4-02", A_hand="BT3-103, ST9-11")
    game.do("use BT3-103", "digivolve ST2-05 ST9-11")
    assert game.idle and game.memory == 1


def test_q1278_an_option_in_use_is_not_in_the_trash():
    for trash, memory in ((9, 3), (10, 4)):
        assert Arena(A_battle="ST6-02", A_hand="BT4-111", A_trash=f"blank x{trash}").do("use BT4-111").memory == memory


def test_q623_the_turn_ends_only_after_the_attack():
    game = Arena(memory=1, A_battle="ST1-08/ST1-07", B_security="ST2-13, ...").do("attack ST1-08")
    assert (game.count("B", "security"), game.player) == (3, "B")


def test_q683_a_watcher_deleted_at_the_same_time_does_nothing():
    keys = {"A_battle": "ST1-08/ST7-05", "B_battle": "ST2-09 suspended, ST2-02 suspended"}
    assert Arena(**keys).do("attack ST1-08 ST2-09").memory == 3
    assert Arena(**keys).do("attack ST1-08 ST2-02").memory == 4


def test_q977_a_recovered_card_is_checked_next():
    game = Arena(A_battle="ST1-08/ST1-07", B_security="BT1-107", B_deck="ST2-02, ...").do("attack ST1-08")
    assert (game.zone("B", "trash"), game.winner) == (["ST2-02", "BT1-107"], None)


def test_q1274_q1275_a_condition_is_tested_once_after_the_boost():
    game = Arena(A_battle="BT3-019, ST5-02", A_hand="BT4-109", B_battle="ST3-02", B_hand="ST3-14")
    game.do("use BT4-109", "pick BT3-019", "pass", "use ST3-14", "pick BT3-019")
    assert game.dp("BT3-019") == 15000 and "Blocker" in game.keywords("BT3-019")


def test_q1284_one_of_two_named_cards_is_still_added():
    game = Arena(A_hand="BT5-007", A_deck="BT1-084, ...").do("play BT5-007")
    assert game.zone("A", "hand") == ["BT1-084"]


def test_q682_a_permission_also_serves_an_effect_that_digivolves():
    game = Arena(A_battle="ST7-03, P-103", A_hand="ST7-09", B_battle="ST2-10").do("activate P-103", "yes")
    assert (game.field("A"), game.memory) == (["ST7-09/ST7-03"], 1)


def test_q946_two_grants_of_a_check_add_up():
    game = Arena(A_battle="ST1-10/ST1-08/ST1-05/ST1-02/ST1-01, BT1-085, BT1-085").do("attack ST1-10")
    assert game.count("B", "security") == 2


def test_q1040_a_scaled_change_has_one_target():
    game = Arena(memory=6, A_battle="ST3-02", A_hand="BT2-098, blank", B_battle="ST2-05, ST2-10")
    game.do("use BT2-098", "pick ST2-05")
    assert game.idle and (game.dp("ST2-05"), game.dp("ST2-10")) == (3000, 12000)


def test_q721_a_second_target_is_chosen_afresh():
    game = Arena(memory=5, A_battle="ST9-05", A_hand="ST9-14", B_battle="ST1-02, ST1-10 suspended")
    game.do("use ST9-14", "pick ST1-02", "pick ST1-10")
    assert game.zone("B", "hand") == ["ST1-10"] and game.suspended("ST1-02")


def test_q1268_then_does_not_depend_on_the_step_before():
    assert Arena(A_battle="ST3-02", A_hand="BT4-104", A_security="none").do("use BT4-104").memory == 5


def test_q1252_your_own_effect_can_remove_security():
    assert Arena(A_battle="ST3-02, BT4-097", A_hand="BT4-104").do("use BT4-104", "yes").memory == 6


def test_q1090_two_copies_can_fill_two_descriptions():
    game = Arena(A_hand="BT3-062", A_deck="BT3-019 x2, ...").do("play BT3-062", "pick BT3-019")
    assert game.zone("A", "hand") == ["BT3-019"] * 2


def test_q1131_q886_only_options_lose_their_security_effects():
    game = Arena(A_battle="ST1-08/ST1-07", A_hand="BT3-097", B_security="ST1-16, ST2-12, ...")
    game.do("use BT3-097", "attack ST1-08")
    assert (game.field("A"), game.field("B"), game.zone("B", "trash")) == (["ST1-08/ST1-07"], ["ST2-12"], ["ST1-16"])


def test_q631_each_copy_of_an_inherited_effect_triggers():
    game = Arena(A_battle="ST3-06/ST3-04, ST3-06/ST3-04", A_hand="ST3-14", B_battle="ST2-03").do("use ST3-14")
    assert (game.field("B"), game.memory) == ([], 3)


def test_q700_a_digimon_played_from_security_has_its_on_play():
    game = Arena(A_battle="ST1-10", B_security="ST8-06, ...").do("attack ST1-10")
    assert (game.field("B"), game.count("B", "hand")) == (["ST8-06"], 2)


def test_q991_q992_while_counts_once():
    assert Arena(A_battle="ST2-09/BT1-115, ST2-12, ST2-12").dp("ST2-09") == 8000
    assert not Arena(A_battle="BT1-115, ST1-12").do("attack BT1-115").suspended("BT1-115")


def test_q1058_q1059_a_card_placed_on_top_of_the_sources():
    keys = {"A_battle": "ST1-10/ST1-08", "A_hand": "BT3-019, BT3-016"}
    game = Arena(**keys).do("digivolve ST1-10 BT3-019", "yes")
    assert (game.field("A"), game.memory) == (["BT3-019/BT3-016/ST1-10/ST1-08"], 3)
    assert Arena(**keys).do("digivolve ST1-10 BT3-019", "no").memory == 0


def test_q1244_a_repeated_effect_may_hit_one_digimon_twice():
    game = Arena(memory=6, A_battle="ST3-10", A_hand="BT4-091", B_battle="ST2-10, ST1-10")
    game.do("digivolve ST3-10 BT4-091", "pick ST2-10", "pick ST2-10")
    assert game.field("B") == ["ST1-10"]


def test_q720_colours_are_those_of_the_top_card():
    assert Arena(A_battle="ST2-10/ST9-11/ST1-05").dp("ST2-10") == 13000


def test_q1219_digimon_that_were_already_suspended_count():
    game = Arena(
        memory=5, A_battle="ST4-09/ST4-07/ST4-02/ST4-01", A_hand="BT4-062", B_battle="ST2-10 suspended, ST1-10"
    )
    game.do("digivolve ST4-09 BT4-062", "yes")
    assert (game.field("B"), game.zone("B", "deck")[-1]) == (["ST1-10"], "ST2-10")


def test_q1385_a_permission_does_not_work_in_breeding():
    assert Arena(A_breeding="BT1-084", A_hand="BT5-111").refusal("digivolve BT1-084 BT5-111")
    assert Arena(A_battle="BT1-084", A_hand="BT5-111").do("digivolve BT1-084 BT5-111").memory == 0


def test_q1231_q1232_a_bracketed_name_is_exact():
    game = Arena(memory=9, A_battle="BT4-086", A_hand="BT4-086").do("play BT4-086")
    assert game.idle and (game.count("A", "battle"), game.memory) == (2, 0)


def test_q1338_a_grant_by_name_ends_with_the_name():
    game = Arena(A_battle="ST5-10/BT5-063, ST5-10 new", A_hand="BT3-075", memory=5)
    assert "attack ST5-10@2" in game.moves
    assert game.do("digivolve ST5-10@2 BT3-075").refusal("attack BT3-075")


def test_q1348_zero_dp_is_not_deletion_by_an_effect():
    assert Arena(A_battle="ST3-02", A_hand="ST3-14", B_battle="BT5-071").do("use ST3-14").memory == 1
    assert Arena(memory=10, A_battle="ST1-02", A_hand="ST1-16", B_battle="BT5-071").do("use ST1-16").memory == 1


def test_q695_a_standing_bonus_starts_during_the_attack():
    game = Arena(A_battle="ST2-05/ST8-04/ST8-01", A_hand="blank x7", B_security="ST1-05, ...").do("attack ST2-05")
    assert game.dp("ST2-05") == 6000


def test_q920_two_targets_means_two():
    game = Arena(memory=7, A_hand="BT1-061", B_battle="ST2-10, ST1-10, ST3-10").do("play BT1-061", "pick ST2-10")
    assert game.moves == ["pick B:ST1-10", "pick B:ST3-10"]


def test_q954_a_condition_does_not_see_breeding():
    assert Arena(A_battle="BT1-088", A_breeding="ST4-09").refusal("activate BT1-088")
    assert "activate BT1-088" in Arena(A_battle="BT1-088, ST4-09").moves


def test_q1210_a_cost_that_cannot_be_paid_gives_nothing():
    game = Arena(A_battle="BT4-048", A_security="none", B_battle="ST2-10").do("attack BT4-048")
    assert game.idle and game.suspended("BT4-048") and game.dp("ST2-10") == 12000


def test_q644_no_checks_cannot_win():
    game = Arena(A_battle="ST3-02", A_hand="ST3-15", A_security="none", B_battle="ST2-05")
    assert game.do("use ST3-15", "pass", "attack ST2-05").winner is None


def test_q645_check_modifiers_add_up_before_the_floor():
    game = Arena(A_battle="ST3-02", A_hand="ST3-15", B_battle="ST1-08/ST1-07")
    assert game.do("use ST3-15", "pass", "attack ST1-08").count("A", "security") == 5


def test_q676_q677_deletion_effects_wait_and_the_turn_player_goes_first():
    game = Arena(A_battle="BT5-071", A_hand="ST6-15", B_battle="BT1-035").do("use ST6-15", "yes")
    assert game.logged("Leomon was deleted", "A gained 1", "B gained 2")


def test_q990_an_attack_that_costs_more_memory_than_you_have():
    game = Arena(memory=1, A_battle="BT1-114").do("attack BT1-114")
    assert (game.count("B", "security"), game.player, game.memory) == (2, "B", -4)


def test_q1023_this_digimons_name_is_the_top_cards():
    game = Arena(memory=10, A_battle="ST5-07/BT2-053", A_hand="BT2-053, ST5-07").do("play BT2-053")
    assert game.zone("A", "hand") == ["ST5-07"]
    assert game.do("play ST5-07").zone("A", "hand") == ["blank"]


def test_q1142_a_ban_on_all_binds_later_arrivals():
    game = Arena(A_battle="ST4-09, BT1-089", A_breeding="ST4-02", B_security="BT3-105, ...")
    game.do("attack ST4-09", "activate BT1-089")
    assert "ST4-02" in game.field("A") and game.refusal("attack ST4-02")


def test_q1354_a_token_can_pay_a_cost():
    game = Arena(A_battle="BT2-082.token1", A_hand="BT5-085").do("play BT5-085")
    assert (game.field("A"), game.memory) == (["BT5-085"], 0)


def test_q1360_start_of_turn_comes_before_reboot():
    game = Arena(phase="start", A_battle="BT5-089", B_battle="BT3-019 suspended")
    assert game.memory == 5 and not game.suspended("BT3-019")


def test_q1366_digivolving_loses_a_waiting_attack_effect():
    for first, memory in (("BT5-089", 3), ("BT4-057", 4)):
        game = Arena(A_battle="BT4-057, BT5-089", A_deck="ST4-13, ...")
        game.do("attack BT4-057", f"resolve {first}", "yes", "yes")
        assert (game.field("A")[0], game.memory) == ("ST4-13/BT4-057", memory)


def test_q619_q620_if_counts_once_and_not_in_breeding():
    assert Arena(phase="start", A_battle="ST2-12", B_battle="ST1-02, ST1-04").memory == 4
    assert Arena(phase="start", A_battle="ST2-12", B_breeding="ST1-02").memory == 3


def test_q678_one_of_two_cards_can_be_played():
    game = Arena(memory=7, A_battle="ST6-14", A_hand="ST6-16", A_trash="ST6-07").do("use ST6-16", "yes")
    assert "ST6-07" in game.field("A")


def test_q978_a_cost_stops_at_zero():
    game = Arena(A_battle="ST4-09", A_hand="BT1-109, ST4-12").do("use BT1-109", "digivolve ST4-09 ST4-12")
    assert game.memory == 1


def test_q979_a_reduction_does_not_reach_breeding():
    game = Arena(memory=5, A_breeding="ST4-09", A_hand="BT1-109, ST4-12")
    assert game.do("use BT1-109", "digivolve ST4-09 ST4-12").memory == 0


def test_q1014_each_repeat_has_its_own_target():
    game = Arena(memory=4, A_battle="ST3-09, ST3-12, BT2-087", A_hand="BT2-041", B_battle="ST1-10, ST2-10")
    game.do("digivolve ST3-09 BT2-041", "pick ST1-10", "pick ST2-10")
    assert (game.dp("ST1-10"), game.dp("ST2-10")) == (8000, 8000)


def test_q1096_protection_from_effects_does_not_stop_zero_dp():
    game = Arena(memory=10, A_battle="ST1-02, ST3-02", A_hand="ST1-16, ST3-14", B_battle="BT3-075, ST5-03")
    assert game.do("use ST1-16", "pick ST5-03").field("B") == ["BT3-075", "ST5-03"]
    assert game.do("use ST3-14", "pick ST5-03").field("B") == ["BT3-075"]


def test_q1112_q1113_trashed_security_has_no_effect():
    game = Arena(memory=4, A_battle="ST6-09", A_hand="BT3-090", B_security="ST2-13, ...")
    game.do("digivolve ST6-09 BT3-090")
    assert (game.count("A", "security"), game.count("B", "security"), game.memory) == (4, 4, 0)


def test_q1163_a_tamer_underneath_is_trashed_with_the_digimon():
    game = Arena(A_battle="BT1-085", A_hand="BT4-011", B_battle="ST2-10 suspended")
    game.do("digivolve BT1-085 BT4-011", "attack BT4-011 ST2-10")
    assert sorted(game.zone("A", "trash")) == ["BT1-085", "BT4-011"]


def test_q1233_q1234_rush_stays_through_digivolution():
    game = Arena(memory=6, A_battle="ST6-09", A_hand="BT4-087, ST6-07", A_trash="ST6-05")
    game.do("digivolve ST6-09 BT4-087", "yes", "digivolve ST6-05 ST6-07")
    assert "attack ST6-07" in game.moves


def test_q1377_q1378_a_token_has_its_name():
    game = Arena(memory=4, A_battle="BT2-082.token1, ST5-14", A_hand="BT5-104").do("use BT5-104", "yes")
    assert game.count("A", "battle") == 3
