"""A game's score and its ending belong to the server."""

import pytest

from tests.helpers import sql
from tests.online.tables import Table, heard, serving


def test_the_score_of_a_series_outlives_a_restart():
    with serving() as server:
        table = Table(server)
        first_game = table.path
        for moves in ("14253", "14253", "123546879"):
            table.play(moves)
            table.rematch()
        table.post("X", "resign")
        table.rematch()
        table.play("5")
        before = table.post("O", "resign").json()
    assert before["score"] == {"X": 2, "O": 1, "Tie": 1}
    sql("UPDATE games SET created_at = '2020-01-01T00:00:00+00:00'", file="server.db")
    with serving() as server:
        assert server.http.get(table.path).json()["score"] == before["score"]
        assert server.http.get(first_game).json()["score"] == {"X": 1, "O": 0, "Tie": 0}


@pytest.fixture
def server():
    with serving(public=True) as running:
        yield running


@pytest.mark.parametrize(("join", "moves"), [(True, ""), (False, ""), (False, "5")])
def test_giving_up_before_it_began_calls_a_game_off(server, join, moves):
    table = Table(server, join=join)
    table.play(moves)
    game, again = table.post("X", "resign").json(), table.post("X", "resign").json()
    assert (game["called_off"], game["winner"], game["waiting"]) == (True, None, False)
    assert (game, set(game["score"].values())) == (again, {0})
    assert server.http.get("/games").json()["games"] == []
    assert table.join(table.invite).status_code == table.move("X", "1", 1).status_code == 409


def test_a_game_can_be_called_off_only_while_the_other_player_is_away(server):
    table = Table(server)
    table.play("1425")
    with table.listen("X") as opener:
        assert heard(opener)["present"] == ["X"]
        assert table.post("O", "call-off").json()["reason"] == "guest_connected"
        game, again = table.post("X", "call-off").json(), table.post("X", "call-off").json()
    assert (game["called_off"], game["winner"], game["moves"]) == (True, None, "1425")
    assert (game, set(game["score"].values())) == (again, {0})
    assert server.http.get("/games").json()["games"] == []
    table.rematch()
    table.play("14253")
    assert table.post("X", "call-off").json()["reason"] == "match_over"
