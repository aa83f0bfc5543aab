"""Questions about printed cards that need no game: their words, keywords and ways to digivolve."""

import re
from functools import lru_cache

from deckwright.games.digimon.card import ANY_COLOR, EGG, NO_WORDING, TAMER, DigimonCard, DigivolveCost, trait_key
from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.text.boxes import clean_boxes, pieces_of
from deckwright.games.digimon.effects.text.vocabulary import keywords_in
from deckwright.games.digimon.effects.trees import compile_card

_INSTRUCTION_NODES: dict[type[t.Node], t.Keyword] = {
    t.Draw: t.Keyword.DRAW,
    t.Recover: t.Keyword.RECOVERY,
    t.DeDigivolve: t.Keyword.DE_DIGIVOLVE,
    t.DigiBurst: t.Keyword.DIGI_BURST,
    t.Blitz: t.Keyword.BLITZ,
    t.Delay: t.Keyword.DELAY,
    t.Save: t.Keyword.SAVE,
    t.MindLink: t.Keyword.MIND_LINK,
}
_WAY_IN = re.compile(r"\[Digivolve\]|Digivolve:|You may [dD]igivolve this card")
_ALIAS = re.compile(r"\[Rule\]|(?:The name of this|This|Treat this) card")


@lru_cache(maxsize=8192)
def _clean_text(card: DigimonCard) -> str:
    if card.wording != NO_WORDING:
        return "\n".join(clean_boxes(card, card.wording).values())
    words = []
    for node in t.walk(compile_card(card)):
        keyword = _INSTRUCTION_NODES.get(type(node)) or getattr(node, "keyword", None)
        words.append(f"<{keyword}>" if keyword else getattr(node, "name", "") or getattr(node, "trait", ""))
    return " ".join(words)


def keywords_of(card: DigimonCard) -> tuple[t.Keyword, ...]:
    """Every keyword that the card has, gives or mentions, in order of appearance."""
    return tuple(dict.fromkeys(keywords_in(_clean_text(card))))


@lru_cache(maxsize=65536)
def text_has(card: DigimonCard, word: str) -> bool:
    """Whether the card has `word` "in its text": its name, traits or effects, without reminders."""
    if word.startswith("<"):
        return word.strip("<>") in keywords_of(card)
    return word.lower() in "\n".join((card.name, card.option_name, *card.traits, _clean_text(card))).lower()


@lru_cache(maxsize=16384)
def _lines(card: DigimonCard, opening: re.Pattern[str]) -> tuple[t.Ability, ...]:
    """The abilities of just the pieces that begin with `opening`, which is far cheaper than the whole card."""
    from deckwright.games.digimon.effects.compiler import read_piece

    pieces = (piece for _, piece in pieces_of(card, card.wording) if opening.match(piece))
    return tuple(ability for piece in pieces for ability in read_piece(piece))


def digivolve_cost(card: DigimonCard, onto_card: DigimonCard) -> int | None:
    """The least that `card` costs to digivolve onto `onto_card`, by a circle or a requirement line; else None.

    What depends on the game (cards beneath, "while you have ...") is taken to hold.
    """
    if not card.is_digimon or (onto_card.is_option and not onto_card.is_digimon):
        return None
    costs = [circle.cost for circle in card.digivolve_costs if _meets(circle, onto_card)]
    for line in _lines(card, _WAY_IN):
        if isinstance(line, t.DigivolveFrom) and card_passes(line.base, onto_card):
            costs += [line.cost] if line.cost is not None else _costs_as_digimon(card, line, onto_card)
    return min(costs, default=None)


def _has_color(circle: DigivolveCost, colors: tuple[str, ...]) -> bool:
    return circle.color == ANY_COLOR or any(color in colors for color in circle.color.split("/"))


def _meets(circle: DigivolveCost, base: DigimonCard) -> bool:
    if base.category == TAMER:
        return circle.level == TAMER and _has_color(circle, base.colors)
    return (circle.level == str(base.level) or circle.level in base.forms) and _has_color(circle, base.colors)


def _costs_as_digimon(card: DigimonCard, line: t.DigivolveFrom, tamer: DigimonCard) -> list[int]:
    colors = (line.as_color,) if line.as_color else tamer.colors
    return [each.cost for each in card.digivolve_costs if each.level == str(line.as_level) and _has_color(each, colors)]


def _aliases(card: DigimonCard) -> list[t.TreatAs]:
    return [node for node in t.walk(_lines(card, _ALIAS)) if isinstance(node, t.TreatAs)]


def card_passes(test: t.Filter, card: DigimonCard) -> bool:
    """Whether the printed card fits. What only a game can tell is taken to hold."""
    match test:
        case t.AllOf(parts):
            return all(card_passes(part, card) for part in parts)
        case t.AnyOf(parts):
            return any(card_passes(part, card) for part in parts)
        case t.Except(inner):
            return isinstance(inner, t.HasSource) or not card_passes(inner, card)
        case t.OfKind(kind):
            return card.category == TAMER if kind == t.Kind.TAMER else card.is_digimon or card.category == EGG
        case t.HasColor(color):
            return color in card.colors
        case t.Named(name, partly):
            names = [each for also in _aliases(card) for each in also.names + (also.name_parts if partly else ())]
            return _among(name, [card.name.removesuffix(" ACE"), *names], partly)
        case t.HasTrait(trait, partly, excluding):
            traits = [*card.traits, *(each for also in _aliases(card) for each in also.traits)]
            return _among(trait_key(trait), [trait_key(each) for each in traits if each not in excluding], partly)
        case t.InText(word):
            return text_has(card, word)
        case t.StatIs(stat, op, int(limit)) if stat in (t.Stat.LEVEL, t.Stat.COST, t.Stat.PLAY_COST, t.Stat.COLORS):
            value = card.level if stat == t.Stat.LEVEL else len(card.colors) if stat == t.Stat.COLORS else card.cost
            return value is not None and {t.Op.AT_MOST: value <= limit, t.Op.AT_LEAST: value >= limit}.get(
                op, value == limit
            )
    return True


def _among(word: str, words: list[str], partly: bool) -> bool:
    return any(word.lower() in each.lower() if partly else word.lower() == each.lower() for each in words)


def special_digivolve_cost(card: DigimonCard, onto_card: DigimonCard, others: list[DigimonCard]) -> int | None:
    """The same by DNA, Burst or App Fusion, if one of `others` can be the second card that each needs."""
    costs = []
    for line in compile_card(card).abilities:
        pairs: list[tuple[t.Filter, ...]] = []
        if isinstance(line, t.DnaFrom):
            pairs = [line.materials, line.materials[::-1]]
        elif isinstance(line, t.BurstFrom):
            pairs = [(line.base, line.tamer)]
        elif isinstance(line, t.AppFusionFrom):
            pairs = [(t.Named(one), t.Named(two)) for one in line.names for two in line.names if one != two]
        else:
            continue
        if any(
            card_passes(pair[0], onto_card) and any(card_passes(pair[-1], each) for each in others) for pair in pairs
        ):
            costs.append(line.cost)
    return min(costs, default=None)
