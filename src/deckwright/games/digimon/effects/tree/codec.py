"""Trees as plain JSON data, and walking over them."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from enum import Enum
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
    if isinstance(value, Node) and not (skip and isinstance(value, skip)):
        yield value
        for name in defaults_of(type(value)):
            yield from walk(getattr(value, name), skip)
    elif isinstance(value, tuple):
        for each in value:
            yield from walk(each, skip)


def rewrite(node: N, change: Callable[[Any], Any], skip: type[Node] | None = None) -> N:
    """A copy of the tree with `change` applied to every node, children first. Nodes of type `skip` stay whole."""

    def visit(value: Any) -> Any:
        if isinstance(value, Node) and not (skip and isinstance(value, skip)):
            return change(type(value)(**{name: visit(getattr(value, name)) for name in defaults_of(type(value))}))
        return tuple([visit(each) for each in value]) if isinstance(value, tuple) else value

    result: N = visit(node)
    return result
