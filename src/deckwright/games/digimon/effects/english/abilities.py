"""Words for triggers, abilities and requirement lines."""

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.english.effects import keyword_words, statement
from deckwright.games.digimon.effects.english.phrases import TIMINGS, WHOSE, ZONES, joined, only, say, say_all, says
from deckwright.games.digimon.effects.english.things import noun, party

# The verb, then the word before the other party.
_EVENTS = {
    t.Event.PLAY: ("is played", ""),
    t.Event.USE: ("is used", ""),
    t.Event.DIGIVOLVE: ("digivolves", "into "),
    t.Event.ATTACK: ("attacks", ""),
    t.Event.BLOCK: ("blocks", ""),
    t.Event.TARGET_SWITCH: ("has its attack turned aside", ""),
    t.Event.CHECK: ("makes a security check", "of "),
    t.Event.WIN_BATTLE: ("wins a battle", "against "),
    t.Event.DELETE_IN_BATTLE: ("survives a battle that deletes", ""),
    t.Event.DELETE: ("is deleted", ""),
    t.Event.LEAVE: ("leaves the battle area", ""),
    t.Event.SUSPEND: ("suspends", ""),
    t.Event.UNSUSPEND: ("unsuspends", ""),
    t.Event.MOVE: ("comes out of breeding", ""),
    t.Event.HATCH: ("hatches", ""),
    t.Event.LINK: ("gets a link", "of "),
    t.Event.ADD_SOURCE: ("has a card put beneath it", "that is "),
    t.Event.TRASH: ("is trashed", "off "),
    t.Event.ADD_TO_HAND: ("goes to the hand", ""),
    t.Event.DRAW: ("is drawn", ""),
    t.Event.REMOVE_SECURITY: ("leaves security", ""),
    t.Event.ADD_SECURITY: ("goes to security", ""),
    t.Event.PLACE_OPTION: ("is put in the battle area", ""),
    t.Event.RETURN_TO_DECK: ("goes to the deck", "off "),
}


def _on(node: t.On) -> str:
    verb, before_other = _EVENTS[node.event]
    zones = joined((ZONES[zone] for zone in node.zones), "or")
    return (
        f"{party(node.subject)} {verb}"
        + (f" {before_other}{party(node.other)}" if node.other else "")
        + only(node.at_player, " a player")
        + only(node.same_level, " without changing level")
        + only(zones, f" {'for' if node.event == t.Event.LEAVE else 'from'} the {zones}")
        + (f" {say(node.cause)}" if node.cause else "")
    )


def _framed(node: t.Ability, moment: str, body: str) -> str:
    heading = (
        only(node.zone not in (None, t.Zone.BATTLE), f"from the {ZONES[node.zone or t.Zone.BATTLE]}"),
        only(node.turn != t.Player.ANY, f"in {WHOSE[node.turn]} turn"),
        moment,
        only(node.limit, f"{'once' if node.limit == 1 else 'twice'} a turn"),
    )
    return f"{', '.join(filter(None, heading))}: {body}" if any(heading) else body


def _so_long_as(condition: t.Condition | None) -> str:
    return f"so long as {say(condition)}" if condition else ""


def _static(node: t.Static) -> str:
    keywords = [each for each in node.modifiers if isinstance(each, t.WithKeyword)]
    if node.target == t.This() and len(keywords) == len(node.modifiers):
        return _framed(
            node,
            _so_long_as(node.condition),
            f"{only(node.condition or node.turn != t.Player.ANY, 'this one ')}has {joined(map(keyword_words, keywords))}",
        )
    return _framed(node, _so_long_as(node.condition), statement(node.target, node.modifiers))


def _digivolve_from(node: t.DigivolveFrom) -> str:
    cost = f"for {node.cost} memory" if node.cost is not None else "at the usual price"
    stand_in = only(node.as_digimon, f", which stands in for a {node.as_color.lower()} level {node.as_level} Digimon")
    where = only(node.battle_only, " in the battle area")
    return _framed(
        node, _so_long_as(node.condition), f"can go onto {party(node.base)}{where} {cost}{stand_in}".replace("  ", " ")
    )


def _material(node: t.Material) -> str:
    return f"{node.count or 'any number'} × {noun(node.filter)}" + only(
        node.distinct, f", no two of one {node.distinct}"
    )


def _deck_rule(node: t.DeckRule) -> str:
    return f"a deck can hold {node.copies} of these" if node.copies else f"counts as {node.also_number} in a deck"


says(t.On, _on)
says(t.Timed, lambda node: _framed(node, joined((TIMINGS[each] for each in node.timings), "or"), say(node.effect)))
says(t.Triggered, lambda node: _framed(node, f"after {say_all(node.events, 'or')}", say(node.effect)))
says(t.Interrupt, lambda node: _framed(node, f"just before {say_all(node.events, 'or')}", say(node.effect)))
says(t.Static, _static)
says(t.IgnoreColors, lambda node: _framed(node, _so_long_as(node.condition), "needs no matching colours"))
says(t.DigivolveFrom, _digivolve_from)
says(t.DnaFrom, lambda node: f"can be made by DNA from {joined(map(party, node.materials))} for {node.cost} memory")
says(
    t.BurstFrom,
    lambda node: f"can burst onto {party(node.base)} for {node.cost} memory, sending {party(node.tamer)} to the hand",
)
says(t.AppFusionFrom, lambda node: f"can be app fused from two of {joined(node.names)} for {node.cost} memory")
says(t.Material, _material)
says(t.DigiXros, lambda node: f"DigiXros takes {node.reduction} off the price for each of: {say_all(node.materials)}")
says(t.XrosName, lambda node: f"as DigiXros material, counts also as {joined(node.names)}")
says(t.Assembly, lambda node: f"Assembly takes {node.reduction} off the price for all of: {say_all(node.materials)}")
says(t.LinkTo, lambda node: f"can link to {party(node.host)} for {node.cost} memory")
says(t.ArtsDigivolve, lambda _: "Arts Digivolve: after use, it can go onto a fitting card of yours for free")
says(t.DeckRule, _deck_rule)
says(t.Manual, lambda node: node.text)
says(t.CompiledCard, lambda node: ". ".join(map(say, node.abilities)))
