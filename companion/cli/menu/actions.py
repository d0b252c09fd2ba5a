"""What the menu offers besides playing. Each job asks a question or two, and then runs a command."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.cli import printouts, questions
from companion.cli.choosing import ask_columns, ask_names, ask_until_read, choose
from companion.cli.dispatch import run_command, split_words
from companion.cli.output import say
from companion.files.days import Day
from companion.files.names import files_meant
from companion.record.history.summaries import Summary
from companion.rules.errors import UnreadableError
from companion.sheets.cells import whole_number
from companion.sheets.read.find.dates import read_day_played
from companion.table.paths import free_name
from companion.table.wording.record_book import title


def files_in(answer: str) -> list[str]:
    """Read the files that were typed or dragged in. One name with spaces needs no quotes."""
    if not (paths := _existing(answer) if answer else []):
        words = split_words(answer)
        found = [_existing(word) for word in words]
        if not all(found):
            missing = words[found.index([])] if any(found) or len(words) == 1 else answer
            raise UnreadableError(f"There is no file {missing}. Try dragging it into this window.")
        paths = [path for each in found for path in each]
    return [f"./{path}" if str(path).startswith("-") else str(path) for path in paths]


def _existing(typed: str) -> list[Path]:
    with suppress(UnreadableError):
        return [path for path in files_meant(typed) if os.path.lexists(path)]
    return []


def check(files: Sequence[str]) -> None:
    """Judge sheets, which ends with the offer to save them. A folder or a backup gets the list of its games instead."""
    is_many = any(map(os.path.isdir, files)) or all(file.lower().endswith(".zip") for file in files)
    run_and_pause("import" if is_many else "check", *files)


def run_and_pause(name: str, *words: str) -> None:
    run_command(name, words)
    pause()


def pause() -> None:
    """Keep what was shown on the screen until it has been read."""
    questions.ask("Press Enter for the menu.")


def _ask_files(what: str, without: str) -> list[str]:
    say(f"Drag {what} into this window, or type the name. Then press Enter.")
    return ask_until_read(f"With no file, Enter {without}:", files_in)


def which(games: Sequence[Summary]) -> Summary:
    return games[choose([title(each) for each in games], "Which game?")]


def game_words(game: Summary) -> list[str]:
    return ["--game", str(game.path.absolute())]


def print_game(games: Sequence[Summary]) -> None:
    printouts.export_game(which(games).path)


def catch_up(games: Sequence[Summary]) -> None:
    game = which(games)
    run_and_pause("catch-up", *game_words(game), *_ask_files("the photos or sheets", "lets you type the new scores"))


def check_or_add(usual_players: Sequence[str]) -> None:
    if files := _ask_files("the photos, the sheets or a folder", "lets you type the sheets in"):
        check(files)
    else:
        names, columns = ask_names(usual_players), ask_columns()
        run_and_pause("enter", "--rule", f"columns={columns}", "--", *names)


def add_totals(usual_players: Sequence[str]) -> None:
    day = ask_until_read("When was it played? A month or a year will do:", read_day_played)
    names = ask_names(usual_players, "Who played?")
    totals = [f"{name}={ask_until_read(f'What did {name} score?', _total)}" for name in names]
    columns = ask_columns()
    run_and_pause("result", "--rule", f"columns={columns}", "--", day, *totals)


def _total(typed: str) -> int:
    if (total := whole_number(typed, thousands=True)) is None or not 0 <= total < 100_000:
        raise UnreadableError("Type the total as a whole number, such as 3446.")
    return total


def record_book() -> None:
    run_command("stats", [])
    if questions.confirm("Make a copy to print or to keep?", default=False):
        printouts.make_record_book()


def back_up() -> None:
    if not choose(["Make a backup", "Bring a backup back"], "Which do you want?"):
        say("To put it on a stick, drag a folder of the stick into this window.")
        places = ask_until_read("Or press Enter to keep it with your sheets:", files_in)
        place = Path(places[0]) if places else Path()
        out = free_name(str((place if place.is_dir() else place.parent) / f"Mega Yahtzee backup {Day.today()}"), ".zip")
        run_and_pause("backup", "--", str(out))
    elif files := _ask_files("the backup", "goes back"):
        run_and_pause("import", *files)
