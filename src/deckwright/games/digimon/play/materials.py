"""DigiXros and Assembly: which cards can go under a card as it is played."""

from collections.abc import Sequence

from deckwright.games.digimon.play.ability import RULES, Face, MaterialSlot, Recipe
from deckwright.games.digimon.play.model import Position, Refs, Source
from deckwright.games.digimon.play.standing import face_of
from deckwright.games.digimon.play.terms import FIRST_STACK


def facts(face: Face, fact: str) -> frozenset[object]:
    """A face's values of "name", "level", "color" or "number"."""
    if fact == "color":
        return face.colors
    if fact == "name":
        return frozenset(face.names)
    value = {"level": face.level, "number": face.card.number}[fact]
    return frozenset() if value is None else frozenset([value])


def all_differ(faces: Sequence[Face], fact: str) -> bool:
    """Whether each face can be counted under a value of its own. A card of two colours may stand for either."""

    def assign(rest: Sequence[Face], taken: frozenset[object]) -> bool:
        if not rest:
            return True
        values = facts(rest[0], fact)
        if fact == "name":
            return not values & taken and assign(rest[1:], taken | values)
        return any(assign(rest[1:], taken | {value}) for value in values - taken)

    return assign(faces, frozenset())


def fits_slot(s: Position, source: Source, slot: MaterialSlot, ref: int, xros: bool) -> bool:
    if slot.test(s, source, ref):
        return True
    names = face_of(s, ref).xros_names if xros else ()
    return bool(names) and any(name in slot.names for name in names)


def _fits_a_slot(s: Position, source: Source, recipe: Recipe, ref: int) -> bool:
    for slot in recipe.slots:  # noqa: SIM110 (a generator costs more than the tests)
        if fits_slot(s, source, slot, ref, not recipe.whole):
            return True
    return False


def arrange(s: Position, card: int, recipe: Recipe, refs: Refs) -> Refs | None:
    """The materials in the order of the slots that they fill, or None if they do not all find one."""
    source = Source(RULES, s.owners[card], card)

    def place(rest: Refs, filled: tuple[Refs, ...]) -> Refs | None:
        if not rest:
            return tuple([ref for group in filled for ref in group])
        for index, slot in enumerate(recipe.slots):
            group = (*filled[index], rest[0])
            if (slot.copies is not None and len(group) > slot.copies) or not fits_slot(
                s, source, slot, rest[0], not recipe.whole
            ):
                continue
            if slot.distinct and not all_differ([face_of(s, ref) for ref in group], slot.distinct):
                continue
            if (found := place(rest[1:], (*filled[:index], group, *filled[index + 1 :]))) is not None:
                return found
        return None

    return place(refs, ((),) * len(recipe.slots))


def candidates(
    s: Position, card: int, recipe: Recipe, chosen: Refs, allowed: Sequence[tuple[Refs, int]] = ()
) -> list[int]:
    """What can be added to the materials chosen so far. Effects may have `allowed` other cards, each up to a number."""
    player, source = s.players[s.owners[card]], Source(RULES, s.owners[card], card)
    pool = player.trash if recipe.whole else [*player.hand, *[each.id for each in player.battle]]
    for cards, _ in () if recipe.whole else allowed:
        if sum(ref in cards for ref in chosen) < sum(most for others, most in allowed if others == cards):
            pool = [*pool, *cards]
    return [
        ref
        for ref in dict.fromkeys(pool)
        if ref != card
        and ref not in chosen
        and ref not in s.reserved
        and not (ref >= FIRST_STACK and s.stacks[ref].face.is_token)
        and _fits_a_slot(s, source, recipe, ref)
        and (not chosen or arrange(s, card, recipe, (ref, *chosen)) is not None)
    ]


def reduction_from(recipe: Recipe, chosen: Refs) -> int:
    if not recipe.whole:
        return recipe.reduction * len(chosen)
    return recipe.reduction if len(chosen) >= _size(recipe) else 0


def _size(recipe: Recipe) -> int:
    return sum([slot.copies or 1 for slot in recipe.slots])


def best_reduction(s: Position, card: int, recipe: Recipe, chosen: Refs = ()) -> int:
    needed = _size(recipe) - len(chosen) if recipe.whole else 0
    found = candidates(s, card, recipe, chosen) if len(s.players[s.owners[card]].trash) >= needed else []
    for ref in found if len(found) >= needed else ():
        if arrange(s, card, recipe, (*chosen, ref)) is not None:
            chosen += (ref,)
    return reduction_from(recipe, chosen)


def most_saved(s: Position, card: int) -> int:
    return sum([best_reduction(s, card, recipe) for recipe in s.faces[card].recipes])
