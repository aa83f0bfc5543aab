"""Every kind of node has behaviour, and a test in this folder that plays it on made-up cards."""

import re
from pathlib import Path

from deckwright.games.digimon.effects import tree
from deckwright.games.digimon.effects.tree.codec import NODE_TYPES
from deckwright.games.digimon.play.interpreter.forms import ALL_FORMS

KINDS = [kind for kind in NODE_TYPES.values() if not set(kind.__subclasses__()) & set(NODE_TYPES.values())]
# These are read by the node that has them.
PARTS = {tree.Cause, tree.CompiledCard, tree.Material, tree.On, tree.Place, tree.Price}
TESTS = "\n".join(
    path.read_text(encoding="utf-8")
    for path in Path(__file__).parent.glob("*.py")
    if "made_up" in path.name or "made_up import" in path.read_text(encoding="utf-8")
)


def untested(names):
    return [name for name in names if not re.search(rf"\b{re.escape(name)}\b", TESTS)]


def test_every_kind_of_node_has_behaviour():
    assert set(KINDS) - PARTS - {kind for forms in ALL_FORMS for kind in forms.by_type} == set()


def test_every_kind_of_node_is_played_in_a_test():
    assert untested(f"t.{kind.__name__}" for kind in KINDS) == []


def test_every_timing_event_prohibition_and_duration_is_played_in_a_test():
    kinds = (tree.Timing, tree.Event, tree.Deed, tree.Duration, tree.Means, tree.Status, tree.Stat)
    assert untested(f"{kind.__name__}.{member.name}" for kind in kinds for member in kind) == []
