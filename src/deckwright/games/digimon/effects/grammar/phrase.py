"""A noun phrase while it is being read, and the `Query` that it ends as."""

from dataclasses import dataclass, replace

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.grammar.build import all_of, conjuncts
from deckwright.games.digimon.effects.grammar.pending import Peers
from deckwright.games.digimon.effects.grammar.places import Spot

_YOURS_UNLESS_SAID = (t.Zone.HAND, t.Zone.TRASH, t.Zone.DECK, t.Zone.SECURITY)


@dataclass(frozen=True, slots=True)
class Phrase:
    filter: t.Filter | None = None
    head: t.Filter | None = None  # the noun's own share of the filter
    after: t.Filter | None = None  # the share of what follows the noun
    card: bool = False  # the text says "card", so it is not on the field
    pile: t.Zone | None = None  # the zone that the noun implies, as "security card" does
    owner: t.Player | None = None
    spots: tuple[Spot, ...] = ()
    count: t.Amount | None = None
    up_to: bool = False
    loose: bool = False  # "any of"
    end: t.End | None = None
    distinct: str = ""
    budget: tuple[t.Stat, t.Amount] | None = None

    def narrowed(self, test: t.Filter | None) -> "Phrase":
        return replace(self, filter=all_of(self.filter, test))

    def at(self, spots: tuple[Spot, ...]) -> "Phrase | None":
        if self.spots:
            return None
        if self.pile is not None:
            if any((spot.host is None) != (self.pile == t.Zone.SECURITY) for spot in spots):
                return None
            spots = tuple(replace(spot, zone=self.pile) for spot in spots)
        return replace(self, spots=spots)

    def query(self) -> t.Query | None:
        """A card whose place is not said gets none here: the context must give it one."""
        spots = self.spots
        if not spots and self.pile == t.Zone.SECURITY:
            spots = (Spot(t.Zone.SECURITY),)
        elif not spots and not self.card:
            spots = (Spot(t.Zone.BATTLE),)
        elif not spots and (self.pile or self.owner):
            return None
        places = self._places(spots)
        peers = t.Query(places, all_of(*(each for each in conjuncts(self.filter) if Peers() not in t.walk(each))))
        test = self.filter
        if test is not None and test != peers.filter:
            test = t.rewrite(test, lambda node: peers if isinstance(node, Peers) else node)
        return t.Query(places, test, self.count, self.up_to, self.end, budget=self.budget, distinct=self.distinct)

    def _places(self, spots: tuple[Spot, ...]) -> tuple[t.Place, ...]:
        places = []
        owner = self.owner
        for spot in spots:
            owner = spot.owner or owner  # "your hand or trash"
            host = spot.host
            if isinstance(host, t.Query) and spot.any_host and self.end is None:
                host = replace(host, count=None)
            if host is not None or spot.zone == t.Zone.REVEALED:
                places.append(t.Place(spot.zone, host=host))
            else:
                usual = t.Player.YOU if spot.zone in _YOURS_UNLESS_SAID else t.Player.ANY
                places.append(t.Place(spot.zone, owner or usual))
        return tuple(places)
