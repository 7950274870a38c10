import json

import pytest

from event_detection.errors import UserError
from tests.ingest.files import csv_text, json_text, lines_text, utc

MOMENT = utc("2024-03-13 14:15:30")
ISO, TWITTER_TIME = "2024-03-13T14:15:30.000Z", "Wed Mar 13 14:15:30 +0000 2024"


def details(result):
    names = ("source_id", "content", "author", "reposts", "followers", "tags")
    assert set(result.column("timestamp")) == {MOMENT}
    assert not result.rejects
    return [tuple(row[name] for name in names) for row in result.rows]


def test_twitter_v1(read):
    full = {"full_text": "Fire &amp; smoke at #Pier4", "entities": {"hashtags": [{"text": "Pier4"}]}}
    user = {"screen_name": "ann", "followers_count": 7}
    tweet = {"id_str": "1", "created_at": TWITTER_TIME, "text": "Fire…", "user": user, "extended_tweet": full}
    retweet = {
        "id_str": "2",
        "created_at": TWITTER_TIME,
        "text": "RT @ann: Fi…",
        "user": {"screen_name": "bo"},
        "retweet_count": 3,
        "retweeted_status": tweet,
        "entities": {"user_mentions": [{"name": "Ann Lee"}]},
    }
    result = read(lines_text([{"delete": {"status": {"id": 9}}}, tweet, retweet, {"limit": {"track": 5}}]))
    assert details(result) == [
        ("1", "Fire & smoke at #Pier4", "ann", None, 7, ["Pier4"]),
        ("2", "RT @ann: Fire & smoke at #Pier4", "bo", 3, None, ["Pier4"]),
    ]
    assert (result.report.format, result.report.skipped, result.rows[1]["mentions"]) == ("Twitter v1.1", 2, ["Ann Lee"])


def test_twitter_archive(read):
    tweet = {"id_str": "1", "created_at": TWITTER_TIME, "full_text": "a &lt; b", "retweet_count": "4"}
    result = read("window.YTD.tweets.part0 = " + json_text([{"tweet": tweet}], indent=2))
    assert details(result) == [("1", "a < b", None, 4, None, None)]


def test_twitter_v2(read):
    def tweet(number, text, kind):
        references = [{"type": kind, "id": "9"}]
        return {"id": number, "text": text, "created_at": ISO, "author_id": "20", "referenced_tweets": references}

    includes = {
        "users": [
            {"id": "20", "username": "bo", "public_metrics": {"followers_count": 7}},
            {"id": "21", "username": "ann"},
        ],
        "tweets": [{"id": "9", "author_id": "21", "text": "Fire #Pier4", "entities": {"hashtags": [{"tag": "Pier4"}]}}],
    }
    page = {"data": [tweet("1", "RT @ann: Fi…", "retweeted"), tweet("2", "Awful", "quoted")], "includes": includes}
    streamed = {"data": page["data"][1], "includes": includes}
    expected = [("1", "RT @ann: Fire #Pier4", "bo", None, 7, ["Pier4"]), ("2", "Awful", "bo", None, 7, None)]
    assert details(read(json_text(page, indent=1))) == expected
    assert details(read(lines_text([page, {"meta": {"result_count": 0}}, streamed]))) == expected + expected[1:]


