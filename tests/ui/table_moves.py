"""Makes a given move on the playtest table with the mouse."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from deckwright.engine.play import NO_PIECE
from tests.ui.gestures import click


def make_move(page, action):
    """Click the move's button, or its card and then what the card offers."""
    board = page.board
    if action.card == NO_PIECE:
        click(page.choices.button_for(action) or page.bar.button_for(action))
        return
    card = board.scene.spot(action.card).bounds
    # In a fanned hand only the left edge of a card is sure to show.
    _click_at(board, QPointF(card.left() + 4, card.center().y()))
    (offer,) = [offer for offer in board.grip.offers if offer.action == action]
    _click_at(board, offer.chip.center())


def _click_at(board, point):
    QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=board.from_mat(point))


def play_to_the_end(qtbot, screen, choose):
    """Play the user's seat with `choose(state)`, waiting for the opponent in between."""
    match = screen.match
    while True:
        qtbot.waitUntil(lambda: match.person_to_act or match.state.outcome is not None)
        if match.state.outcome:
            return match.state
        position, action = match.position, choose(match.state)
        make_move(screen.table, action)
        assert match.actions[position] == action
