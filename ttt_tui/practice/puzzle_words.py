"""What is said about a puzzle or an exercise, and about the player's answers."""

from datetime import date

from ttt_tui.coach.ideas import Finding
from ttt_tui.coach.ideas.words import define_idea, describe_finding, name_idea
from ttt_tui.coach.review.verdicts import SIGHT, Verdict, turns_until
from ttt_tui.coach.review.words import describe_cost
from ttt_tui.coach.words import describe_move, name_side, sentence
from ttt_tui.match import Match
from ttt_tui.practice.attempts import Attempt, Refutation
from ttt_tui.practice.puzzle_run import PuzzleRun
from ttt_tui.practice.puzzles import Puzzle
from ttt_tui.rules import Move, Position, board_and_cell
from ttt_tui.text import say
from ttt_tui.threats import winning_moves

MOST_CROSSES = 5


def describe_goal(puzzle: Puzzle) -> str:
    """Say in a few words what the player is to do."""
    if puzzle.goal == "play_out" and not puzzle.level:
        if puzzle.rule:
            return say("puzzle.play_to_win")
        return say("puzzle.play_to_win" if puzzle.analysis.best[0].chance > 0.5 else "puzzle.hold")
    return say(f"puzzle.{puzzle.goal}", moves=puzzle.level)


def describe_task(attempt: Attempt) -> str:
    """Say what is left to do."""
    if not attempt.played:
        return describe_goal(attempt.puzzle)
    if attempt.puzzle.goal == "play_out":
        return say("puzzle.play_on")
    return say("puzzle.go_on", moves=turns_until("win", attempt.analysis.best[0]))


def describe_refutation(match: Match, attempt: Attempt, refutation: Refutation) -> str:
    """Say what is wrong with a move, and what it allows. The match gives only the names."""
    puzzle, (line, finding) = attempt.puzzle, refutation
    verdict, move = Verdict(attempt.analysis, line[0]), describe_move(match.game, line[0])
    if puzzle.rule:
        destination = describe_destination(match, attempt.analysis.position, line[0])
        return f"{destination}\n\n{say('course.asked', task=puzzle.rule)}".strip()
    if attempt.state == "slower":
        return say("puzzle.slower")
    if finding and turns_until("loss", verdict.played) <= SIGHT:
        cost = sentence("puzzle.loses", move=move)
    elif puzzle.goal == "win":
        cost = sentence("puzzle.too_slow", move=move)
    else:
        cost = describe_cost(match, verdict)
    if finding:
        return f"{cost} {describe_finding(match, finding)}"
    if len(line) < 2:
        return cost
    key, name = _kind_of_reply(match, verdict, line[1]), name_side(match, verdict.side.other)
    reply = sentence(key, name=name, move=describe_move(match.game, line[1]))
    # A daily puzzle counts every wrong try, so naming its idea after one would be free help.
    if puzzle.idea and key == "puzzle.reply" and puzzle.source != "daily":
        return f"{cost} {reply}\n\n{say('puzzle.remember', idea=define_idea(puzzle.idea))}"
    return f"{cost} {reply}"


def describe_destination(match: Match, position: Position, move: Move) -> str:
    """Say by which rule a move of Ultimate sends the other side where it does."""
    boards, cell = match.game.shape.sends_to(position, move), board_and_cell(move)[1]
    if position.after(move).outcome or not boards:
        return ""
    key = "course.sent" if boards == [cell] else "course.sent_anywhere"
    return say(key, number=cell + 1, name=name_side(match, position.turn.other))


def _kind_of_reply(match: Match, verdict: Verdict, reply: Move) -> str:
    """Return the key of the message that says why the other side can make their reply."""
    position, wins_in = verdict.analysis.position, turns_until("win", verdict.best)
    if wins_in == 1:
        return "puzzle.no_line"
    if match.game.shape.small_boards_in_play(position):
        return "puzzle.reply"
    threats = winning_moves(position.after(verdict.move), verdict.side)
    if threats == [reply]:
        return "puzzle.one_threat"
    return "puzzle.no_threat" if wins_in == 2 and not threats else "puzzle.reply"


def describe_solution(match: Match, attempt: Attempt, finding: Finding) -> str:
    """Say what an attempt's idea is and, where one move solved it, how it applies there."""
    if attempt.state == "solved" and len(attempt.played) == 1 and finding.line:
        if not finding.is_warning and attempt.played == finding.line[:1]:
            played = say("puzzle.played", move=describe_move(match.game, attempt.played[0]))
            return f"{played} {describe_finding(match, finding)}"
        if finding.is_warning and len(finding.line) == 1:
            avoided = say("puzzle.avoided", move=describe_move(match.game, finding.line[0]))
            return f"{avoided} {describe_finding(match, finding)}"
    return define_idea(finding.idea)


def describe_puzzle(puzzle: Puzzle, day: date | None) -> str:
    """Say what a puzzle's goal means and, unless it is a fresh one, why it came up."""
    is_at_once = puzzle.level == 1 and puzzle.goal != "good"
    about = say(f"puzzle.{puzzle.goal}_{'now' if is_at_once else 'about'}", moves=puzzle.level)
    if puzzle.source == "fresh":
        return about
    idea = puzzle.idea and name_idea(puzzle.idea)
    return f"{about}\n\n{say(f'puzzle.{puzzle.source}', mistake=idea, date=day)}"


def line_to_share(run: PuzzleRun) -> str:
    """Return the result of a solved daily puzzle, which gives nothing of the answer away."""
    if not (run.attempt and run.is_daily and run.attempt.state == "solved"):
        return ""
    wrong = run.attempt.wrong_tries
    tries = ("✗" * wrong if wrong <= MOST_CROSSES else f"✗×{wrong} ") + "✓"
    title, goal = say(f"game.{run.game.key}"), describe_goal(run.attempt.puzzle)
    return say("puzzle.share", game=title, date=run.day, goal=goal, tries=tries)


def describe_standing(run: PuzzleRun) -> str:
    """Give the level and the streak or, for the daily puzzle, the wrong tries or the result."""
    if run.is_daily:
        if line := line_to_share(run):
            return f"{say('puzzle.share_it')}\n{line}"
        return say("puzzle.slips", count=run.attempt.wrong_tries) if run.attempt else ""
    progress = run.progress
    level = say("puzzle.level", level=progress.level, last=progress.top_level)
    streak = say("puzzle.streak", count=progress.streak)
    best = say("puzzle.best", count=progress.best)
    dots = ("●" * progress.level).ljust(progress.top_level, "○")
    return "\n".join([level, " ".join(dots), streak, best])
