"""DiaFight: Heroes and their DiaPals against Monsters and their DiaMinis."""
