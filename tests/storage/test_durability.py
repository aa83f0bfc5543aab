from tests.storage.killing import kill_while_writing


def test_a_killed_writer_loses_no_confirmed_edit_and_leaves_none_half_done(home):
    assert kill_while_writing(home, kills=12, seed=1) >= 12
