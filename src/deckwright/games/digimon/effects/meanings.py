"""What each keyword means, for the card preview."""

from deckwright.engine.card_rules import TextBox
from deckwright.games.digimon.card import DigimonCard
from deckwright.games.digimon.effects.printed import keywords_of
from deckwright.games.digimon.effects.tree import Keyword as K

MEANINGS = {
    K.SECURITY_ATTACK: "Changes how many security cards one attack turns over. With none left to it, it cannot win.",
    K.BLOCKER: "Can step in front of an enemy attack: suspend it, and it is attacked instead.",
    K.RECOVERY: "That many cards go unseen from your deck onto your security.",
    K.PIERCING: "If its attack kills a Digimon in battle and it is still there, it goes on to check security.",
    K.DRAW: "Take that many cards off your deck into your hand. This is not optional.",
    K.JAMMING: "Survives every battle with a Security Digimon, whatever the DP.",
    K.DIGISORPTION: "Digivolving into it from your hand costs that much less if you suspend a Digimon of yours.",
    K.REBOOT: "Also stands up again at the start of the other player's turn.",
    K.DE_DIGIVOLVE: "Strips up to that many cards off the top of a Digimon, stopping at level 3 or at its last card.",
    K.RETALIATION: "If it alone dies in a battle, the winner is deleted too.",
    K.DIGI_BURST: "The effect that follows is paid for with that many cards from under this Digimon.",
    K.RUSH: "Need not wait a turn before it attacks.",
    K.BLITZ: "Gets one last attack if the memory has already crossed to the other side.",
    K.DELAY: "The card waits on the field. On a later turn, trash it for the effect that follows.",
    K.DECOY: "Can die in place of another listed Digimon of yours that an enemy effect is about to delete.",
    K.ARMOR_PURGE: "Can survive a deletion by shedding its top card, if another lies beneath.",
    K.SAVE: "This card can go beneath a Tamer of yours instead of staying where it is.",
    K.MATERIAL_SAVE: "As it dies, that many of its DigiXros materials can go beneath a Tamer of yours.",
    K.EVADE: "Can survive a deletion by suspending.",
    K.RAID: "Its attack can be turned on the strongest unsuspended enemy Digimon.",
    K.ALLIANCE: "As it attacks, suspend another Digimon of yours to lend it that DP and one more check.",
    K.BARRIER: "Can survive losing a battle at the price of your top security card.",
    K.BLAST_DIGIVOLVE: "During an enemy attack, a Digimon of yours can become this card from your hand, for free.",
    K.FORTITUDE: "If it dies with cards beneath it, it comes straight back for free.",
    K.MIND_LINK: "This Tamer goes to the bottom of a Digimon's stack that holds no Tamer yet.",
    K.PARTITION: "If the enemy removes it outside battle, the listed cards beneath it can all be played for free.",
    K.COLLISION: "While it attacks, every enemy Digimon can block, and one must.",
    K.BLAST_DNA_DIGIVOLVE: "During an enemy attack, DNA digivolve for free from one listed Digimon and one in hand.",
    K.SCAPEGOAT: "Can survive a deletion that you did not cause, by deleting another Digimon of yours.",
    K.VORTEX: "As your turn ends, it can attack a Digimon, even if it has just arrived.",
    K.OVERCLOCK: "As your turn ends, delete a token or listed Digimon of yours: it attacks the player, unsuspended.",
    K.ICECLAD: "Its battles with Digimon on the field go to the taller stack, not to the higher DP.",
    K.DECODE: "If it is removed outside battle, one listed Digimon card beneath it can be played for free.",
    K.FRAGMENT: "Can survive a deletion by trashing that many cards from beneath it.",
    K.EXECUTE: "As your turn ends, it can attack, even an unsuspended Digimon. It is deleted afterwards.",
    K.PROGRESS: "Enemy effects do nothing to it while it attacks.",
    K.LINK: "Can hold that many more link cards.",
    K.TRAINING: "Suspend it to slide your deck's top card beneath it, face down. This works in breeding too.",
    K.USE_REQ: "With a listed Digimon or Tamer on your field, this Option needs no matching colours.",
    K.ASCENSION: "After it dies, it can go on top of your security.",
    K.ENGAGE: "As your turn ends, it can attack.",
    K.GUARD: "Can die to keep your other Digimon from being removed by an enemy effect.",
    K.DETACH: "Can stay on the field by giving up a listed link card, unless your own effect is removing it.",
    K.SUCCESSION: "Has the effects of the highest listed card beneath it.",
}


def glossary(card: DigimonCard) -> list[TextBox]:
    return [TextBox(keyword.value, MEANINGS[keyword]) for keyword in keywords_of(card)]
