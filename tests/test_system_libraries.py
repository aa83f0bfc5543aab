import os

import pytest

from deckwright.system_libraries import Library, explain

CURSOR = Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor")


@pytest.mark.skipif(os.name != "posix", reason="makes a program on the PATH")
@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "apt-get install -y libxcb-cursor0"),
        ("dnf", "dnf install -y 'libxcb-cursor.so.0()(64bit)'"),
        ("pacman", "pacman -S --needed --noconfirm xcb-util-cursor"),
        ("other", "your package manager"),
    ],
)
def test_a_missing_library_is_named_with_the_command_for_this_system(tmp_path, monkeypatch, manager, advice):
    (tmp_path / manager).touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "libxcb-cursor.so.0" in explain([CURSOR])
    assert advice in explain([CURSOR])
