"""A random generator whose whole state is one integer, so that a game can be cloned, saved and replayed."""

from collections.abc import Sequence
from typing import Any, TypeVar

T = TypeVar("T")
_MASK = (1 << 64) - 1


def derive_seed(*parts: int) -> int:
    """Mix integers into a seed, such as one for each game of a batch. Neighbouring inputs give unrelated seeds."""
    seed = 0
    for part in parts:
        seed = (seed + part + 0x9E3779B97F4A7C15) & _MASK
        seed = ((seed ^ (seed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        seed = ((seed ^ (seed >> 27)) * 0x94D049BB133111EB) & _MASK
        seed ^= seed >> 31
    return seed


class Rng:
    """A 64-bit linear congruential generator that uses its high bits. Saved games depend on its exact sequence."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state

    @classmethod
    def seeded(cls, *parts: int) -> "Rng":
        return cls(derive_seed(*parts))

    def clone(self) -> "Rng":
        return Rng(self.state)

    def below(self, bound: int) -> int:
        self.state = state = (self.state * 6364136223846793005 + 1442695040888963407) & _MASK
        return (state * bound) >> 64

    def chance(self, probability: float) -> bool:
        return self.below(1_000_000) < probability * 1_000_000

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[Any]) -> None:
        state = self.state
        for last in range(len(items) - 1, 0, -1):
            state = (state * 6364136223846793005 + 1442695040888963407) & _MASK  # `below`, without the call
            other = (state * (last + 1)) >> 64
            items[last], items[other] = items[other], items[last]
        self.state = state
