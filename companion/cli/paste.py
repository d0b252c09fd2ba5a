"""The rest of a paste, in a terminal that sends it as plain keys with nothing to mark where it ends."""

import time
from collections.abc import Iterable

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from companion.files.reading import split_lines

#: Seconds with no key, after which a paste is taken to be over.
_QUIET = 0.05
_LEAVING = (Keys.ControlC, Keys.ControlD)


def stop_guessing() -> None:
    """Have an old Windows console pass keys on as they are.

    Otherwise a line typed while we are busy is taken for a paste, and its Enter does nothing.
    """
    if reader := getattr(get_app_session().input, "console_input_reader", None):
        reader.recognize_paste = False


def first_line(answer: str) -> str:
    """Give an answer's first line. If more were pasted with it, they answer the next questions."""
    first, *others = split_lines(answer.rstrip("\r\n"))
    put_back(key for line in others for key in (KeyPress(Keys.BracketedPaste, line), KeyPress(Keys.ControlM, "\r")))
    return first.strip()


def waiting_keys(patience: float = 0) -> list[KeyPress]:
    """Take the keys that no prompt has read yet, and any that follow within `patience` seconds of each other."""
    terminal = get_app_session().input
    keys = get_typeahead(terminal)
    with terminal.raw_mode():
        while True:
            if patience:
                time.sleep(patience)
            if not (more := terminal.read_keys()):
                return keys
            keys += more


def put_back(keys: Iterable[KeyPress]) -> None:
    """Leave keys for the next prompt, ahead of any that came later."""
    if waiting := list(keys):
        terminal = get_app_session().input
        store_typeahead(terminal, waiting + get_typeahead(terminal))


def drop_rest(taken: Iterable[KeyPress] = ()) -> int:
    """Throw away these keys and the rest of their paste, except a Ctrl-C or Ctrl-D. Returns how many lines went."""
    keys = [*taken, *waiting_keys(_QUIET)]
    put_back(key for key in keys if key.key in _LEAVING)
    text = "".join(key.data for key in keys if key.key not in _LEAVING)
    return sum(bool(line.strip()) for line in split_lines(text))
