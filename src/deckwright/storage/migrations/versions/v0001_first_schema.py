"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _table("setting", ["key"], key=sa.String, value=sa.String)
    _table("deck", ["id"], id=sa.String, game=sa.String, content=sa.JSON, built=sa.Boolean, updated=sa.String)
    _deck_child("deck_version", name=sa.String, content=sa.JSON, created=sa.String)
    _deck_child(
        "game_result", opponent=sa.String, result=sa.String, turn=sa.Integer, mulligan=sa.Boolean, played=sa.String
    )
    _table(
        "holding",
        ["id"],
        sa.Column("price_cents", sa.Integer),
        id=sa.Integer,
        game=sa.String,
        printing=sa.String,
        count=sa.Integer,
        language=sa.String,
        condition=sa.String,
        location=sa.String,
        note=sa.String,
    )
    op.create_index("ix_holding_printing", "holding", ["game", "printing", "count"])
    _table("wish", ["game", "printing"], game=sa.String, printing=sa.String, count=sa.Integer)
    _table("own_card", ["game", "number"], game=sa.String, number=sa.String, content=sa.JSON)
    _table("photo", ["game", "number"], game=sa.String, number=sa.String, image=sa.LargeBinary)
    _table(
        "restriction",
        ["game", "number", "effective"],
        game=sa.String,
        number=sa.String,
        effective=sa.String,
        content=sa.JSON,
    )
    _table(
        "saved_game", ["id"], id=sa.String, game=sa.String, name=sa.String, content=sa.LargeBinary, updated=sa.String
    )


def _table(table: str, primary_key: list[str], /, *extra: Any, **required: Any) -> None:
    columns = [sa.Column(name, kind, nullable=False) for name, kind in required.items()]
    op.create_table(table, *columns, *extra, sa.PrimaryKeyConstraint(*primary_key, name=f"pk_{table}"))


def _deck_child(table: str, /, **required: Any) -> None:
    to_deck = sa.ForeignKeyConstraint(["deck_id"], ["deck.id"], name=f"fk_{table}_deck_id")
    _table(table, ["id"], to_deck, id=sa.String, deck_id=sa.String, **required)
    op.create_index(f"ix_{table}_deck_id", table, ["deck_id"])
