"""The Linux libraries that Qt needs and its wheels do not carry.

The launcher loads this file before anything is installed, so it may import only the standard library.
"""

import ctypes
import os
import shlex
import shutil
import sys
from typing import NamedTuple


class Library(NamedTuple):
    file: str
    apt: str
    pacman: str


_ALWAYS = (
    Library("libEGL.so.1", "libegl1", "libglvnd"),
    Library("libGL.so.1", "libgl1", "libglvnd"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus"),
)
_FOR_X11 = (
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    Library("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
)


def uses_x11() -> bool:
    platform = os.environ.get("QT_QPA_PLATFORM")
    return platform.startswith("xcb") if platform else bool(os.environ.get("DISPLAY"))


def missing(*, window: bool) -> list[Library]:
    if not sys.platform.startswith("linux"):
        return []
    return [library for library in _ALWAYS + (_FOR_X11 if window else ()) if not _loads(library.file)]


def install_commands(libraries: list[Library]) -> list[list[str]]:
    """The commands that install them here, or none if the package manager is not one that we know."""
    sudo = ["sudo"] if hasattr(os, "geteuid") and os.geteuid() != 0 else []
    if shutil.which("apt-get"):
        return [[*sudo, "apt-get", "update"], [*sudo, "apt-get", "install", "-y", *(each.apt for each in libraries)]]
    if shutil.which("pacman"):
        return [[*sudo, "pacman", "-S", "--needed", "--noconfirm", *sorted({each.pacman for each in libraries})]]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):  # these find a package by the library that it provides
            return [[*sudo, manager, "install", "-y", *(f"{each.file}()(64bit)" for each in libraries)]]
    return []


def explain(libraries: list[Library]) -> str:
    command = " && ".join(map(shlex.join, install_commands(libraries)))
    remedy = f"Install them with:\n\n    {command}\n" if command else "Install them with your package manager."
    return f"Qt needs system libraries that are missing: {', '.join(each.file for each in libraries)}.\n{remedy}"


def _loads(file: str) -> bool:
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True
