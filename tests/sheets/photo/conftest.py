import sys

import pytest

from companion.cli import questions


@pytest.fixture
def typing(monkeypatch):
    """Be a terminal at which these answers are typed, and `then` those that a function gives. An empty one is Enter."""

    def typing(*answers, then=None):
        left, asked = list(answers), []

        def ask(words, default=""):
            asked.append(words)
            assert len(asked) < 200, words
            answer = left.pop(0) if left or not then else then(words)
            if answer is KeyboardInterrupt:
                raise answer
            return answer or default

        monkeypatch.setattr(questions, "has_terminal", lambda: True)
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setattr(questions, "ask", ask)
        return asked

    return typing
