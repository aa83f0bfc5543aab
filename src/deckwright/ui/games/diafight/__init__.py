"""DiaFight's own card face, mat and card editor."""
