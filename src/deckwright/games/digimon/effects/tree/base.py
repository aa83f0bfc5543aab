"""The kinds of node, and the small vocabularies that nodes share.

"You" is the player whose effect it is. An *object* is either a permanent (a stack on the field, which has the facts
of its top card as changed by effects) or a single card anywhere else.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Node:
    """Any part of an effect tree."""


@dataclass(frozen=True, slots=True)
class Target(Node):
    """Gives a list of objects."""


@dataclass(frozen=True, slots=True)
class Filter(Node):
    """Is true or false of one object."""


@dataclass(frozen=True, slots=True)
class Number(Node):
    """Gives an integer, or nothing (the DP of a Tamer). Comparing with nothing is false; as an amount it is 0."""


@dataclass(frozen=True, slots=True)
class Condition(Node):
    """Is true or false of the game."""


@dataclass(frozen=True, slots=True)
class Effect(Node):
    """Does as much as it can. It *happened* if it changed anything, and its *affected* objects are those changed."""


@dataclass(frozen=True, slots=True)
class Modifier(Node):
    """Changes an object or a player for as long as it applies."""


Amount: TypeAlias = int | Number


class Player(StrEnum):
    YOU = auto()
    OPPONENT = auto()
    ANY = auto()  # either player in a test; both, turn player first, in an instruction


class Zone(StrEnum):
    BATTLE = auto()
    BREEDING = auto()
    HAND = auto()
    DECK = auto()
    TRASH = auto()
    SECURITY = auto()
    REVEALED = auto()  # the cards that this effect revealed and has not yet sent anywhere
    SOURCES = auto()  # the cards beneath a permanent's top card, be it a Digimon or a Tamer
    STACK = auto()  # a permanent's cards with its top card; empty when nothing lies beneath the top card
    LINKS = auto()
    EGG_DECK = auto()  # only ever a place to take from: an egg that is sent to DECK goes there by rule


class End(StrEnum):
    """An end of the deck, of security or of a stack."""

    TOP = auto()
    BOTTOM = auto()
    EITHER = auto()  # the player who acts picks top or bottom


class Kind(StrEnum):
    DIGIMON = auto()  # as a permanent, also a Digi-Egg card or a token; as a card, a Digimon or dual card only
    TAMER = auto()
    OPTION = auto()  # as a card, also a dual card
    EGG = auto()
    TOKEN = auto()


class Stat(StrEnum):
    DP = auto()
    LEVEL = auto()
    COST = auto()  # the play cost, or the use cost of a card that has none
    PLAY_COST = auto()  # as COST, but a dual card has none
    SOURCES = auto()  # how many cards lie beneath
    COLORS = auto()  # how many colours
    LINKS = auto()  # how many link cards


class Op(StrEnum):
    AT_MOST = auto()
    AT_LEAST = auto()
    EQUAL = auto()
    LESS = auto()
    MORE = auto()


class Duration(StrEnum):
    TURN = auto()  # this turn, whoever's it is
    OPPONENTS_TURN = auto()  # to the end of the opponent's turn: this one if it is theirs, else their coming one
    YOUR_TURN = auto()  # the same, for your turn
    ATTACK = auto()  # to the end of this attack
    BATTLE = auto()  # to the end of this battle
    FOREVER = auto()  # for as long as the permanent stays


class Timing(StrEnum):
    """The printed tags that say when an ability runs."""

    ON_PLAY = auto()
    WHEN_DIGIVOLVING = auto()
    WHEN_ATTACKING = auto()
    END_OF_ATTACK = auto()
    ON_DELETION = auto()
    WHEN_LINKING = auto()  # this card becomes a link card
    WHEN_MOVING = auto()
    START_OF_YOUR_TURN = auto()
    START_OF_OPPONENTS_TURN = auto()
    START_OF_YOUR_MAIN_PHASE = auto()
    START_OF_OPPONENTS_MAIN_PHASE = auto()
    END_OF_YOUR_TURN = auto()
    END_OF_OPPONENTS_TURN = auto()
    END_OF_ALL_TURNS = auto()
    SECURITY = auto()  # this card is checked
    OPTION = auto()  # an Option's first [Main] effect, which runs when the card is used
    MAIN = auto()  # activated by its player in an idle main phase, if its leading If holds and its Pay can be paid
    COUNTER = auto()  # activated likewise, in the counter window


class Keyword(StrEnum):
    """The 44 keywords. Each value is the printed name."""

    SECURITY_ATTACK = "Security Attack"
    BLOCKER = "Blocker"
    RECOVERY = "Recovery"
    PIERCING = "Piercing"
    DRAW = "Draw"
    JAMMING = "Jamming"
    DIGISORPTION = "Digisorption"
    REBOOT = "Reboot"
    DE_DIGIVOLVE = "De-Digivolve"
    RETALIATION = "Retaliation"
    DIGI_BURST = "Digi-Burst"
    RUSH = "Rush"
    BLITZ = "Blitz"
    DELAY = "Delay"
    DECOY = "Decoy"
    ARMOR_PURGE = "Armor Purge"
    SAVE = "Save"
    MATERIAL_SAVE = "Material Save"
    EVADE = "Evade"
    RAID = "Raid"
    ALLIANCE = "Alliance"
    BARRIER = "Barrier"
    BLAST_DIGIVOLVE = "Blast Digivolve"
    FORTITUDE = "Fortitude"
    MIND_LINK = "Mind Link"
    PARTITION = "Partition"
    COLLISION = "Collision"
    BLAST_DNA_DIGIVOLVE = "Blast DNA Digivolve"
    SCAPEGOAT = "Scapegoat"
    VORTEX = "Vortex"
    OVERCLOCK = "Overclock"
    ICECLAD = "Iceclad"
    DECODE = "Decode"
    FRAGMENT = "Fragment"
    EXECUTE = "Execute"
    PROGRESS = "Progress"
    LINK = "Link"
    TRAINING = "Training"
    USE_REQ = "Use Req."
    ASCENSION = "Ascension"
    ENGAGE = "Engage"
    GUARD = "Guard"
    DETACH = "Detach"
    SUCCESSION = "Succession"
