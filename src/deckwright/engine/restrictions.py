"""A dated ban list."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, Self

Status = Literal["banned", "restricted", "banned_pair", "lifted"]


@dataclass(frozen=True, slots=True)
class Restriction:
    """From `effective` on: no copies, one copy, not beside any of `partners`, or the normal limit again."""

    number: str
    status: Status
    effective: date
    partners: tuple[str, ...] = ()
    note: str = ""

    def to_data(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "status": self.status,
            "effective": self.effective.isoformat(),
            "partners": list(self.partners),
            "note": self.note,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        effective = date.fromisoformat(data["effective"])
        return cls(data["number"], data["status"], effective, tuple(data.get("partners", ())), data.get("note", ""))


class BanList:
    """Each card's latest entry on or before the day of play applies. Of two on one day, the one given last wins."""

    def __init__(self, entries: Iterable[Restriction] = ()) -> None:
        self.entries = tuple(sorted(entries, key=lambda entry: entry.effective))

    def amended(self, entries: Iterable[Restriction]) -> "BanList":
        return BanList((*self.entries, *entries))

    def in_force(self, day: date) -> dict[str, Restriction]:
        latest = {entry.number: entry for entry in self.entries if entry.effective <= day}
        return {number: entry for number, entry in latest.items() if entry.status != "lifted"}
