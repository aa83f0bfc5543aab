"""The tags and keyword names that cards print."""

import re

from deckwright.games.digimon.effects.tree import Keyword, Player, Timing, Zone

TIMING_TAGS = {
    "On Play": Timing.ON_PLAY,
    "When Digivolving": Timing.WHEN_DIGIVOLVING,
    "When Attacking": Timing.WHEN_ATTACKING,
    "End of Attack": Timing.END_OF_ATTACK,
    "On Deletion": Timing.ON_DELETION,
    "When Linking": Timing.WHEN_LINKING,
    "When Moving": Timing.WHEN_MOVING,
    "Start of Your Turn": Timing.START_OF_YOUR_TURN,
    "Start of Opponent's Turn": Timing.START_OF_OPPONENTS_TURN,
    "Start of Your Main Phase": Timing.START_OF_YOUR_MAIN_PHASE,
    "Start of Opponent's Main Phase": Timing.START_OF_OPPONENTS_MAIN_PHASE,
    "End of Your Turn": Timing.END_OF_YOUR_TURN,
    "End of Opponent's Turn": Timing.END_OF_OPPONENTS_TURN,
    "End of All Turns": Timing.END_OF_ALL_TURNS,
    "Security": Timing.SECURITY,
    "Main": Timing.MAIN,
    "Counter": Timing.COUNTER,
}
TURN_TAGS = {"Your Turn": Player.YOU, "Opponent's Turn": Player.OPPONENT, "All Turns": Player.ANY}
ZONE_TAGS = {"Hand": Zone.HAND, "Trash": Zone.TRASH, "Breeding": Zone.BREEDING}
LIMIT_TAGS = {"Once Per Turn": 1, "Twice Per Turn": 2}
TAGS = {tag.lower(): tag for tag in (*TIMING_TAGS, *TURN_TAGS, *ZONE_TAGS, *LIMIT_TAGS)}
TAG = r"\[(?:" + "|".join(TAGS.values()) + r")\]"

# Keywords that are steps of an effect. The others are something that a card has.
INSTRUCTIONS = frozenset(
    {
        Keyword.DRAW,
        Keyword.RECOVERY,
        Keyword.DE_DIGIVOLVE,
        Keyword.DIGI_BURST,
        Keyword.BLITZ,
        Keyword.DELAY,
        Keyword.SAVE,
        Keyword.MIND_LINK,
    }
)
KEYWORD = re.compile("<(" + "|".join(re.escape(name) for name in sorted(Keyword, key=len, reverse=True)) + ")")


def keywords_in(clean_text: str) -> list[Keyword]:
    return [Keyword(name) for name in KEYWORD.findall(clean_text)]
