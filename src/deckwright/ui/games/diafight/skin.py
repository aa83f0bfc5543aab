"""DiaFight's look."""

from deckwright.ui.games import ScreenEntry, Skin
from deckwright.ui.games.diafight.face import diafight_face

SKIN = Skin(
    face=diafight_face,
    mat="deckwright.ui.games.diafight.mat:DiaFightMat",
    screens=(ScreenEntry("editor", "My cards", "edit", "deckwright.ui.games.diafight.editor.screen:EditorScreen"),),
)
