import gc
import io
import os
import pickle
import shutil
import sys
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec

import pytest
import xlwt
from hypothesis import HealthCheck, settings

from companion.cli import app
from companion.cli.paste import waiting_keys
from companion.record import reader
from companion.table.notices import take_notices
from helpers import Result

# The test processes inherit these. Each has a core to itself, and glibc keeps the memory of large arrays for the next.
os.environ |= dict.fromkeys(("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
os.environ |= dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), "1000000000")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(300_000)  # as the command does
if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2e9:  # saving is far quicker in memory
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=150, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=10_000, **_COMMON)  # pytest --hypothesis-profile long
settings.load_profile("quick")


def pytest_sessionfinish():
    gc.freeze()  # or pytest would spend seconds on collecting what the tests have cached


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
def _no_waiting_for_the_disk(request, monkeypatch):
    if not request.node.get_closest_marker("durable"):
        monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture(autouse=True)
def _no_practice_for_the_coach(request, monkeypatch):
    """Practice takes seconds for each set of rules, and advice must be legal and whole without it."""

    def learn_nothing(basis, _tell):
        import numpy as np

        from companion.coach.correction import Fit

        spread = np.full(basis.network.board.over + 1, 100.0)
        return Fit(np.zeros(basis.size), np.zeros((basis.general, 2)), spread, np.zeros(basis.size))

    if request.node.get_closest_marker("practised"):
        monkeypatch.setattr("companion.coach.preparation._ready", {})
    else:
        monkeypatch.setattr("companion.coach.practice.practise", learn_nothing)


def _remembering_by(key_of, function):
    results = {}

    def remembered(*arguments, **options):
        key = key_of(*arguments, **options)
        if key not in results:
            results[key] = function(*arguments, **options)
        return results[key]

    return remembered


def _remembering(function):
    return _remembering_by(lambda *arguments: sha256(pickle.dumps(arguments)).digest(), function)


@pytest.fixture(autouse=True, scope="session")
def _each_picture_is_searched_once():
    """Many tests give the same picture, and differ in what follows. These slow steps change nothing."""
    steps = ("find_sheets.tables_in", "find_sheets.find_sheets", "source.read_pictures")
    with pytest.MonkeyPatch.context() as patch:
        for module, name in (step.split(".") for step in steps if find_spec("cv2")):
            found = import_module(f"companion.sheets.photo.{module}")
            patch.setattr(found, name, _remembering(getattr(found, name)))
        yield


@pytest.fixture(autouse=True, scope="session")
def _each_record_is_read_once():
    """Every command reads its game afresh. A test that calls `read_record` itself still gets the real one."""
    real = reader.read_record
    first_reading = _remembering_by(lambda text, _file: text, real)

    def remembered(text, file, earlier=None):
        return real(text, file, earlier) if earlier else first_reading(text, file)

    with pytest.MonkeyPatch.context() as patch:
        for name, module in sys.modules.items():
            if name.startswith("companion.") and vars(module).get("read_record") is real:
                patch.setattr(module, "read_record", remembered)
        yield


@pytest.fixture(autouse=True, scope="session")
def _each_formula_is_parsed_once():
    """Parsing is most of the time that writing an .xls takes, and every sheet has the same formulas."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(xlwt, "Formula", _remembering(xlwt.Formula))
        yield


@pytest.fixture(autouse=True, scope="session")
def _what_never_changes_is_built_once():
    """Each test has an app, commands and prompts of its own, and the parts that these are built of are all alike."""
    from jinja2 import Environment
    from prompt_toolkit.styles import style
    from typer import main
    from werkzeug.routing import Rule

    def template(_environment, source, *others, **options):
        return source, *others, *options.values()

    def command(command_info, **options):
        return command_info.name, command_info.callback, *options.values()

    def route(rule, append_unknown):
        return rule.rule, repr(rule.defaults), append_unknown

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", _remembering_by(route, Rule._compile_builder))
        patch.setattr(Environment, "compile", _remembering_by(template, Environment.compile))
        patch.setattr(main, "get_command_from_info", _remembering_by(command, main.get_command_from_info))
        patch.setattr(style, "Style", _remembering_by(tuple, style.Style))
        yield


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


@pytest.fixture(scope="session")
def _key_bindings_are_built_once():
    """Building them is most of the time that a question takes. Those of vi are never switched on."""
    from prompt_toolkit.key_binding import KeyBindings, defaults

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(defaults, "load_vi_bindings", KeyBindings)
        patch.setattr("prompt_toolkit.application.application.load_key_bindings", cache(defaults.load_key_bindings))
        yield


@pytest.fixture
def sit(run, monkeypatch, _key_bindings_are_built_once):
    """Type or paste keys at a command, as at a terminal. `;` is Enter, and Ctrl-D follows the last key."""
    from prompt_toolkit.application import create_app_session
    from prompt_toolkit.formatted_text import to_formatted_text
    from prompt_toolkit.input import create_pipe_input
    from prompt_toolkit.output import DummyOutput

    def work_out_the_words(_renderer, _app, layout, is_done=False):
        """No screen is there to lay a prompt out on. test_terminal.py has a real one."""
        for control in layout.find_all_controls():
            to_formatted_text(getattr(control, "text", ""))

    monkeypatch.setattr("prompt_toolkit.renderer.Renderer.render", work_out_the_words)

    def sit(keys, *command, pasted=False):
        with monkeypatch.context() as patch, create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
            patch.setattr("companion.cli.questions.has_terminal", lambda: True)
            if pasted:
                patch.setattr("companion.cli.paste.waiting_keys", waiting_keys)
            pipe.send_text(keys.replace(";", "\r") + "\x04")
            pipe.close()  # so a question that nobody answers ends the test, and does not hang it
            return run(*command)

    return sit


@pytest.fixture(autouse=True)
def _no_notice_from_an_earlier_test():
    take_notices()
