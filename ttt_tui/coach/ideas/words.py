"""What the coach says about an idea."""

from ttt_tui.coach.ideas import Finding, Idea
from ttt_tui.coach.ideas.small_boards import prizes
from ttt_tui.coach.words import board_number, describe_move, say_of_side, sentence
from ttt_tui.match import Match
from ttt_tui.opponents.names import label_player
from ttt_tui.rules import Game, Move, board_and_cell
from ttt_tui.text import say
from ttt_tui.threats import parity_of, winning_cells

ENDS_OF_FORCE = {"double_threat", "stacked_threats"}
"""The traps whose words do not already tell of any forced blocks that lead to them."""


def name_idea(idea: Idea) -> str:
    """Return an idea's title, such as "The double threat"."""
    return say(f"idea.{idea}")


def define_idea(idea: Idea) -> str:
    """Say in one sentence what an idea is."""
    return say(f"idea_about.{idea}")


def describe_finding(match: Match, finding: Finding) -> str:
    """Say in one sentence what can be seen at the end of a finding's line, and how soon.

    It is meant to follow a sentence on the line's first move. The match gives only the names.
    """
    name, places = _name_and_places(match, finding)
    fact = say_of_side(match, finding.side, f"shows.{name}", **places)
    if len(finding.line) < 2:
        return say("when.next" if finding.line else "when.now", fact=fact)
    if len(finding.line) == 2 or finding.is_warning:
        key = "when.reply" if len(finding.line) == 2 else "when.reply_soon"
        own, reply = finding.line[:2]
        answer = say("when.on_top") if reply == own else describe_move(match.game, reply)
        return say(key, fact=fact, move=answer)
    return say("when.soon", fact=fact)


def name_gain(match: Match, finding: Finding) -> str:
    """Say what an idea lets its side do, such as "stack two threats in column 4"."""
    game, (name, places) = match.game, _name_and_places(match, finding)
    rival = label_player(match, match.players[finding.side.other], in_sentence=True)
    if name == "sends_to_win" and game.shape.small_boards_in_play(finding.shown)[1:]:
        name = "free_win"
    elif name == "stacked_threats" and finding.stood_already:
        name = "old_stack"
    elif name == "forbidden_cells" and len(finding.cells) == len(finding.shown.legal_moves()):
        name = "all_forbidden"
    elif board := _board_stuck_in(game, finding):
        name, places["board"] = "stuck", board
    return say(f"gain.{name}", rival=rival, **places)


def describe_gain(match: Match, finding: Finding) -> str:
    """Say what an idea lets its side do and, if it is a trap, with which move that starts."""
    game, gain = match.game, name_gain(match, finding)
    if not finding.is_trap:
        return gain
    own, reply, *rest = finding.line
    after = finding.start.after(own)
    if game.shape.small_boards_in_play(after) and reply in prizes(after):
        key = "gain.prize_and_soon" if rest else "gain.prize_and"
        return say(key, board=board_and_cell(reply)[0] + 1, gain=gain)
    if _board_stuck_in(game, finding) and not rest:
        return gain  # The board that they are sent to names the cell.
    key = "gain.starting_with" if rest else "gain.by"
    if rest and finding.idea in ENDS_OF_FORCE and winning_cells(after.after(reply), finding.side):
        key = "gain.forcing"
    move = say("when.on_top") if reply == own else describe_move(game, reply)
    return say(key, move=move, gain=gain)


def _board_stuck_in(game: Game, finding: Finding) -> int | None:
    """Return the number of the board to name, if an idea is that every cell of just one loses."""
    if finding.idea != "no_safe_cell" or (finding.line[1:] and not finding.is_warning):
        return None
    boards = game.shape.small_boards_in_play(finding.shown)
    return boards[0] + 1 if len(boards) == 1 else None


def _name_and_places(match: Match, finding: Finding) -> tuple[str, dict[str, object]]:
    """Return the name of a finding's messages, and the words for its cells that they may use."""
    game, first, last = match.game, finding.cells[0], finding.cells[-1]
    move, row = game.move_at(first), game.shape.row_of(first) or 0
    # To get a move in a board is one thing, but to win it at once is the plainer fact.
    is_prize = finding.idea in {"centre_board", "free_choice"} and move in prizes(finding.shown)
    return f"{finding.idea}_prize" if is_prize else finding.idea, {
        "move": describe_move(game, move),
        "other": describe_move(game, game.move_at(last)),
        "row": row,
        "parity": say(f"threats.{parity_of(row)}"),
        "board": board_number(game, first),
    }


def describe_reason(match: Match, finding: Finding, best: Move) -> str:
    """Say how a finding of `ideas_in` speaks for the best move, after a sentence on that move."""
    if finding.idea in {"win", "block"} and not finding.line:
        return say_of_side(match, finding.side, f"reason.{finding.idea}")
    words = describe_finding(match, finding)
    if finding.line and finding.line[0] != best:
        return (
            f"{sentence('reason.worse', move=describe_move(match.game, finding.line[0]))} {words}"
        )
    return words
