"""Guessing which of the old one-byte encodings a text file is in, from whether its words look like words."""

import re
import unicodedata
from itertools import islice
from typing import NamedTuple

#: The likeliest first.
_ENCODINGS = ("windows-1252", "windows-1250", "windows-1251", "mac-roman")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_MOST_WORDS = 300
_VOWELS = set("aeiouy\u00e6\u00f8\u0153\u0430\u0435\u0438\u043e\u0443\u044b\u044d\u044e\u044f\u0456\u0454")
#: Marks that turn up between words.
_PUNCTUATION = "\u00a0\u2013\u2014\u2026\u201c\u201d\u201e\u00ab\u00bb\u00ae\u2122\u00d7\u00b1\u00b7\u2022\u00b0\u2019"
#: Spellings that one encoding's languages don't have, and that a misread file often gives.
_UNLIKELY = {
    "windows-1252": re.compile("(?i)\u00f8[\u00ed\u00e1]|[\u00f0\u00fe]|\u00ec.|[aeiouy]\u00e6|[aeiou]\u00f8|^\u00e8"),
    "windows-1250": re.compile(
        "(?i)[\u0155\u013a]|^[^aeiouy]\u017a[^aeiouy]|\u0144[aeiou]|[^aeiouy]\u010d[lrnv]e|[^aeiou\u00e1]\u0159[rn]"
    ),
}


class Guess(NamedTuple):
    encoding: str
    #: Whether it is the usual encoding, and no other gives different words that look as good.
    is_sure: bool


def guess_encoding(data: bytes) -> Guess | None:
    """Guess the encoding of the lines that are not UTF-8; None if there are none, or the text is UTF-16."""
    if _is_utf8(data) or b"\0" in data[:200]:
        return None
    lines = (line for line in data.splitlines() if not _is_utf8(line))
    words = list(
        islice((word[:60] for line in lines for word in _WORD.findall(line) if not word.isascii()), _MOST_WORDS)
    )
    readings = {name: [word.decode(name, "replace") for word in words] for name in _ENCODINGS}
    oddness = {name: sum(_oddness(word, name) for word in reading) for name, reading in readings.items()}
    order = (
        sorted(_ENCODINGS, key=lambda name: name != "mac-roman") if b"\n" not in data else _ENCODINGS
    )  # as old Macs end lines
    best = min(order, key=oddness.__getitem__)
    has_rival = any(oddness[name] <= oddness[best] and readings[name] != readings[best] for name in _ENCODINGS)
    return Guess(best, best == _ENCODINGS[0] and not oddness[best] and not has_rival)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True


def _oddness(text: str, encoding: str) -> int:
    """Count what a name or a word would not have."""
    text = re.sub("\u2019(?=s$)|(?<=^[ODL])\u2019(?=[A-Z])", " ", text)
    oddness = len(re.findall(rf"(?<=\w)[{_PUNCTUATION[4:]}](?=\w)|(?<=\w)[\u2013\u2014](?=[a-z])", text))
    for word in re.split(f"[ {_PUNCTUATION}]+", text):
        if word.isascii():
            continue
        scripts = {unicodedata.name(char, "?").split()[0] for char in word}
        plain = unicodedata.normalize("NFD", word.lower())
        is_cased = any(part.islower() or part.istitle() or part.isupper() for part in (word, word.removeprefix("Mc")))
        oddness += 3 * (not word.isalpha()) + 3 * (len(scripts) > 1) + 2 * (not is_cased) + (not _VOWELS & set(plain))
        oddness += 2 * (scripts == {"LATIN"} and len(word) > 2 and not any(map(str.isascii, word)))
        oddness += bool(encoding in _UNLIKELY and _UNLIKELY[encoding].search(word))
    return oddness
