"""One bit for each thing that an ability can listen for or change.

A position keeps the union of the bits in play, so that a rule pays for an effect only where some card has it.
"""

from deckwright.games.digimon.effects.tree import Deed, Event, Keyword, Timing

BY_NAME: dict[str, int] = {}  # saved games hold the names, since the bits may differ between versions


def _hook(name: str) -> int:
    BY_NAME[name] = 1 << len(BY_NAME)
    return BY_NAME[name]


UNSTABLE = _hook("unstable")  # a rule check may find something to do
GRANT = _hook("grant")
DP = _hook("dp")
SET_DP = _hook("set dp")
TREAT_AS = _hook("treat as")
SECURITY_DP = _hook("security dp")
SILENCE = _hook("silence")
ATTACK_UNSUSPENDED = _hook("attack unsuspended")
DIGIVOLVE_PERMIT = _hook("digivolve permit")
DELETION_LIMIT = _hook("deletion limit")
PLAY_COST = _hook("play cost")
DNA_STAND_IN = _hook("dna stand-in")
BORROW = _hook("borrow")
TURN_ENDS_AT = _hook("turn ends at")
AFTER_BATTLE = _hook("after battle")
ANY_KEYWORD = _hook("keyword")

AT = {timing: _hook(f"at {timing}") for timing in Timing}
ON = {event: _hook(f"on {event}") for event in Event}
WOULD = {
    event: _hook(f"would {event}")
    for event in (Event.PLAY, Event.USE, Event.DIGIVOLVE, Event.LINK, Event.DELETE, Event.LEAVE)
}
NO = {deed: _hook(f"no {deed}") for deed in Deed}
HAS = {keyword: _hook(f"has {keyword}") for keyword in Keyword}

OWN_TIMINGS = sum(
    AT[timing]
    for timing in (
        Timing.ON_PLAY,
        Timing.WHEN_DIGIVOLVING,
        Timing.WHEN_ATTACKING,
        Timing.END_OF_ATTACK,
        Timing.ON_DELETION,
        Timing.WHEN_MOVING,
    )
)
TURN_STARTS = AT[Timing.START_OF_YOUR_TURN] | AT[Timing.START_OF_OPPONENTS_TURN]
MAIN_STARTS = AT[Timing.START_OF_YOUR_MAIN_PHASE] | AT[Timing.START_OF_OPPONENTS_MAIN_PHASE]
TURN_ENDS = AT[Timing.END_OF_YOUR_TURN] | AT[Timing.END_OF_OPPONENTS_TURN] | AT[Timing.END_OF_ALL_TURNS]
IMMUNE = NO[Deed.BE_AFFECTED]
