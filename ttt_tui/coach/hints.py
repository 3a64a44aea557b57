"""A hint in two steps: an idea and where to look, and then the move with its reason."""

from threading import Event
from typing import NamedTuple

from ttt_tui.analysis.values import Analysis, Estimated, Option, Proven
from ttt_tui.coach.ideas import Finding, ideas_in, small_boards
from ttt_tui.coach.ideas.words import define_idea, describe_reason, name_idea
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.verdicts import Verdict
from ttt_tui.coach.words import describe_chance, describe_move, name_side, sentence
from ttt_tui.match import Match
from ttt_tui.rules import Cell, Game, Move, Position
from ttt_tui.text import say


class Hint(NamedTuple):
    """A best move, and the most telling idea behind it if there is one."""

    analysis: Analysis
    option: Option
    finding: Finding | None

    def area(self, game: Game) -> frozenset[Cell]:
        """Return the cells to light in the first step, which do not single out the move."""
        finding = self.finding
        if finding and not finding.is_rule_of_thumb:
            return finding.area(game)
        return game.shape.neighbourhood(self.analysis.position.cell_for(self.option.move))


def find_hint(game: Game, analysis: Analysis, stop: Event) -> Hint:
    """Return the hint for an unfinished position."""
    finding = next(ideas_in(game, analysis, stop), None)
    return Hint(analysis, clearest_best(analysis), finding)


def title_of(hint: Hint) -> str:
    """Return the name of a hint's idea, or just "Hint"."""
    return name_idea(hint.finding.idea) if hint.finding else say("coach.hint")


def describe_first_step(match: Match, hint: Hint) -> str:
    """Say what to look for, without giving the move away."""
    if not (finding := hint.finding):
        return _describe_without_idea(match, hint)
    key = "hint.look_out" if finding.is_warning else "hint.look_for"
    if finding.is_rule_of_thumb:
        key = "hint.nearby"
    return f"{define_idea(finding.idea)} {say(key, name=name_side(match, finding.side))}"


def describe_second_step(match: Match, hint: Hint) -> str:
    """Name the move, and say what it leads to and why. The match gives only the names."""
    position, move, finding = hint.analysis.position, hint.option.move, hint.finding
    sentences = [describe_result_of(match, hint)]
    has_boards = match.game.shape.sends_to(position, move) and not position.after(move).outcome
    if has_boards:
        sentences.append(describe_destination(match, position, move))
    if finding:
        sentences.append(describe_reason(match, finding, move))
    elif Verdict(hint.analysis, move).wrong_moves:
        sentences.append(say("hint.too_deep"))
    return " ".join(sentences)


def describe_result_of(match: Match, hint: Hint) -> str:
    """Name the move, and say only what it leads to."""
    analysis, option = hint.analysis, hint.option
    others = [each for each in analysis.options if each is not option]
    if isinstance(option, Estimated):
        all_lose = all(isinstance(each, Proven) and each.result == "loss" for each in others)
        key = "hint.only_hope" if others and all_lose else "hint.likeliest"
    elif option.result == "win":
        key = {None: "hint.wins_somehow", 1: "hint.wins_now"}.get(option.turns, "hint.wins")
    elif option.result == "loss":
        key = "hint.delays" if len(analysis.best) < len(analysis.options) else "hint.all_lose"
    elif isinstance(analysis.value, Estimated):
        key = "hint.sure_draw"
    else:
        key = "hint.only_draw" if others and len(analysis.best) == 1 else "hint.draws"
    return sentence(
        key,
        move=describe_move(match.game, option.move),
        moves=option.turns if isinstance(option, Proven) else "",
        chance=describe_chance(option) if isinstance(option, Estimated) else "",
        name=name_side(match, analysis.position.turn.other),
    )


def _describe_without_idea(match: Match, hint: Hint) -> str:
    """Say how much is at stake and, in Ultimate, what the best move does not allow."""
    position, option = hint.analysis.position, hint.option
    if isinstance(option, Proven) and option.result != "draw":
        stake = "hint.can_win" if option.result == "win" else "hint.is_lost"
    else:
        stake = "hint.careful" if Verdict(hint.analysis, option.move).wrong_moves else "hint.quiet"
    is_safe = False
    if len(match.game.shape.sends_to(position, option.move)) == 1:
        gifts = [m for m in position.legal_moves() if small_boards.prizes(position.after(m))]
        is_safe = bool(gifts) and option.move not in gifts
    name = name_side(match, position.turn.other)
    where = "hint.send_safely" if is_safe else "hint.nearby"
    return f"{say(stake, name=name)} {say(where, name=name)}"


def describe_destination(match: Match, position: Position, move: Move) -> str:
    """Say where a move sends the other side, and what that board is worth to them."""
    after, board = position.after(move), small_boards.sent_to(position, move)
    name = name_side(match, after.turn)
    if board is None:
        return say("hint.sends_anywhere", name=name)
    if not small_boards.lines_through(after, after.turn, board):
        return say("hint.sends_off_lines", name=name, board=board + 1)
    key = "hint.sends_to_prize" if small_boards.prizes(after) else "hint.sends_safely"
    return say(key, name=name, board=board + 1)
