"""Where `companion` and `python -m companion` start."""

import atexit
import gc


def main() -> None:
    # Searching the libraries' objects for garbage, as they load and again on exit, takes a quarter of a short command.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    from companion.cli import app

    app.main()


if __name__ == "__main__":
    main()
