"""Digimon's look."""

from deckwright.ui.games import Skin
from deckwright.ui.games.digimon.face import digimon_face

SKIN = Skin(face=digimon_face, mat="deckwright.ui.games.digimon.mat:DigimonMat")
