"""The source and messages.toml agree: no key is missing, unused, or short of a value."""

import ast
import re
import shutil
from functools import cache
from string import Formatter
from typing import get_args

import pytest

from tests.helpers import ROOT
from ttt_tui import shapes, threats
from ttt_tui.analysis.values import Result
from ttt_tui.coach import ideas
from ttt_tui.coach.review import verdicts, winning
from ttt_tui.config.settings import CHOICES
from ttt_tui.games import GAMES
from ttt_tui.opponents import banter
from ttt_tui.opponents.ladders import ladder
from ttt_tui.opponents.registry import opponent_names
from ttt_tui.practice import puzzles
from ttt_tui.practice.course import course_of
from ttt_tui.text import REFUSALS, YOU_ENDINGS, catalogue, explain
from ttt_tui.tournament.exam import questions_for
from ttt_tui.tui.screens import help, settings
from ttt_tui.tui.screens.menu import entries
from ttt_tui.tui.widgets.character import LOOKS

PACKAGE = ROOT / "ttt_tui"
ERRORS = {"TttError", "BadInput", "MalformedMove", "IllegalMove", "Forfeit"}
NOT_KEYS = re.compile(r".*\.(db|toml|tcss|html|css|js|txt)|app\.(?!too|pal|key|theme|prob).*")
"""File names and actions look like keys."""
LESSONS = [lesson for game in GAMES.values() for lesson in course_of(game)]
FAMILIES = {
    "game.{} rules.{}": GAMES,
    "mode.{} lineup.{}": CHOICES["mode"],
    "first.{}": CHOICES["first"],
    "opponent.{} opponent_name.{}": {*GAMES["tictactoe"].specialists, *GAMES["tictactoe"].learners},
    "opponent.{}": ["easy", "normal", "hard"],
    "idea.{} idea_about.{} shows.{} habit.{}": {
        idea for game in GAMES.values() for idea in ideas.ideas_of(game)
    },
    "shows.{}_prize gain.{}_prize": ["centre_board", "free_choice"],
    "gain.{}": {idea for game in GAMES.values() for idea in ideas.ideas_of(game)} - {"win"},
    "better.{}_for_now": winning.IN_SIGHT,
    "story.where_{}": ["better", "trap", "stop", "deep"],
    "place.{}": [*shapes.SQUARES, "cell", "column", "in_board"],
    "forfeit.{}_numbers": [game.shape.kind for game in GAMES.values()],
    "label.{}": get_args(verdicts.Label),
    "puzzle.{}_now": ["win", "safe"],
    "puzzle.{}_about": set(get_args(puzzles.Goal)) - {"play_out"},
    "puzzle.{}": {*get_args(puzzles.Goal), *get_args(puzzles.Source)} - {"fresh"},
    "course_text.{}": [lesson.message_key for lesson in LESSONS],
    "course_task.{}": [lesson.message_key for lesson in LESSONS if lesson.idea],
    "course_task.ultimate_rules_{} course_rule.{}": range(1, 7),
    "course_task.connect4_opening_{} course_right.connect4_opening_{}": range(1, 7),
    "course_task.connect4_odd_even_{} course_right.connect4_odd_even_{}": (1, 2),
    "course.{} course.{}_about": [lesson.key for lesson in LESSONS if not lesson.idea],
    "settings.{} settings.learning_{}": ["on", "off"],
    "result.{}_resigned": ["defeat", "winner"],
    "banter.{}": banter.MOODS,
    "check.{}": {each.topic for game in GAMES.values() for each in questions_for(game)},
    "threats.{}": get_args(threats.Parity),
    "value.{} value.short_{} analyze.{} analyze.{}_unmeasured": get_args(Result),
    "monte_carlo.over_{} monte_carlo.proven_{} monte_carlo.game_{}": get_args(Result),
    "refusal.{} error.{}": REFUSALS,
    "menu.{}": [*entries.KEYS, *entries.GROUPS["top"], "computer"],
    "menu.{}_about": {*entries.KEYS, *entries.GROUPS["top"]} - {"play"},
    "settings.{}": [name for names in settings.SECTIONS.values() for name in names],
    "help.{}": [meaning for terms in help.TERMS.values() for meaning in terms.values()],
}
"""Keys that are built at run time, with all the values that can fill them."""


