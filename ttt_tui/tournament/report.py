"""Writes a tournament's report: `standings.csv`, and a Markdown page for each bot's author."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from zlib import crc32

from ttt_tui.coach.review.judging import Review, confirm_suspects, take_first_look
from ttt_tui.coach.review.story import tell_story
from ttt_tui.coach.review.words import describe_mistake
from ttt_tui.coach.words import describe_move
from ttt_tui.errors import BadInput, Stopped, TttError
from ttt_tui.files import read_text, replacing, require_file
from ttt_tui.match import MARKS, Match, Player
from ttt_tui.opponents.bots.bot import Answer
from ttt_tui.opponents.bots.forfeits import Forfeit, describe_position
from ttt_tui.rules import SIDES, Side, name_of
from ttt_tui.storage.export import FORMULA_STARTS
from ttt_tui.text import say
from ttt_tui.tournament.diagram import diagram
from ttt_tui.tournament.entrants import Entrant
from ttt_tui.tournament.pairing import PlayedGame
from ttt_tui.tournament.standings import COLUMNS, EntrantResult, ResultsTable

STANDINGS_FILE = "standings.csv"
LOSSES_SHOWN, LOSSES_REVIEWED = 3, 6
SUSPECTS_CONFIRMED = 2
"""How many of a loss's moves get a deep search, where values are estimated."""
LONGEST_FILE_NAME = 60
NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]|^\.')
MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])")
"""What Markdown could act on. An underscore within a word is safe."""

Standings = Sequence[EntrantResult]
Progress = Callable[[Sequence[Entrant], str], Iterable[Entrant]]


@dataclass
class BotLog:
    """What a page needs of one bot's games, beyond their results."""

    moves: int = 0
    seconds: float = 0
    slowest: float = 0
    slowest_start: float = 0
    forfeits: list[tuple[str, str, Forfeit]] = field(default_factory=list)
    """Each with the opponent's name and the bot's mark."""
    shortest_losses: dict[str, PlayedGame] = field(default_factory=dict)
    """By the opponent's name."""

    def add(self, played: PlayedGame, side: Side) -> None:
        for answer in _answers_of(played, side).values():
            if answer.is_first:
                self.slowest_start = max(self.slowest_start, answer.seconds)
            else:
                self.moves, self.seconds = self.moves + 1, self.seconds + answer.seconds
                self.slowest = max(self.slowest, answer.seconds)
        outcome, opponent = played.match.outcome, played.names[side.other]
        if not outcome or outcome.winner is not side.other:
            return
        if played.forfeit:
            self.forfeits.append((opponent, MARKS[side], played.forfeit))
        else:
            losses = played, self.shortest_losses.get(opponent, played)
            shortest = min(losses, key=lambda loss: (loss.match.ply, loss.match.moves))
            self.shortest_losses[opponent] = shortest


