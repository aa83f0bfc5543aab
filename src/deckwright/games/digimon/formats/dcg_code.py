"""The bytes of a DCG deck code, a format defined by niamu/digimon-card-game. Reads versions 0 to 5 and writes 5."""

import base64
import binascii
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from deckwright.engine.errors import InputError

PREFIX = "DCG"
VERSION = 5
MOST_PARALLEL = 7
_LANGUAGES = ("ja", "en", "zh-Hans", "ko")
_SET_CHARACTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_NUMBER = re.compile(r"[0-9A-Z]{1,4}-[0-9]{2,3}")
_LONGEST_CODE = 20_000
_TEXT_BYTES = 63
_ICON_BYTES = 8


class Entry(NamedTuple):
    number: str
    parallel: int
    copies: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Contents:
    eggs: Sequence[Entry] = ()
    main: Sequence[Entry] = ()
    sideboard: Sequence[Entry] = ()
    name: str = ""
    icon: str | None = None
    language: str | None = "en"
    version: int = VERSION


def decode_code(code: str) -> Contents:
    data = _code_bytes(code)
    version = data[0] >> 4
    if version > VERSION:
        raise InputError(f"The deck code is version {version}. Deckwright reads versions 0 to {VERSION}.")
    egg_entries = data[0] & (0x07 if version in (3, 4) else 0x0F)
    text_start = len(data) - (data[2] & 0x3F if version == 5 else data[2])
    if text_start < 3:
        raise _damaged("its name is longer than the whole code")
    if sum(data[3:text_start]) % 256 != data[1]:
        raise _damaged("its checksum is wrong")
    body, text = _Body(data[3:text_start]), data[text_start:]
    first = body.byte() if version >= 2 else 0
    has_icon, side_entries = (first >> 7, first & 0x7F) if version >= 4 else (0, first)
    entries = list(_entries(body, version))
    if egg_entries + side_entries > len(entries):
        raise _damaged("it counts more egg and side deck entries than it holds")
    side_start = len(entries) - side_entries
    return Contents(
        eggs=entries[:egg_entries],
        main=entries[egg_entries:side_start],
        sideboard=entries[side_start:],
        name=text[_ICON_BYTES * has_icon :].decode(errors="replace").strip(),
        icon=text[:_ICON_BYTES].decode(errors="replace").strip() if has_icon else None,
        language=None if version < 3 else _LANGUAGES[data[2] >> 6 if version == 5 else data[0] >> 3 & 1],
        version=version,
    )


def encode_code(contents: Contents) -> str:
    eggs, main, side = (_merged(part) for part in (contents.eggs, contents.main, contents.sideboard))
    if len(eggs) > 7 or len(side) > 127:
        raise InputError("A DCG code holds at most 7 different eggs and 127 different side deck cards.")
    icon = contents.icon if contents.icon and _NUMBER.fullmatch(contents.icon) else ""
    label = (icon.ljust(_ICON_BYTES) if icon else "") + contents.name
    text = label.encode(errors="replace")[:_TEXT_BYTES].decode(errors="ignore").strip().encode()
    body = bytes([bool(icon) << 7 | len(side)]) + b"".join(_groups(part) for part in (eggs, main, side))
    language = _LANGUAGES.index(contents.language or "en")
    header = bytes([VERSION << 4 | len(eggs), sum(body) % 256, language << 6 | len(text)])
    return PREFIX + base64.urlsafe_b64encode(header + body + text).decode().rstrip("=")


def _damaged(cause: str) -> InputError:
    return InputError(f"The deck code is damaged or cut off: {cause}. Copy the whole code again.")


def _code_bytes(code: str) -> bytes:
    if not code.startswith(PREFIX):
        raise InputError(f'This is not a deck code, since it does not start with "{PREFIX}".')
    if len(code) > _LONGEST_CODE:
        raise InputError(f"The deck code is longer than {_LONGEST_CODE:,} characters, the limit.")
    payload = code.removeprefix(PREFIX).rstrip("=")
    try:
        data = base64.b64decode(payload + "=" * (-len(payload) % 4), altchars=b"-_", validate=True)
    except (binascii.Error, ValueError) as error:
        raise _damaged("it is not valid Base64") from error
    if len(data) < 3:
        raise _damaged("it is too short to hold a deck")
    return data


class _Body:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0

    @property
    def ended(self) -> bool:
        return self._position >= len(self._data)

    def byte(self) -> int:
        if self.ended:
            raise _damaged("it ends in the middle of a card")
        self._position += 1
        return self._data[self._position - 1]

    def number(self, first: int, bits: int) -> int:
        """A number that starts in the low bits of `first`. The next bit up says whether more bytes follow."""
        value, more = first & ((1 << bits) - 1), first >> bits & 1
        while more:
            if bits > 20:
                raise _damaged("it holds an impossible card number")
            byte = self.byte()
            value, more, bits = value | (byte & 0x7F) << bits, byte >> 7, bits + 7
        return value

    def set_code(self, version: int) -> str:
        if version == 0:
            code = bytes(self.byte() for _ in range(4)).decode("latin-1").rstrip()
        else:
            code, more = "", 1
            while more:
                byte = self.byte()
                code, more = code + _SET_CHARACTERS.ljust(64, "?")[byte & 0x3F], byte >> 7
        if not re.fullmatch("[0-9A-Z]{1,8}", code):
            raise _damaged("it holds an impossible set code")
        return code


def _entries(body: _Body, version: int) -> Iterator[Entry]:
    while not body.ended:
        code, size, serial = body.set_code(version), body.byte(), 0
        for _ in range(body.number(size, 5) if version >= 2 else size & 0x3F):
            byte = body.byte()
            if version == 0:
                copies, parallel, step = (byte >> 6) + 1, byte >> 3 & 7, body.number(byte, 2)
            else:
                second = body.byte()
                copies, parallel, step = byte + 1, second >> 5, body.number(second, 4)
            serial += step
            yield Entry(f"{code}-{serial:0{(size >> 6) + 1}}", parallel, copies)


def _merged(entries: Sequence[Entry]) -> list[Entry]:
    totals: Counter[tuple[str, int]] = Counter()
    for number, parallel, copies in entries:
        totals[number, parallel] += copies
        if not _NUMBER.fullmatch(number):
            raise InputError(f'A DCG code cannot hold the card number "{number}".')
        if totals[number, parallel] > 255:
            raise InputError(f"A DCG code cannot hold more than 255 copies of {number}.")
    return [Entry(number, parallel, copies) for (number, parallel), copies in sorted(totals.items())]


def _groups(entries: Sequence[Entry]) -> bytes:
    def group_key(entry: Entry) -> tuple[str, int]:
        code, _, serial = entry.number.partition("-")
        return code, len(serial)

    data = bytearray()
    for (code, digits), members in groupby(entries, group_key):
        group, previous = list(members), 0
        data += bytes(_SET_CHARACTERS.index(each) | 0x80 for each in code)
        data[-1] &= 0x7F
        data += _number_bytes((digits - 1) << 6, len(group), 5)
        for entry in group:
            serial = int(entry.number[-digits:])
            data += bytes([entry.copies - 1]) + _number_bytes(entry.parallel << 5, serial - previous, 4)
            previous = serial
    return bytes(data)


def _number_bytes(high_bits: int, value: int, bits: int) -> bytes:
    rest = value >> bits
    data = [high_bits | bool(rest) << bits | value & ((1 << bits) - 1)]
    while rest:
        data.append(bool(rest >> 7) << 7 | rest & 0x7F)
        rest >>= 7
    return bytes(data)
