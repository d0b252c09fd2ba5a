"""What became of a game that came from outside."""

from companion.cli.output import say, text
from companion.cli.views.history import game_flag, position
from companion.record import folder
from companion.record.recent import for_people
from companion.table.arrivals import Admitted


def verdict(admitted: Admitted) -> str:
    name = folder.name_of(admitted.game.path)
    like = folder.name_of(admitted.like.path) if admitted.like else ""
    match admitted.verdict:
        case "new":
            return f"Saved as {name}."
        case "here":
            return f"This game is already here as {name}, dated {admitted.game.last_played}. Nothing was added."
        case "behind":
            return f"This game is already here as {name}, and is further on here. Nothing was added."
        case "ahead":
            return f"This game was already here as {name}. The copy is further on, so {name} is now up to date."
        case "fuller":
            return f"This game was already here as {name}, which now has what this adds."
        case "copy":
            return f"Saved as {name}. This game is already here as {like}, and the records count it once."
        case "parted":
            return (
                f"This game is already here as {like}, but each copy has turns that the other lacks, so both are kept. "
                f"This one is saved as {name}. The records count only the one that is further on; discard the other."
            )


def say_admitted(admitted: Admitted, day: str | None = None) -> None:
    """`day` is the date that was asked for, if any."""
    going_on = "" if admitted.game.is_over else " To go on with it: companion play"
    say(verdict(admitted) + going_on)
    if day and admitted.verdict == "here" and not admitted.game.last_played.startswith(day):
        say(f"To date it {day} instead, discard it and import it again.")
    if admitted.kept:
        say(text(f"Its file as it was is kept as {for_people(str(admitted.kept))}"))


def say_result(admitted: Admitted) -> None:
    say(f"{admitted.game.last_played}: {position(admitted.game)}.")
    say_admitted(admitted)
    if admitted.verdict == "new":
        say(text(f"If that is wrong: companion discard {game_flag(admitted.game.path)}"))