class TournamentReport:
    """Gathers what the pages need while the games are played, and writes them at the end."""

    def __init__(self, folder: Path, entrants: Sequence[Entrant], table: ResultsTable) -> None:
        """Make the folder, or refuse it now rather than after the games."""
        self._folder, self._table, self._game = folder, table, table.game
        self._bots = [entrant for entrant in entrants if entrant.program]
        self._logs: dict[str, BotLog] = defaultdict(BotLog)
        self._pages = _page_paths(folder, [bot.name for bot in self._bots])
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise BadInput("file_unwritable", file=folder, cause=error.strerror) from error
        for page in self._pages.values():
            if page.exists() and not _is_unedited(page):
                raise BadInput("report_would_replace", file=page)

    def add(self, played: PlayedGame) -> None:
        for side in SIDES:
            self._logs[played.names[side]].add(played, side)

    def write(self, standings: Standings, stop: Event, with_progress: Progress) -> None:
        """Write the files, and remove an earlier report's unedited pages for other bots."""
        for page in filter(_is_unedited, {*self._folder.glob("*.md")} - {*self._pages.values()}):
            with suppress(OSError):
                page.unlink()
        self._write_standings(standings)
        for bot in with_progress(self._bots, say("report.writing")):
            self._write_page(bot, standings, stop)

    def _write_standings(self, standings: Standings) -> None:
        with replacing(self._folder / STANDINGS_FILE) as file:
            file.write("\N{BYTE ORDER MARK}")  # Without one, Excel reads the local code page.
            writer = csv.DictWriter(file, COLUMNS, extrasaction="ignore", lineterminator="\n")
            writer.writeheader()
            for rank, result in enumerate(standings, 1):
                # A leading apostrophe keeps a spreadsheet from running a name as a formula.
                name = "'" * result.name.startswith(FORMULA_STARTS) + result.name
                writer.writerow(result._asdict() | {"rank": rank, "name": name})

    def _write_page(self, bot: Entrant, standings: Standings, stop: Event) -> None:
        """Write one bot's page. Once `stop` is set, its losses go unreviewed."""
        blocks = [f"# {_text(bot.name)}"]
        if bot.why_it_cannot_run:
            blocks.append(_text(say("report.left_out", cause=bot.why_it_cannot_run)))
        else:
            log, ranking = self._logs[bot.name], [result.name for result in standings]
            blocks += self._results(bot.name, standings)
            blocks += _times(log)
            blocks += _forfeits(log)
            blocks += self._losses(log, ranking, stop)
        with replacing(page := self._pages[bot.name]) as file:
            file.write(_signed("\n\n".join(blocks) + "\n\n", page))

    def _results(self, name: str, standings: Standings) -> Iterator[str]:
        rank, own = next(each for each in enumerate(standings, 1) if each[1].name == name)
        yield say(
            "report.summary",
            game=say(f"game.{self._game.key}"),
            rank=rank,
            entrants=len(standings),
            points=f"{own.points:g}",
            games=own.wins + own.draws + own.losses,
            rating=own.rating,
            margin=own.margin,
        )
        yield f"## {say('report.results')}"
        rows = [
            (rank, each.name, *self._table.between(name, each.name))
            for rank, each in enumerate(standings, 1)
            if each.name != name
        ]
        total = "", say("report.total"), own.wins, own.draws, own.losses
        columns = "rank", "opponent", "wins", "draws", "losses"
        yield _table([say(f"column.{column}") for column in columns], [*rows, total])

    def _losses(self, log: BotLog, ranking: Sequence[str], stop: Event) -> Iterator[str]:
        """Explain the losses to the weakest opponents, which are the easiest to learn from."""
        opponents = [name for name in reversed(ranking) if name in log.shortest_losses]
        reviewed = (
            self._loss(log.shortest_losses[name], stop) for name in opponents[:LOSSES_REVIEWED]
        )
        explained: list[list[str]] = []
        with suppress(Stopped):
            explained += islice(filter(None, reviewed), LOSSES_SHOWN)
        if explained:
            yield f"## {say('report.losses')}"
            yield from chain.from_iterable(explained)

    def _loss(self, played: PlayedGame, stop: Event) -> list[str]:
        """Explain one loss. There is nothing to say if the opening had already lost it."""
        # The coach is to call the players what the standings do, and not by their levels' names.
        x, o = map(Player, played.names, MARKS)
        match = replace(played.match, players=(x, o))
        side = match.position.turn
        if stop.is_set() or not (
            lesson := tell_story(_review(match, side, stop), stop, [side]).lesson
        ):
            return []
        ply = lesson.ply
        before, key = name_of(*match.moves[: ply - 1]), self._game.key
        move = describe_move(self._game, match.moves[ply - 1])
        blocks = [
            "### " + _text(say("report.loss", opponent=played.names[side.other], mark=MARKS[side])),
            say("report.mistake", number=ply, count=match.ply, move=move),
            _code(diagram(self._game, match.positions[ply - 1])),
            _text(describe_mistake(match, lesson)),
        ]
        if (answer := _answers_of(played, side).get(ply)) and answer.stderr:
            blocks += [say("report.stderr"), _code(answer.stderr)]
        board = f"ttt board --game {key} {before}"
        review = f"ttt review --game {key} --moves {name_of(*match.moves)}"
        return [*blocks, say("report.look"), _code([board, review])]


