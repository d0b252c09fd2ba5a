"""Which commands there are, and building only those that are wanted."""

from collections.abc import Callable, Iterable
from importlib import import_module

import typer

#: One line for each module in `commands`: its heading in --help, and its commands.
_MODULES = {
    "starting": ("Playing", ("play",)),
    "playing": ("Playing", ("turn", "show", "log", "note")),
    "web": ("Playing", ("web",)),
    "people": ("Playing", ("seat", "rename")),
    "house_rules": ("Playing", ("rules",)),
    "correcting": ("Putting things right", ("undo", "redo", "move", "caught", "borrowed", "fix", "insert")),
    "printing": ("Paper and Excel", ("blank", "export")),
    "check": ("Paper and Excel", ("check",)),
    "import_": ("Paper and Excel", ("import",)),
    "catch_up": ("Paper and Excel", ("catch-up",)),
    "enter": ("Paper and Excel", ("enter",)),
    "history": ("Games and records", ("games", "stats", "result", "discard")),
    "backup": ("Games and records", ("backup",)),
    "coaching": ("The coach", ("hint", "review", "simulate")),
}
COMMANDS = {name: module for module, (_, names) in _MODULES.items() for name in names}


def build(names: Iterable[str], front_door: Callable[..., None] = lambda: None) -> typer.Typer:
    """Make an app of these commands. `front_door` runs before any of them, and alone if none is named."""
    wanted = list(names)
    app = typer.Typer(
        name="companion",
        add_completion=len(wanted) > 1,  # its flags stand before any command, and take time to build
        rich_markup_mode="markdown",
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(invoke_without_command=True)(front_door)
    for name in wanted:
        module = import_module(f"companion.cli.commands.{COMMANDS[name]}")
        command = getattr(module, "import_" if name == "import" else name.replace("-", "_"))
        app.command(name, rich_help_panel=_MODULES[COMMANDS[name]][0])(command)
    return app
