"""Splitting a typed line into words, some of which may be files that were dragged into the window."""

import re

from companion.files import names

_WORD = re.compile(r"""'((?:[^']|'\\''|'(?=\S))*)'(?!\S)|((?:"[^"]*"(?!")|[^\s"])+|"[^"]*"|\S+)""")
# Windows puts no space between two files that are dragged in one after the other.
_RUN_TOGETHER = re.compile(r"(?<=\w)(?=[A-Za-z]:\\)")
_ESCAPED = re.compile(r"\\([ !&'()\[\]#,;])")


def split_words(line: str) -> list[str]:
    """Split a line as a terminal writes the files that are dragged into it. A Windows path keeps its backslashes."""
    if not names.ON_WINDOWS:
        line = re.sub(r"""("[^"]*"|(?<!\S)'[^']*')|(?<!\S)/(?:\\.|[^\s\\])*""", _unescaped, line)
    words = [single.replace("'\\''", "'") or _unquoted(other) for single, other in _WORD.findall(line)]
    return [each for word in words for each in _RUN_TOGETHER.split(word)]


def _unescaped(found: re.Match[str]) -> str:
    """Put a path such as a Mac's `/My\\ Games` in quotes instead."""
    return found[1] or '"' + _ESCAPED.sub(r"\1", found[0]) + '"'


def _unquoted(word: str) -> str:
    return word if word.count('"') % 2 else word.replace('"', "")
