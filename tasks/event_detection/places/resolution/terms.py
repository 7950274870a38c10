"""The search terms to try for a name that the gazetteer does not list as written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

WATER = ("BAY", "GULF", "SEA", "SD", "COVE", "INLT", "HBR", "STRT", "CHN", "LGN")
# Generic words, and how the GeoNames feature codes that they stand for begin.
FEATURE_WORDS = {
    **dict.fromkeys(["river", "creek", "stream", "brook", "rio"], ("STM",)),
    **dict.fromkeys(["lake", "reservoir", "pond", "loch"], ("LK", "RSV", "PND")),
    **dict.fromkeys(["bay", "gulf", "sea", "sound", "harbor", "harbour", "strait", "lagoon"], WATER),
    **dict.fromkeys(["mount", "mt", "mountain", "mountains", "peak", "hills", "volcano"], ("MT", "PK", "HLL", "VLC")),
    **dict.fromkeys(["island", "islands", "isle"], ("ISL", "ATOL", "PCL")),
    **dict.fromkeys(["county", "co", "parish", "district", "borough", "municipality"], ("ADM2", "ADM3", "ADM1")),
    **dict.fromkeys(["province", "prefecture", "state", "region", "oblast", "governorate"], ("ADM", "RGN", "PCL")),
    **dict.fromkeys(["city", "town", "village", "township"], ("PPL",)),
    "valley": ("VAL",),
    "forest": ("FRST", "RESF"),
    "desert": ("DSRT",),
    "peninsula": ("PEN",),
    "glacier": ("GLCR",),
    "canal": ("CNL",),
    "beach": ("BCH",),
    "park": ("PRK",),
    "dam": ("DAM",),
    "airport": ("AIR",),
    "university": ("UNIV", "SCHC"),
}
# Words that narrow a place down without changing which one it is.
MODIFIER = re.compile(
    r"the|of|upper|lower|middle|central|greater|downtown|metro|inner|outer|rural|coastal|mainland|area|basin|catchment"
    r"|watershed|coast|national|international|(north|south)?(east|west)?(ern)?|[nsew]"
)
STREET = re.compile(r"street|st|road|rd|avenue|ave|boulevard|blvd|drive|dr|lane|ln|highway|hwy|parkway|route|trail|way")
MAX_WORDS = 8

# The prior that a candidate must beat, with the help of its context, to be taken for the name.
AS_WRITTEN, TRIMMED, NAMED_AFTER, SHARES_A_WORD, STREET_NAME = 0.0, 0.5, 4.0, 6.0, 9.5


@dataclass(frozen=True)
class Term:
    text: str
    doubt: float
    # Only places whose feature code begins with one of these count; any place if there are none.
    features: tuple[str, ...] = ()
    # The name of a country, state or county that the place must lie in.
    within: str = ""


def search_terms(name: str) -> Iterator[Term]:
    """From the most faithful to the least: `upper Thur River basin`, `Thur River`, the stream `Thur`, any `Thur`."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", name.lower()))[:MAX_WORDS]
    if not words:
        return
    yield Term(" ".join(words), AS_WRITTEN)
    # Abacos, South Ossetians.
    yield Term(re.sub(r"(?<=a)ns?$|s$", "", " ".join(words)), NAMED_AFTER)
    for cut in range(len(words) - 1, 0, -1):
        yield Term(" ".join(words[:cut]), AS_WRITTEN, within=" ".join(words[cut:]))
    head, *regions = name.split(",")[:MAX_WORDS]
    yield from (Term(head, AS_WRITTEN, within=region) for region in regions if region)
    runs = [
        (words[start : start + length], words[:start] + words[start + length :])
        for length in range(len(words) - 1, 0, -1)
        for start in range(len(words) - length + 1)
        if not all(MODIFIER.fullmatch(word) or word in FEATURE_WORDS for word in words[start : start + length])
    ]
    terms = [term for kept, dropped in runs for term in _terms(" ".join(kept), dropped)]
    yield from sorted(terms, key=lambda term: term.doubt)


def _terms(text: str, dropped: list[str]) -> Iterator[Term]:
    telling = [word for word in dropped if not MODIFIER.fullmatch(word)]
    if not telling:
        yield Term(text, TRIMMED if set(dropped) <= {"the", "of"} else NAMED_AFTER)
    elif all(word in FEATURE_WORDS for word in telling):
        yield Term(text, TRIMMED, tuple(code for word in telling for code in FEATURE_WORDS[word]))
        # A bay or a county mostly lies by the town of its name; a river seldom does.
        yield Term(text, SHARES_A_WORD if FEATURE_WORDS[telling[0]] == ("STM",) else NAMED_AFTER)
    else:
        yield Term(text, STREET_NAME if any(map(STREET.fullmatch, telling)) else SHARES_A_WORD)
