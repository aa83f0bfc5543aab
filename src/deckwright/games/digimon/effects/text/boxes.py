"""A card's wording as corrected, normalised pieces, and the facts that they state."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache

from deckwright.engine.bundled import cards_db
from deckwright.games.digimon.card import DigimonCard, Wording
from deckwright.games.digimon.effects.text.normalise import normalise
from deckwright.games.digimon.effects.text.pieces import split
from deckwright.games.digimon.effects.text.vocabulary import TAGS, keywords_in

_NUMBER_OR_NAME = re.compile(r"\[([^][]*)\]|(\d+)")
_NOT_NAMES = re.compile(r"(?:DNA |Burst |Arts )?Digivolve|App Fusion|Link|Rule")


@cache
def _corrections() -> dict[str, list[dict[str, str]]]:
    by_card: dict[str, list[dict[str, str]]] = {}
    for fix in tomllib.loads((cards_db("digimon") / "corrections.toml").read_text(encoding="utf-8"))["fix"]:
        for number in fix["cards"]:
            by_card.setdefault(number, []).append(fix)
    return by_card


def clean_boxes(card: DigimonCard, wording: Wording) -> dict[str, str]:
    """Each box that has text. A correction applies only while the fault that it describes is there."""
    boxes = {box: normalise(text) for box, text in wording._asdict().items() if text}
    for fix in _corrections().get(card.number, ()) if boxes else ():
        if "find" in fix:
            boxes = {box: text.replace(fix["find"], fix["put"]) for box, text in boxes.items()}
        elif not any(re.search(fix["unless"], text) for text in boxes.values()):
            box = fix.get("box", "requirements")
            boxes[box] = f"{boxes.get(box, '')}\n{fix['add']}"
    return boxes


def pieces_of(card: DigimonCard, wording: Wording) -> Iterator[tuple[str, str]]:
    """Each piece, after the name of its box."""
    for box, text in clean_boxes(card, wording).items():
        for piece in split(text):
            yield box, piece


def stated_facts(card: DigimonCard, wording: Wording) -> set[str]:
    """The numbers, names and keywords. 1 is left out, since wordings swap it with "a" and "one"."""
    facts: set[str] = set()
    for text in clean_boxes(card, wording).values():
        facts.update(keywords_in(text))
        for name, number in _NUMBER_OR_NAME.findall(text):
            if name.startswith(("DigiXros", "Assembly")):
                facts.update(re.findall(r"\d+", name))
            elif name.lower() not in TAGS and not _NOT_NAMES.fullmatch(name):
                facts.add(name or number)
    return facts - {"1", ""}