def test_reddit(read):
    base = {"subreddit": "news", "created_utc": "1710339330", "author": "ann"}
    comments = [base | {"id": "a", "body": "&gt; quote"}, base | {"id": "b", "body": "[removed]"}]
    submissions = [
        base | {"id": "c", "title": "Fire", "selftext": "At the pier", "link_flair_text": "Local news"},
        base | {"id": "d", "title": "Flood", "selftext": "[deleted]", "author": "[deleted]"},
    ]
    listing = {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": each} for each in comments]}}
    result = read(lines_text(comments + submissions), json_text(listing), csv_text(comments))
    quote = ("a", "> quote", "ann", None, None, None)
    assert details(result) == [
        quote,
        ("c", "Fire\nAt the pier", "ann", None, None, ["Local news"]),
        ("d", "Flood", None, None, None, None),
        quote,
        quote,
    ]
    assert [report.skipped for report in result.reports] == [1, 1, 1]


def test_mastodon(read):
    html = '<p>Fire &amp; smoke<br>at <a href="x">#<span>Pier4</span></a></p><p>1 &lt; 2</p>'
    account = {"acct": "ann@example.org", "followers_count": 7}
    status = {"id": "1", "created_at": ISO, "content": html, "account": account, "tags": [{"name": "pier4"}]}
    boost = {"id": "2", "created_at": ISO, "content": "", "account": {"acct": "bo"}, "reblog": status}
    text = "Fire & smoke\nat #Pier4\n1 < 2"
    assert details(read(json_text([status | {"reblogs_count": 1}, boost]))) == [
        ("1", text, "ann@example.org", 1, 7, ["pier4"]),
        ("2", f"RT @ann@example.org: {text}", "bo", None, None, ["pier4"]),
    ]


def test_bluesky(read):
    def event(operation, collection, **record):
        commit = {"operation": operation, "collection": f"app.bsky.feed.{collection}", "rkey": "k", "record": record}
        return {"did": "did:plc:a", "time_us": 1710339330000000, "kind": "commit", "commit": commit}

    post = event("create", "post", text="Fire", facets=[{"features": [{"uri": "x"}, {"tag": "pier4"}]}])
    result = read(
        lines_text([event("create", "like"), post, event("delete", "post"), event("create", "post", text="")])
    )
    assert details(result) == [("at://did:plc:a/app.bsky.feed.post/k", "Fire", "did:plc:a", None, None, ["pier4"])]
    assert result.report.skipped == 3


def test_telegram_with_several_chats(read):
    base = {"type": "message", "date": "2024-03-13T15:15:30", "date_unixtime": "1710339330", "from": "Ann"}
    first = [base | {"id": 1, "text": ["At ", {"type": "bold", "text": "Pier 4"}]}, base | {"id": 2, "text": ""}]
    second = [base | {"id": 3, "type": "service", "text": "joined"}, base | {"id": 4, "text": "[1, 2]"}]
    chats = {"list": [{"name": "a", "messages": first}, {"name": "b", "messages": second}]}
    result = read(json_text({"contacts": {"list": [{"first_name": "Bo", "date": ISO}]}, "chats": chats}, indent=1))
    assert details(result) == [("1", "At Pier 4", "Ann", None, None, None), ("4", "[1, 2]", "Ann", None, None, None)]


def test_rss(read):
    feed = """<?xml version="1.0" encoding="ISO-8859-2"?>
        <rss xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>News</title><item>
        <title>Łódź&nbsp;fire</title><description><![CDATA[<p>At the pier</p><script>x()</script>]]></description>
        <guid isPermaLink="false">1</guid><dc:creator>Ann</dc:creator><category>Local news</category>
        <pubDate>Wed, 13 Mar 2024 09:15:30 EST</pubDate></item></channel></rss>"""
    expected = ("1", "Łódź\xa0fire\nAt the pier", "Ann", None, None, ["Local news"])
    assert details(read(feed.encode("iso-8859-2"))) == [expected]


def test_atom(read):
    feed = f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title>
        <entry><id>1</id><title>The &lt;br&gt; tag</title><updated>{ISO}</updated><author><name>Ann</name></author>
        <category term="a"/><category term="b"/><summary>Cut…</summary>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One</p><p>Two</p></div></content></entry>
        <entry><id>2</id><title type="html">&lt;b&gt;Fire&lt;/b&gt;</title>
        <published>{ISO}</published></entry></feed>"""
    assert details(read(feed)) == [
        ("1", "The <br> tag\nOne\nTwo", "Ann", None, None, ["a", "b"]),
        ("2", "Fire", None, None, None, None),
    ]


def test_stack_exchange(read):
    posts = """<posts>
        <row Id="1" PostTypeId="1" CreationDate="2024-03-13T14:15:30.000" Title="Why?" Tags="&lt;a&gt;&lt;b-c&gt;" />
        <row Id="2" PostTypeId="2" CreationDate="2024-03-13T14:15:30.000" Body="Because." />
        <row Id="3" PostTypeId="1" CreationDate="2024-03-13T14:15:30.000" Title="How?" Tags="|a|" OwnerUserId="7" />
        </posts>"""
    expected = [("1", "Why?", None, None, None, ["a", "b-c"]), ("3", "How?", "7", None, None, ["a"])]
    assert details(read(posts, timezone="Asia/Tokyo")) == expected


def test_a_user_can_describe_an_export(read, tmp_path):
    description = """name = "Desk"
        recognise = [["ticket.no"]]
        fields = { text = ["{ticket.what:html}"], time = ["opened"], id = ["T-{ticket.no}"] }
        skip = { state = ["spam"] }"""
    (tmp_path / "desk.toml").write_text(description, encoding="utf-16")
    ticket = {"ticket": {"no": 1, "what": "<b>Down</b>"}, "opened": ISO}
    result = read(lines_text([ticket, ticket | {"state": "spam"}]), formats=str(tmp_path))
    assert (details(result), result.report.format) == ([("T-1", "Down", None, None, None, None)], "Desk")

    (tmp_path / "desk.toml").write_text(description.replace(":html", ":rtf"))
    with pytest.raises(UserError, match=r"desk\.toml: .*unknown markup"):
        read(json.dumps(ticket), formats=str(tmp_path))


@pytest.mark.parametrize(
    ("file", "records", "snippets", "first_time", "first_words"),
    [
        ("exports/twitter_v1.jsonl", 50, 50, "2014-05-21 05:55:32", "RT @"),
        ("exports/twitter_v2.jsonl", 100, 100, "2021-09-22 16:37:29", "The same"),
        ("exports/mastodon.json", 20, 20, "2017-04-14 06:11:41.893", "電話"),
        ("exports/bluesky_jetstream.jsonl", 152, 16, "2026-07-04 14:38:06.240", "www."),
        ("exports/telegram.json", 21, 14, "2020-08-01 22:01:49", "I'm a"),
        ("exports/feed.rss", 1, 1, "2021-02-06 23:01:00", "07.02."),
        ("tags/beer.Posts.xml", 2354, 663, "2014-01-21 20:26:05.383", "What is"),
    ],
)
def test_real_exports(read, data, file, records, snippets, first_time, first_words):
    result = read(data / file)
    assert (result.report.records, len(result.rows), result.rejects) == (records, snippets, [])
    assert result.rows[0]["timestamp"] == utc(first_time)
    assert result.rows[0]["content"].startswith(first_words)
    assert not [text for text in result.column("content") if "<p>" in text or "&amp;" in text]
