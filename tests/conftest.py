import io
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from companion.cli import app
from companion.cli.paste import waiting_keys
from helpers import Result

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command does before numpy loads

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=150, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=10_000, **_COMMON)  # pytest --hypothesis-profile long
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own games folder and working folder."""
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COMPANION_DEBUG", "1")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")  # or a process on Windows would write to its pipe in cp1252
    for variable in ("FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _typed_and_not_pasted(monkeypatch):
    """Keys that a test sends ahead stand for lines typed one at a time, each after the reply to the last."""
    monkeypatch.setattr("companion.cli.paste.waiting_keys", lambda patience=0: [])


@pytest.fixture
def run(capsys, monkeypatch):
    """Run `companion` in this process, with no terminal."""

    def run(*words, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode("utf-8")
        monkeypatch.setattr(sys, "argv", ["companion", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), encoding="utf-8"))
        with pytest.raises(SystemExit) as leaving:
            app.main()
        return Result(leaving.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def sit(run, monkeypatch):
    """Type or paste keys at a command, as at a terminal. `;` is Enter, and Ctrl-D follows the last key."""
    from prompt_toolkit.application import create_app_session
    from prompt_toolkit.input import create_pipe_input
    from prompt_toolkit.output import DummyOutput

    def sit(keys, *command, pasted=False):
        with monkeypatch.context() as patch, create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
            patch.setattr("companion.cli.questions.has_terminal", lambda: True)
            if pasted:
                patch.setattr("companion.cli.paste.waiting_keys", waiting_keys)
            pipe.send_text(keys.replace(";", "\r") + "\x04")
            pipe.close()  # so a question that nobody answers ends the test, and does not hang it
            return run(*command)

    return sit
