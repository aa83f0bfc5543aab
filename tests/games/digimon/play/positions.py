"""Random scenarios in which a given ability has a fair chance: they are filled with cards that its text asks for."""

from deckwright.engine.rng import Rng
from deckwright.games.digimon.effects import compile_card, tree
from deckwright.games.digimon.play import hooks, terms
from deckwright.games.digimon.play.ability import DNA, FUSION, RULES
from deckwright.games.digimon.play.dealing import empty_position
from deckwright.games.digimon.play.interpreter.filters import reads_only_the_face
from deckwright.games.digimon.play.interpreter.forms import test_of as lower_filter
from deckwright.games.digimon.play.model import Match, Position, Source
from deckwright.games.digimon.play.stacks import add_cards

_ARRIVING = hooks.AT[tree.Timing.ON_PLAY] | hooks.AT[tree.Timing.WHEN_DIGIVOLVING]
_REQUIREMENTS = tree.DigivolveFrom | tree.DnaFrom | tree.BurstFrom | tree.AppFusionFrom | tree.LinkTo
_REQUIREMENTS |= tree.DigiXros | tree.Assembly
_ANY = tree.AllOf(())
_STARTS = hooks.TURN_STARTS | hooks.MAIN_STARTS
_OFF_FIELD = {terms.HAND: "hand", terms.TRASH: "trash", terms.SECURITY: "face up"}


def printed_part(node):
    """A filter that every card passes which could pass `node` in some position."""
    if isinstance(node, tree.AllOf | tree.AnyOf):
        return type(node)(tuple(map(printed_part, node.parts)))
    if isinstance(node, tree.StatIs) and node.stat is tree.Stat.DP and isinstance(node.value, int):
        return node
    prints = isinstance(node, tree.HasKeyword | tree.HasTiming) or (
        isinstance(node, tree.InStatus) and node.status.startswith("has_")
    )
    return node if prints or reads_only_the_face(node) else _ANY


class Cast:
    """Finds the cards of a pool that pass a filter."""

    def __init__(self, rules, pool):
        self.faces = [rules.face(card) for card in pool]
        self._all = empty_position(Position, Match(("A", "B"), 0), 0, False)
        add_cards(self._all, 0, self.faces, terms.TRASH)
        self._all.hooks, self._found = 0, {}
        self.digimon = [face for face in self.faces if face.is_digimon and face.dp]
        self.tamers = [face for face in self.faces if face.is_tamer]
        self.eggs = [face for face in self.faces if face.is_egg]
        self.linkers = [face for face in self.faces if face.links]

    def passing(self, node):
        node = printed_part(node)
        if node not in self._found:
            test, source = lower_filter(node), Source(RULES, 0, 0)
            self._found[node] = [face for card, face in enumerate(self.faces) if test(self._all, source, card)]
        return self._found[node]

    def mentioned(self, node):
        """A list of cards for each description in a tree."""
        filters = [each for each in tree.walk(node) if isinstance(each, tree.Filter)]
        inner = {part for each in filters if isinstance(each, tree.AllOf) for part in each.parts}
        filters = [each for each in filters if each not in inner]
        if any(isinstance(each, tree.Cause) and each.means is tree.Means.DIGI_BURST for each in tree.walk(node)):
            filters.append(tree.HasKeyword(tree.Keyword.DIGI_BURST))
        filters += [
            tree.Named(name) for each in tree.walk(node) if type(each) is tree.AppFusionFrom for name in each.names
        ]
        return [found for each in dict.fromkeys(filters) if 0 < len(found := self.passing(each)) < len(self.digimon)]

    def materials(self, face):
        """A list of cards for each of its requirement lines."""
        lines = [each for each in compile_card(face.card).abilities if isinstance(each, _REQUIREMENTS)]
        return self.mentioned(tree.CompiledCard(tuple(lines)))

    def bases(self, face):
        return [found for route in face.plain_routes if (found := self.passing(route.base_node))]

    def successor(self, node, rng):
        """For an effect that digivolves or links: one card that it could bring in, and what that card needs."""
        kinds = tree.Digivolve | tree.DnaDigivolve | tree.AppFuse | tree.Link | tree.DnaStandIn
        action = next((each for each in tree.walk(node) if isinstance(each, kinds)), None)
        if any(isinstance(each, tree.On) and each.event is tree.Event.LINK for each in tree.walk(node)):
            action = tree.Link(tree.This(), tree.This(), tree.Price())
        if action is None:
            return []
        wanted = action.target if isinstance(action, tree.Link) else action.into
        faces = self.passing(wanted if isinstance(wanted, tree.Filter) else getattr(wanted, "filter", None) or _ANY)
        if isinstance(action, tree.Link):
            faces = [face for face in faces if face.links]
        elif not isinstance(action, tree.Digivolve):
            kind = FUSION if isinstance(action, tree.AppFuse) else DNA
            faces = [face for face in faces if any(route.kind == kind for route in face.other_routes)]
        if not faces:
            return []
        face = rng.choice(faces)
        return ([[face], [face]] + self.materials(face) + self.bases(face) * isinstance(action, tree.Digivolve)) * 3


