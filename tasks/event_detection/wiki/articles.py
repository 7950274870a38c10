"""Counts anchor probabilities in a pages-articles dump: the pages that link a title, of those that contain it."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError, iterparse

import numpy as np

from event_detection.arrays import Floats, Ints, to_strings
from event_detection.errors import UserError
from event_detection.text.terms import words_of
from event_detection.text.tokens import tokenise
from event_detection.wiki.dumps import open_text
from event_detection.wiki.phrases import Keys, fillers, keys_of, runs, whole_phrases

BLOCK_CHARACTERS = 16 << 20
# Comments and footnotes are not the article's prose.
ASIDE = re.compile(r"<!--.*?(?:-->|\Z)|<ref\b[^<>]*(?<!/)>[^<]*</ref>", re.S)
# [[target]], [[target|label]], and the letters after either, which MediaWiki shows as part of the link.
LINK = re.compile(r"\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]([a-z]*)")
# "Category:Physics" and "de:Physik" are not links in the text, but "Alien: Resurrection" is.
OTHER_NAMESPACE = re.compile(r":?[\w -]{1,30}:\S|(?:category|file|image):", re.I)


def count_anchors(path: Path, titles: Keys, progress: Callable[[int], object]) -> tuple[Keys, Floats]:
    """`titles` is sorted and distinct. Counting only those takes one pass, and memory that the dump cannot grow."""
    linking, containing = np.zeros(len(titles), np.int32), np.zeros(len(titles), np.int32)
    pages = 0
    for block in _blocks(path):
        texts, labels = zip(*map(_prose_and_labels, block), strict=True)
        tokens = tokenise(to_strings(texts), words_of)
        words = tokens.vocabulary.to_pylist()
        word_keys, may_bound = keys_of(words), ~fillers(words)
        _, starts, keys = zip(
            *runs(tokens.text_rows, word_keys[tokens.word_ids], may_bound[tokens.word_ids]), strict=True
        )
        contained = _page_titles(tokens.text_rows[np.concatenate(starts)], np.concatenate(keys), titles)

        rows, label_keys = whole_phrases(to_strings([label for page in labels for label in page]), trim=False)
        label_pages = np.repeat(np.arange(len(block)), list(map(len, labels)))
        linked = _page_titles(label_pages[rows], label_keys, titles)

        np.add.at(containing, contained % len(titles), np.int32(1))
        np.add.at(linking, linked % len(titles), np.int32(1))
        pages += len(block)
        progress(pages)
    if not pages:
        raise UserError(f"{path} holds no articles. Use Wikimedia's pages-articles.xml.bz2.")
    known = linking > 0
    return titles[known], linking[known] / np.maximum(containing[known], linking[known])


def _page_titles(pages: Ints, keys: Keys, titles: Keys) -> Ints:
    """Each title on each page once, as `page * len(titles) + title`."""
    # Searching in order keeps the titles in the processor's cache.
    order = np.argsort(keys)
    keys, pages = keys[order], pages[order]
    places = np.searchsorted(titles, keys) % len(titles)
    found = titles[places] == keys
    return np.unique(pages[found].astype(np.int64) * len(titles) + places[found])


def _prose_and_labels(wikitext: str) -> tuple[str, list[str]]:
    labels = []

    def shown(link: re.Match[str]) -> str:
        if OTHER_NAMESPACE.match(link[1]):
            return " "
        labels.append((link[2] or link[1]) + link[3])
        return f" {labels[-1]} "

    return LINK.sub(shown, ASIDE.sub(" ", wikitext)).replace("|", " "), labels


def _blocks(path: Path) -> Iterator[list[str]]:
    block: list[str] = []
    size = 0
    for text in _articles(path):
        block.append(text)
        size += len(text)
        if size >= BLOCK_CHARACTERS:
            yield block
            block, size = [], 0
    if block:
        yield block


def _articles(path: Path) -> Iterator[str]:
    """The wikitext of each page of the main namespace that is no redirect."""
    try:
        with open_text(path) as file:
            events = iterparse(file, ("start", "end"))
            _, root = next(events)
            for event, element in events:
                if event == "end" and element.tag.rpartition("}")[2] == "page":
                    if element.findtext("{*}ns", "0") == "0" and element.find("{*}redirect") is None:
                        yield element.findtext("{*}revision/{*}text", "")
                    root.clear()
    except ParseError as error:
        raise UserError(f"{path} is not a whole MediaWiki export ({error}). Use pages-articles.xml.bz2.") from error
