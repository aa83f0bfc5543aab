"""Trees as plain JSON data, and walking over them."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from enum import Enum
from operator import is_
from typing import Any, TypeVar

from deckwright.games.digimon.effects.tree import (
    abilities,
    actions,
    base,
    control,
    events,
    filters,
    modifiers,
    targets,
    values,
)
from deckwright.games.digimon.effects.tree.base import Node

N = TypeVar("N", bound=Node)

_MODULES = (abilities, actions, base, control, events, filters, modifiers, targets, values)
_CLASSES = {name: each for module in _MODULES for name, each in vars(module).items() if isinstance(each, type)}
NODE_TYPES = {name: each for name, each in _CLASSES.items() if issubclass(each, Node)}
_MEMBERS = {
    f"{name}.{member.name}": member for name, each in _CLASSES.items() if issubclass(each, Enum) for member in each
}


_BRANCHES = (Node, tuple)
_DEFAULTS: dict[type[Node], dict[str, Any]] = {}


def defaults_of(node_type: type[Node]) -> dict[str, Any]:
    """Each field's name, with its default."""
    if node_type not in _DEFAULTS:
        _DEFAULTS[node_type] = {field.name: field.default for field in fields(node_type)}
    return _DEFAULTS[node_type]


def to_data(value: Any) -> Any:
    """A node is an object whose "node" names its class. An enum member is a string like "@Zone.HAND"."""
    if isinstance(value, Node):
        data = {"node": type(value).__name__}
        for name, default in defaults_of(type(value)).items():
            if (field := getattr(value, name)) != default:
                data[name] = to_data(field)
        return data
    if isinstance(value, tuple):
        return [to_data(each) for each in value]
    if isinstance(value, Enum):
        return f"@{type(value).__name__}.{value.name}"
    return "@" + value if isinstance(value, str) and value.startswith("@") else value


def from_data(data: Any) -> Any:
    """The reverse of `to_data`. Raises `KeyError` or `TypeError` for data that it did not make."""
    if isinstance(data, dict):
        return NODE_TYPES[data["node"]](**{name: from_data(each) for name, each in data.items() if name != "node"})
    if isinstance(data, list):
        return tuple([from_data(each) for each in data])
    if isinstance(data, str) and data.startswith("@"):
        return data[1:] if data.startswith("@@") else _MEMBERS[data[1:]]
    return data


def walk(value: object, skip: type[Node] | None = None) -> Iterator[Node]:
    """Every node in a tree, parents first, leaving out those of type `skip` and all that they hold."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, Node):
            if not (skip and isinstance(value, skip)):
                yield value
                waiting += [getattr(value, name) for name in reversed(defaults_of(type(value)))]
        elif isinstance(value, tuple):
            waiting += value[::-1]


def rewrite(node: N, change: Callable[[Any], Any], skip: type[Node] | None = None) -> N:
    """A copy of the tree with `change` applied to every node, children first. Nodes of type `skip` stay whole."""

    def visit(value: Any) -> Any:
        if isinstance(value, tuple):
            parts = tuple([visit(each) for each in value])
            return value if all(map(is_, parts, value)) else parts
        if not isinstance(value, Node) or (skip and isinstance(value, skip)):
            return value
        # Most nodes stay as they are, and building a frozen one again is slow.
        changed = {}
        for name in defaults_of(type(value)):
            if isinstance(old := getattr(value, name), _BRANCHES) and (new := visit(old)) is not old:
                changed[name] = new
        return change(replace(value, **changed) if changed else value)

    result: N = visit(node)
    return result