def homes(face, ability):
    """Where the card can be for this ability to come into play."""
    if ability in face.when_used:
        return ["hand"]
    if ability in face.when_checked:
        return ["security"]
    if ability in face.inherited:
        return ["under"]
    if ability in face.linked:
        return ["hand"] if ability.hooks == hooks.AT[tree.Timing.WHEN_LINKING] else ["link", "link", "hand"]
    if ability.zone == terms.ANYWHERE:
        return ["hand", "hand", "under", "security", "deck", "top", "trash"]
    if ability.zone in _OFF_FIELD:
        return [_OFF_FIELD[ability.zone]]
    return ["hand"] if ability.hooks & _ARRIVING else ["top"]


class Staging:
    """One scenario. The card under test is A's."""

    def __init__(self, cast: Cast, face, groups, rng: Rng):
        self.cast, self.face, self.rng = cast, face, rng
        # Every other position narrows each description to one card, so that copies meet.
        self.groups = [[rng.choice(group)] for group in groups] if rng.chance(0.5) else groups
        self.crowding, self.linking = rng.choice([1, 2, 3, 4]), rng.choice([0, 0.1, 0.7])

    def card(self, fits, otherwise):
        for _ in range(6 if self.groups and self.rng.chance(0.85) else 0):
            if fits(face := self.rng.choice(self.rng.choice(self.groups))):
                return face
        return self.rng.choice(otherwise)

    def pile(self, most, least=0, eggs=False):
        count = least + self.rng.below(most - least + 1)
        return [self.card(lambda face: eggs or not face.is_egg, self.cast.digimon).card.number for _ in range(count)]

    def stack(self, top=None, under=(), link=None):
        rng, cast = self.rng, self.cast
        if top is None and (under or link or rng.chance(0.7)):
            top = self.card(lambda face: face.standing.is_digimon and (face.dp or not face.level), cast.digimon)
        top = top or self.card(lambda face: face.is_tamer or (face.is_option and face.own), cast.tamers)
        depth = 0 if top.standing.is_option else rng.choice([0, 0, 1, 2, 3, 4, 6, 9])
        hidden = "*" if rng.chance(0.4) else ""
        beneath = [number + hidden * rng.below(2) for number in self.pile(depth, depth, eggs=True)]
        if link is None and top.is_digimon and cast.linkers and rng.chance(self.linking):
            link = self.card(lambda face: face.links, cast.linkers)
        text = "/".join([top.card.number, *beneath, *[face.card.number for face in under]])
        return text + " suspended" * rng.chance(0.3) + (f" link={link.card.number}" if link else "")

    def zones(self):
        rng, cast, crowding = self.rng, self.cast, self.crowding
        return {
            "battle": [self.stack() for _ in range(rng.below(crowding + 2))],
            "breeding": [self.stack(self.card(lambda face: face.standing.is_digimon, cast.digimon))] * rng.chance(0.4),
            "hand": self.pile(3 * crowding),
            "trash": self.pile(rng.choice([3, 6, 12, 25]), eggs=True),
            "security": [number + "*" * rng.chance(0.2) for number in self.pile(6)],
            "deck": self.pile(9, 6),
            "eggs": [rng.choice(cast.eggs).card.number] if cast.eggs else [],
        }

    def text(self, home, breeding=False, starts=False):
        rng, face, mine = self.rng, self.face, self.zones()
        number, area = face.card.number, "breeding" if breeding else "battle"
        if face.is_egg and home not in ("top", "under", "trash"):
            home = "top"
        if home in ("top", "under", "link"):
            part = {"top": {"top": face}, "under": {"under": (face,)}, "link": {"link": face}}[home]
            mine[area] = [self.stack(**part), *([] if breeding else mine[area])]
        else:
            mine["security" if home == "face up" else home].insert(0, number + "*" * (home == "face up"))
        phase = "start" if starts else "breeding" if breeding and rng.chance(0.5) else "main"
        lines = [f"player: {rng.choice('AAB')}", f"phase: {phase}", f"memory: {rng.choice([0, 1, 2, 3, 6, 10])}"]
        for seat, zones in (("A", mine), ("B", self.zones())):
            lines += [f"{seat} {key}: {', '.join(items) or 'none'}" for key, items in zones.items()]
        return "\n".join(lines)


def scenario_for(cast, face, ability, groups, rng):
    """With no ability, the card is in the hand, for its requirement lines."""
    staging = Staging(cast, face, groups, rng)
    if ability is None:
        return staging.text("hand")
    moves = ability.hooks & (hooks.AT[tree.Timing.WHEN_MOVING] | hooks.ON[tree.Event.MOVE]) and rng.chance(0.6)
    home = "top" if moves and ability in face.own else rng.choice(homes(face, ability))
    return staging.text(home, ability.zone == terms.BREEDING or bool(moves), bool(ability.hooks & _STARTS))
