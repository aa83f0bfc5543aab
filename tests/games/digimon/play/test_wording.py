"""What questions and the log say."""

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.tree import Duration, Keyword, Timing, Zone
from tests.games.digimon.play.made_up import GAIN, THIS, arena, resolving, seq, theirs, timed, with_abilities


def test_a_lasting_effect_says_what_its_target_gets():
    gains = (t.ChangeDP(-2000), t.WithKeyword(Keyword.SECURITY_ATTACK, -1))
    game = resolving(t.Apply(theirs(count=1), gains, Duration.TURN), B_battle="R-3, R-4")
    assert "to get -2000 DP and Security Attack -1." in game.report["question"]["text"]
    assert game.do("pick R-3").logged("Pup got -2000 DP and Security Attack -1.", "Pup was deleted (0 DP).")


def test_a_question_keeps_its_card_after_that_has_gone_out_of_sight():
    game = with_abilities(timed(Timing.WHEN_ATTACKING, seq(t.Move(THIS, Zone.DECK), t.May(GAIN)))).do("attack X-4")
    prompt = game.state.table([0]).prompt
    assert (prompt.text, prompt.source) == ("Mon X-4: Use this optional effect?", None) and "memory" in prompt.detail


def test_delayed_effects_that_wait_together_name_their_digimon():
    doom = t.ForEach(0, theirs(), t.Later(Timing.END_OF_ALL_TURNS, t.Delete(t.Chosen(0))))
    choices = resolving(doom, B_battle="R-3, R-4").do("pass").report["choices"]
    assert [each["text"].rpartition(" ")[2] for each in choices] == ["(Pup)", "(Hound)"]


def test_a_checked_card_that_does_nothing_says_so():
    assert arena(A_battle="R-3", B_security="T-1").do("attack R-3").logged("T-1 has no security effect")
