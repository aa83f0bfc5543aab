"""Matches for tests, played by bots in the user's place."""

from deckwright.services.playtest.starting import NewGame, new_match


def deal(workspace, game, opponent="greedy", **choices):
    decks = workspace.decks.all(game)
    rival = "" if opponent == "goldfish" else decks[-1].id
    wanted = {"deck_id": decks[0].id, "opponent": opponent, "opponent_deck_id": rival, "seed": 7} | choices
    return new_match(workspace, game, NewGame(**wanted))


def play(match, actions=3_000):
    bot = match.game.play.bot("greedy", 0, {})
    for _ in range(actions):
        if match.state.outcome:
            break
        match.apply(match.bot_move()() if match.bot_is_due else bot.choose(match.state))
    return match


def seen(match):
    return match.state.table((0, 1)), list(match.state.legal_actions()), list(match.state.log)