def _review(match: Match, side: Side, stop: Event) -> Review:
    """Review a game, but search deeply only the moves of one side that look worst.

    A weak bot makes dozens of suspect moves, and a page tells of only one.
    """
    first = take_first_look(match, stop)
    own = [ply for ply in sorted(first.suspects) if first.verdicts[ply - 1].side is side]
    own.sort(key=lambda ply: -first.verdicts[ply - 1].thrown_away)
    worst = frozenset(own[:SUSPECTS_CONFIRMED])
    confirmed = confirm_suspects(first._replace(suspects=worst), stop)
    return confirmed._replace(suspects=first.suspects - worst)


def _answers_of(played: PlayedGame, side: Side) -> dict[int, Answer]:
    """Return one side's answers, by the numbers of their moves."""
    positions = played.match.positions
    return {each.ply: each for each in played.answers if positions[each.ply - 1].turn is side}


def _times(log: BotLog) -> Iterator[str]:
    if log.slowest_start:
        yield f"## {say('report.time')}"
        if log.moves:
            mean, slowest = _duration(log.seconds / log.moves), _duration(log.slowest)
            yield say("report.move_times", moves=f"{log.moves:,}", mean=mean, slowest=slowest)
        yield say("report.start_time", slowest=_duration(log.slowest_start))


def _forfeits(log: BotLog) -> Iterator[str]:
    """List every forfeit. Those with the same cause and standard error share a heading."""
    yield f"## {say('column.forfeits')}"
    if not log.forfeits:
        yield say("report.no_forfeits")
    alike = defaultdict(list)
    for opponent, mark, forfeit in log.forfeits:
        position = describe_position(forfeit.moves)
        game = say("report.forfeit_game", opponent=opponent, mark=mark, position=position)
        alike[forfeit.cause, tuple(forfeit.last_lines)].append(f"- {_text(game)}")
    for (cause, stderr), games in sorted(alike.items()):
        yield _text(say("report.forfeit_cause", cause=cause))
        if stderr:
            yield _code(stderr)
        yield "\n".join(sorted(games))


def _page_paths(folder: Path, names: Sequence[str]) -> Mapping[str, Path]:
    """Give each name a file of its own, with a name that every system allows."""
    paths, taken = {}, set[str]()
    for name in sorted(names):
        stem = NOT_IN_FILE_NAMES.sub("-", name)[:LONGEST_FILE_NAME]
        stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        free = next(each for each in stems if each.casefold() not in taken)
        taken.add(free.casefold())
        paths[name] = folder / f"{free}.md"
    return paths


def _signed(text: str, page: Path) -> str:
    """End a page with a comment that shows if it is later edited, or copied to another name."""
    return f"{text}<!-- ttt report {crc32(f'{page.name}{text}'.encode()):08x} -->\n"


def _is_unedited(page: Path) -> bool:
    """Tell whether a file is a page just as a report wrote it, which may so be replaced."""
    try:
        text = read_text(require_file(page))
    except TttError:  # What cannot be read is not known to be ours.
        return False
    return text == _signed(text.rpartition("<!--")[0], page)


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def _text(text: object) -> str:
    """Escape text so that Markdown shows it as it is."""
    return MARKDOWN_SIGNS.sub(r"\\\g<0>", str(text))


def _code(lines: Sequence[str]) -> str:
    """Make an indented block, which unlike a fenced one no line can break out of."""
    return "\n".join(f"    {line}" for line in lines)


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *(map(_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
