"""Word rules for `tokenise` that serve any language without being told which."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from Stemmer import Stemmer

from event_detection.text.function_words import FUNCTION_WORDS

# Cutting words short is a stemmer for every language that inflects at the end.
STEM_LETTERS = 6

HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
HIRAGANA = "\u3041-\u3096"
KATAKANA = "\u30a1-\u30fa\u30fc"
HANGUL = "\uac00-\ud7a3"
THAI_AND_NEIGHBOURS = "\u0e01-\u0e3a\u0e40-\u0eff\u1000-\u1049\u1780-\u17d3"
UNSPACED = HAN + HIRAGANA + KATAKANA + HANGUL + THAI_AND_NEIGHBOURS
# Accents, and the vowel points of Hebrew and Arabic, which writers use or omit at will.
ACCENTS = "\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670"
# `\w` leaves out the vowel signs of Indic scripts.
INDIC = "\u0900-\u0963\u0966-\u0df3"

LINK_OR_MENTION = re.compile(
    r"(?:https?:|www\.|pic\.twitter\.)[!-~]*|\b[\w-]{1,30}\.\w{2,3}/[!-~]*|@[\w.@]*", re.A | re.I
)
HASHTAG = re.compile(r"#\w+")
CASE_CHANGE = re.compile(r"(?<=\w[a-zß-ÿа-я])(?=[A-ZÀ-ÞА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z])(?=\d)")
DOTTED = re.compile(r"\b(?:[A-Z]\.){1,9}[A-Z]\b")
ASCII_WORD = re.compile(r"\d+(?:[.,]\d+)+|[A-Za-z0-9]+")
ANY_WORD = re.compile(
    rf"\d+(?:[.,]\d+)+|(?:[^\W_{UNSPACED}]|[{ACCENTS}{INDIC}])+"
    rf"|(?P<whole>[{KATAKANA}]+)|(?P<pairs>[{HAN}]+|[{HANGUL}]+)|(?P<fours>[{THAI_AND_NEIGHBOURS}]+)"
)
GRAM_LENGTHS = {"pairs": 2, "fours": 4}
without_accents = partial(re.compile(f"[{ACCENTS}]").sub, "")
# Letters that Unicode does not take apart, and spellings of one Arabic letter.
PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ى": "ي", "ی": "ي", "ک": "ك", "ة": "ه"}
    | {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
)
ARABIC_AFFIXES = re.compile(r"^(?:[وفبك]?ال|و?لل|و(?=....))?(.{3,}?)(?:يه|ها|ات|ون|ين|ه|ي)?$")

# Without a cache a stemmer keeps nothing between calls, so threads can share it.
stem_english: Callable[[str], str] = Stemmer("english", 0).stemWord
stem_russian: Callable[[str], str] = Stemmer("russian", 0).stemWord


def written_words(piece: str) -> Sequence[str]:
    """The words of a piece as people wrote them, without links and mentions. Unspaced scripts give n-grams."""
    # Most pieces are one plain word of an alphabet up to Armenian.
    if piece.isalpha() and (piece.isascii() or (max(piece) < "\u0590" and unicodedata.is_normalized("NFKC", piece))):
        return (piece,)
    if "&" in piece:
        piece = html.unescape(piece)
    if "/" in piece or "@" in piece or "www." in piece:
        piece = LINK_OR_MENTION.sub(" ", piece)
    if "#" in piece:
        piece = HASHTAG.sub(lambda tag: CASE_CHANGE.sub(" ", tag[0]), piece)
    if "." in piece[:-1]:
        piece = DOTTED.sub(lambda letters: letters[0].replace(".", ""), piece)
    if piece.isascii():
        return ASCII_WORD.findall(piece)
    words = []
    for match in ANY_WORD.finditer(unicodedata.normalize("NFKC", piece)):
        run = match[0]
        length = GRAM_LENGTHS.get(match.lastgroup or "", len(run))
        words += [run[start : start + length] for start in range(max(len(run) - length, 0) + 1)]
    return words


def written_words_and_tags(piece: str) -> Sequence[str]:
    """As `written_words`, and each hashtag that was split whole as well, since others write it in lower case."""
    words = written_words(piece)
    if "#" not in piece:
        return words
    return [*words, *(tag for tag in written_words(piece.replace("#", " ")) if tag not in words)]


def fold(word: str) -> str:
    """One spelling for all cases and accents."""
    if word.isascii():
        return word.lower()
    bare = without_accents(unicodedata.normalize("NFD", word.casefold()))
    return unicodedata.normalize("NFC", bare).translate(PLAIN_LETTERS)


STOP_WORDS = frozenset(map(fold, " ".join(FUNCTION_WORDS.values()).split()))
# In capitals these are names, though some language has a function word of the same letters.
ACRONYMS = frozenset({"AI", "EU", "LA", "UN", "US", "WHO"})


def term_of(word: str) -> str:
    """The stem of a written word, or nothing if it carries no meaning."""
    # From hiragana on, scripts have no case, accents or stop words.
    folded = word if word >= "\u3041" else fold(word)
    if len(folded) < 2 or (folded in STOP_WORDS and word not in ACRONYMS):
        return ""
    if folded.isascii():
        return stem_english(folded)[:STEM_LETTERS] if folded.isalpha() else folded.replace(",", ".")
    if "а" <= folded[0] <= "я":
        folded = stem_russian(folded)
    elif "\u0621" <= folded[0] <= "\u064a":
        folded = ARABIC_AFFIXES.sub(r"\1", folded)
    return folded[:STEM_LETTERS]


def words_of(piece: str) -> Sequence[str]:
    """Every word, folded."""
    return [folded for word in written_words(piece) if (folded := fold(word))]
