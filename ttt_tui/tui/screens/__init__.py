"""The screens, and the names by which `TttApp.open` knows them."""

SCREEN_PATHS = {
    "game": f"{__name__}.play.game:GameScreen",
    "watch": f"{__name__}.play.watch:WatchScreen",
    "replay": f"{__name__}.coach.replay:ReplayScreen",
    "review": f"{__name__}.coach.review:ReviewScreen",
    "drill": f"{__name__}.coach.drill:DrillScreen",
    "line": f"{__name__}.coach.line:LineScreen",
    "analysis": f"{__name__}.coach.analysis:AnalysisScreen",
    "explorer": f"{__name__}.coach.explorer:ExplorerScreen",
    "course": f"{__name__}.coach.course:CourseScreen",
    "lesson": f"{__name__}.coach.lesson:LessonScreen",
    "rules": f"{__name__}.coach.lesson:rules_before",
    "puzzle": f"{__name__}.coach.puzzles:PuzzleScreen",
    "daily": f"{__name__}.coach.puzzles:todays_puzzle",
    "training": f"{__name__}.learning.training:TrainingScreen",
    "bags": f"{__name__}.learning.bags:BagsScreen",
    "history": f"{__name__}.games.history:HistoryScreen",
    "stats": f"{__name__}.games.stats:StatsScreen",
    "online": f"{__name__}.online.lobby:OnlineScreen",
    "address": f"{__name__}.online.prompts:AddressScreen",
    "online_game": f"{__name__}.online.game:OnlineGameScreen",
    "settings": f"{__name__}.settings:SettingsScreen",
    "help": f"{__name__}.help:HelpScreen",
}
"""Where each screen is defined. It is imported on a thread when it is first opened.

Unlike those in Textual's `App.SCREENS`, a screen here takes arguments and is made anew each time.
"""