@cache
def nodes():
    trees = (ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py"))
    return [node for tree in trees for node in ast.walk(tree)]


def text_of(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def strings():
    files = (*PACKAGE.rglob("*.html"), *PACKAGE.rglob("*.js"))
    page = "".join(path.read_text("utf-8") for path in files)
    return {*filter(None, map(text_of, nodes())), *re.findall(r"[\w.]+", page)}


def keys_of(family):
    return {each.format(value) for each in family.split() for value in FAMILIES[family]}


def plain_key(key):
    return re.sub(f"({'|'.join(YOU_ENDINGS)})$", "", key)


def calls():
    """Each call that names a key outright, with the values that it gives, if those are plain."""
    for node in nodes():
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
            name, given = node.func.id, {each.arg for each in node.keywords}
            if name == "key" and len(node.args) > 2 and (label := text_of(node.args[2])):
                yield f"keys.{label}", set()
            elif (key := text_of(node.args[0])) and name in {"say", "say_once", *ERRORS}:
                yield f"error.{key}" if name in ERRORS else key, given


def test_every_key_that_the_source_names_exists():
    messages = catalogue().messages
    sections = "|".join({key.partition(".")[0] for key in messages})
    named = {
        each
        for each in strings() & set(map(text_of, nodes()))
        if re.fullmatch(rf"({sections})\.[a-z_]*[a-z]", each)
    }
    stems = {key.rpartition("_")[0] for key in messages}
    named = {each for each in named - stems if not NOT_KEYS.fullmatch(each)}
    assert (named | {key for key, _ in calls()}) - set(messages) == set()


def test_every_placeholder_is_given_a_value():
    for key, given in calls():
        wordings = catalogue().messages.get(key, ())
        wanted = {name for each in wordings for _, name, *_ in Formatter().parse(each) if name}
        assert None in given or wanted <= given, key


def test_a_message_that_says_you_needs_no_value_that_its_plain_one_lacks():
    messages = catalogue().messages
    wanted = {key: set(re.findall(r"{\w+}", "".join(messages[key]))) for key in messages}
    assert [key for key in messages if not wanted[key] <= wanted[plain_key(key)]] == []


@pytest.mark.parametrize("family", FAMILIES)
def test_keys_built_at_run_time_exist(family):
    assert keys_of(family)
    assert keys_of(family) - set(catalogue().messages) == set()


def test_every_key_is_used():
    """A key is written out, or an f-string makes it of words that the source has."""
    words = strings() | {node.id for node in nodes() if isinstance(node, ast.Name)}
    words |= {f"{game.key}_{level.number}" for game in GAMES.values() for level in ladder(game)}
    words |= {name for game in GAMES.values() for name in opponent_names(game)}
    words |= {word.lower() for word in words}
    shapes = {
        "".join(re.escape(text_of(part) or "") or "(.+?)" for part in node.values)
        for node in nodes()
        if isinstance(node, ast.JoinedStr)
        and re.search("[a-z]", "".join(text_of(p) or "" for p in node.values))
    }
    shapes = [re.compile(shape) for shape in shapes]

    built = set().union(*map(keys_of, FAMILIES))
    built |= {f"banter.{event}_{voice}" for event in banter.MOODS for voice in LOOKS}

    def is_used(key):
        made = filter(None, (shape.fullmatch(key) for shape in shapes))
        return key in words or any(set(each.groups()) <= words for each in made)

    assert not is_used("menu.never_shown")
    plain = {plain_key(key) for key in catalogue().messages}
    unused = [key for key in plain if not (is_used(key) or key in built)]
    assert not unused, " ".join(unused)


def test_a_whole_translation_of_the_first_release_still_loads(home):
    shutil.copy(ROOT / "tests" / "fixtures" / "released-messages.toml", home / "messages.toml")
    assert [explain(problem) for problem in catalogue().problems] == []
