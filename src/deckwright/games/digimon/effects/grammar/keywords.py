"""The 44 keywords: those that a card has, and those that are steps of an effect."""

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.grammar.build import NOTHING
from deckwright.games.digimon.effects.grammar.parser import form, listed
from deckwright.games.digimon.effects.text.tokens import keyword_key
from deckwright.games.digimon.effects.text.vocabulary import INSTRUCTIONS

K = t.Keyword
_DESCRIBED = (K.DECOY, K.OVERCLOCK, K.DECODE, K.USE_REQ, K.DETACH, K.SUCCESSION)
_PAIRED = (K.PARTITION, K.BLAST_DNA_DIGIVOLVE)
_NUMBERED = (K.DIGISORPTION, K.MATERIAL_SAVE, K.FRAGMENT, K.LINK)

listed("listed_cards", "listed_card", "&|+")


def _add(keyword: t.Keyword) -> None:
    key = keyword_key(keyword)
    form("keyword_name", f"{key} >", lambda: keyword)
    if keyword in _DESCRIBED:
        form("keyword", rf"{key} \( {{listed_card}} \) >", lambda test: t.WithKeyword(keyword, filters=(test,)))
    elif keyword in _PAIRED:
        form("keyword", rf"{key} \( {{listed_cards}} \) >", lambda tests: t.WithKeyword(keyword, filters=tests))
    elif keyword in _NUMBERED:
        form("keyword", rf"{key} \(? ({{INT}}|{{SIGNED}}) \)? >", lambda a, b: t.WithKeyword(keyword, abs(a or b or 0)))
    elif keyword == K.SECURITY_ATTACK:
        form("keyword", f"{key} {{SIGNED}} >", lambda amount: t.WithKeyword(keyword, amount))
    elif keyword not in INSTRUCTIONS:
        form("keyword", f"{key} >", lambda: t.WithKeyword(keyword))


for _keyword in t.Keyword:
    _add(_keyword)

form("verb", "(trigger|activate)? {instruction}")
form("instruction", "<draw {INT} >", t.Draw)
form("instruction", r"<recovery {SIGNED} (\( deck \))? >", t.Recover)
form("instruction", "<de_digivolve {INT} > (on|to)? {permanents}", lambda count, target: t.DeDigivolve(target, count))
form("instruction", "<blitz >", t.Blitz)
form("instruction", "<save >", t.Save)
form("instruction", "<mind_link > (with|to)? {permanents}", t.MindLink)
# These two are costs: what they pay for is the rest of the ability.
form("instruction", "<delay >", lambda: t.Pay(t.Delay(), NOTHING))
form("instruction", "<digi_burst (:up to)? {INT} >", lambda up_to, n: t.Pay(t.DigiBurst(n, bool(up_to)), NOTHING))
form("clause", "this tamer may <mind_link > (with|to)? {permanents}", lambda target: t.May(t.MindLink(target)))
