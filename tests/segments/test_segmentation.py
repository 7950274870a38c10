import pytest

from event_detection.detectors.segments.segmentation import Segmenter, readable
from event_detection.wiki.lexicon import Lexicon
from tests.segments.driver import Post, batch_of
from tests.wiki.lexicons import make_lexicon

TITLES = [
    *("Joe Biden", "Paul Ryan", "Seated", "Debate", "Tonight", "Amanda Todd", "Cyber bullying", "Joe", "Bullying"),
    *("New York", "New York Times", "Times Square", "Square", "New", "Bank of America", "Windows 8", "2012", "Ox"),
    *("São Paulo", "東京大学", "地震", "กรุงเทพ"),
]


@pytest.fixture
def segment(db, tmp_path):
    lexicon = Lexicon(make_lexicon(db, tmp_path, TITLES))

    def segment(*posts, stop_words=()):
        batch = batch_of([Post(post) if isinstance(post, str) else post for post in posts])
        segments, uses = Segmenter(lexicon, 3, stop_words).segment(db, batch)
        found = [{} for _ in posts]
        for use in uses.to_pylist():
            found[use["snippet"]][readable(segments["text"][use["segment"]].as_py())] = use["weight"]
        return found

    return segment


def once(*names):
    return dict.fromkeys(names, 1)


def test_the_two_examples_of_sedtwiks_authors(segment):
    assert segment(
        "Joe Biden and Paul Ryan will be seated at the debate tonight #VpDebate",
        "Amanda Todd took her own life due to cyber bullying #RipAmandaTodd #NoMoreBullying",
    ) == [
        once("joe biden", "paul ryan", "seated", "debate", "tonight") | {"vp debate": 3},
        once("amanda todd", "cyber bullying") | {"rip amanda todd": 3, "no more bullying": 3},
    ]


def test_texts(segment):
    expected = {
        "New York Times Square": once("new york times", "square"),
        "“BANK OF AMERICA’s” debate, debate &amp; Sao-Paulo": once("bank of america", "debate", "sao paulo"),
        "Windows 8 in 2012, an ox": once("windows 8"),
        "debate #Debate,#new_york #2012 #the #": {"debate": 3, "new york": 3},
        "joe #Vote biden": {"joe": 1, "vote": 3},
        ".@BBCNews @ann@example.org bob@square.org": once("bbc news", "ann"),
        "https://example.org/debate#Square it&#39;s": {},
        "東京大学で地震 #地震情報": {"東京大学": 1, "地震": 1, "地震情報": 3},
        "ไปกรุงเทพ #भूकंप": {"กรุงเทพ": 1, "भूकंप": 3},
        "": {},
        "paul": {},
        "ryan": {},
        "word " * 99 + "debate tonight": once("debate"),
        "word-" * 99 + "debate-tonight": once("debate"),
    }
    assert dict(zip(expected, segment(*expected), strict=True)) == expected


def test_fields_count_where_the_text_has_no_hashtag_or_mention(segment):
    assert segment(
        Post("debate", tags=["VpDebate", "world news", ""], mentions=["Paul Ryan"]),
        Post("#VpDebate @speaker", tags=["vpdebate"], mentions=["Paul Ryan"]),
        Post("debate"),
    ) == [
        {"debate": 1, "vp debate": 3, "world news": 3, "paul ryan": 1},
        {"vp debate": 3, "speaker": 1},
        {"debate": 1},
    ]


def test_stop_words_remove_segments_but_break_no_title(segment):
    found = segment("New debate in New York #VpDebate @BBCNews", stop_words=["NEW", "#VpDebate", "@BBCNews"])
    assert found == [once("debate", "new york")]


def test_a_batch_without_words(segment):
    assert segment("", "...") == [{}, {}]
