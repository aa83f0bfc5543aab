"""Reminder text says nothing new, except where a source has lost the keyword that it explains."""

import re

from deckwright.games.digimon.effects.text.vocabulary import TAG

LOST = "<?>"

# A fragment that identifies each reminder, and the keyword that it stands for. The first match wins.
_KEYWORD_OF = [
    (re.compile(fragment), keyword)
    for fragment, keyword in (
        (r"^Draw (\d+) card", r"<Draw \1>"),
        (r"checks (\d+) additional", r"<Security Attack +\1>"),
        (r"checks (\d+) fewer", r"<Security Attack -\1>"),
        (r"At blocker timing|to attack it instead", "<Blocker>"),
        (r"^Trash (?:up to )?(\d+) cards? from the top", r"<De-Digivolve \1>"),
        (r"^Trash (?:the top card\.|a card from the top)", "<De-Digivolve 1>"),
        (r"^Your Digimon may digivolve into this", "<Blast Digivolve>"),
        (r"the suspended Digimon's DP", "<Alliance>"),
        (r"attack the turn it", "<Rush>"),
        (r"^Unsuspend this Digimon during", "<Reboot>"),
        (r"battles against Security", "<Jamming>"),
        (r"checks it normally would", "<Piercing>"),
        (r"no Tamer cards in its", "<Mind Link>"),
        (r"after losing a battle", "<Retaliation>"),
        (r"deleted in battle, by trashing the top", "<Barrier>"),
        (r"^After this card is placed", "<Delay>"),
        (r"^Place the top card of your deck on", "<Recovery +1>"),
        (r"place (\d+) cards? in this Digimon's DigiXros", r"<Material Save \1>"),
        (r"suspend it to prevent", "<Evade>"),
        (r"top card of this Digimon to prevent", "<Armor Purge>"),
    )
]
# Reminders of rules, which stand with no keyword.
_RULE_REMINDERS = re.compile(
    r"\(?(?:Digivolve unsuspended with the 2 [^.]*other|When you would play this card, you may place specified[^.]*\."
    r" Each placed card reduces the play cost|At the end of the burst digivolution turn, trash this Digimon's top card"
    r"|Trash all of (?:the|its|their) digivolution cards(?: of (?:that|those|your) Digimon)?(?=\.?\)))\.?\)?"
)
# Early cards spell out that a Digimon which is returned loses its digivolution cards.
_RESTATED = re.compile(
    r"((?:[Rr]eturn|[Pp]lace) [^.]{1,200}\.) ?"
    r"Trash (?:all of the digivolution cards of (?:that|those|your) Digimon|that Digimon's digivolution cards)\.?"
)
# A bracket that lacks its end stops at the next tag.
_ASIDE = re.compile(
    rf"\((?=(?:[A-Z][a-z]*|1) [^()]{{12}})(?:(?:[^()]|\([^()]*\)){{1,400}}\)|[^()]{{1,400}}?\.(?= ?(?:{TAG}|・)))"
)
_MEANINGFUL = re.compile(r"\(\w+ Tokens are|\(\S+ Lv\.")
_GAP = re.compile(r"(?<=\S )(?= +[^\s(<]|[.,])")  # two spaces, or a space before punctuation
_DANGLING = re.compile(r"(?:(?<=\bgains)|(?<=\bgain)|(?<=\bwith)|(?<=\band))(?= +(?:[.,]|for the turn|until|and))")
_STRAY_STOP = re.compile(r"(?:^|(?<=Cost \d)) *\.")


def drop_reminders(text: str) -> str:
    text = _RESTATED.sub(r"\1", _RULE_REMINDERS.sub("\n", text))
    kept, position = "", 0
    for aside in _ASIDE.finditer(text):
        kept += text[position : aside.start()]
        position = aside.end()
        in_brackets = kept.count("<") > kept.count(">") or kept.count("[") > kept.count("]")
        kept = (
            kept + aside[0] if in_brackets or _MEANINGFUL.match(aside[0]) else _without(aside[0], kept, text[position:])
        )
    return _DANGLING.sub(f" {LOST}", _STRAY_STOP.sub(f" {LOST}.", kept + text[position:]))


def _without(aside: str, before: str, after: str) -> str:
    """The text so far, with the keyword put back if this reminder has none to explain."""
    keyword = next((found.expand(name) for fragment, name in _KEYWORD_OF if (found := fragment.search(aside[1:]))), "")
    ability_start = max((tag.end() for tag in re.finditer(TAG, before)), default=0)
    sentence_start = max(before.rstrip(". ").rfind(". "), before.rfind("\n"), 0)
    sentence = before[sentence_start:]
    if keyword and before.endswith("  ") and not before.rstrip().endswith((">", ".")):
        return before + keyword
    if (
        (keyword.split()[0].rstrip(">") in sentence)
        if keyword
        else ("<" in before[min(ability_start, sentence_start) :])
    ):
        ended = before.rstrip().endswith(".")
        return before.rstrip(" .") if ended and after.startswith(".") else before.rstrip(" ") + " "
    if not keyword:
        return before + aside  # not known to be a reminder, so the grammar must account for it
    gaps = [gap.start() for gap in _GAP.finditer(sentence)]
    if gaps and not before.endswith("  "):
        gap = sentence_start + gaps[-1]
        return before[:gap] + keyword + before[gap:]
    return before + keyword
