"""Seeing a replay's changes first, publishing only those, and choosing by publisher."""

from html.parser import HTMLParser

import orjson

from stream.kafka import backwards
from stream.settings import ClusterSettings
from tests.stream.rig import article

SECOND = "The work took two years."


def lines(replay):
    assert replay.wait() == 0, replay.stderr
    return {line["article_id"]: line for line in map(orjson.loads, replay.stdout.splitlines())}


def differences(replay):
    return {(line["setting"], line["articles"]) for line in replay.logged("settings_differ")}


def test_a_forgotten_setting_is_named_first_and_only_its_changes_are_listed_and_published(rig, tmp_path):
    (tmp_path / "patterns.txt").write_text("number [12] ")
    rig.send(map(article, range(6)))
    assert not differences(rig.run("replay", patterns=tmp_path / "patterns.txt"))
    rig.send([article(6), ("a5", None)])
    before = [rig.ends(topic) for topic in rig.topics], len(rig.admin.list_consumer_groups().result().valid)

    diff = rig.run("replay", "--diff")
    assert ([rig.ends(topic) for topic in rig.topics], len(rig.admin.list_consumer_groups().result().valid)) == before
    changes = lines(diff)
    assert sorted(changes) == ["a1", "a2", "a5", "a6"]
    assert changes["a1"]["old"]["caption"]["text"] == SECOND
    assert changes["a1"]["new"]["caption"]["text"].startswith("Bridge number 1")
    assert (changes["a5"]["new"], changes["a6"]["old"]) == (None, None)
    assert diff.logged("replay_finished")[0].items() >= {"changed": 4, "unchanged": 3}.items()

    replay = rig.run("replay", "--only-changed", log_level="debug")
    assert differences(diff) == differences(replay) == {("patterns", 6)}
    events = [line["event"] for line in replay.logged()]
    assert events.index("settings_differ") < events.index("article")
    assert sorted(line["article_id"] for line in replay.logged("article")) == sorted(changes)
    assert orjson.loads(replay.stdout).items() >= {"articles": 7, "changed": 4, "unchanged": 3}.items()
    assert len(rig.read(rig.captions)) == len(rig.read(rig.highlights)) == 6 + 4
    assert not lines(rig.run("replay", "--diff"))


def test_events_that_do_not_name_their_settings_are_compared_by_method_and_model(rig):
    rig.send([article(1)])
    old = {"article_id": "a1", "source": {"partition": 0, "offset": 0}, "method": "rnn", "caption": {"text": "Old."}}
    producer = rig.producer()
    for key, value in ((b"a1", b"not an event"), (b"a1", orjson.dumps(old)), (b"other", b"[]")):
        producer.produce(rig.captions, value, key)
    producer.flush()
    diff = rig.run("replay", "--diff")

    assert lines(diff)["a1"]["old"]["caption"] == {"text": "Old."}
    assert differences(diff) == {("method", 1), ("model", 1), ("others", 1)}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, _attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_the_page_shows_a_publishers_changes_as_text(bare_rig):
    rig, sentence = bare_rig.create_topics(), "The council has banned the <script> tag from its site."
    marked_up = article(1, id="<img src=x>", publisher="<em>Post", format="text", body=sentence)
    rig.send([marked_up, article(2, publisher="Courier"), article(3), ("a4", None)])
    options = ("--diff", "--diff-format", "HTML", "--publishers", " <EM>post,nobody")
    diff = rig.run("replay", *options, caption_topic=f"{rig.group}-absent", captions="push=30")

    page = Page(diff.stdout)
    assert all(text in page.text for text in ("1 of 1 captions would change", sentence, "<img src=x>", "push"))
    assert not page.tags & {"script", "img", "em"}
    assert diff.logged("publishers_not_found")[0]["publishers"] == ["nobody"]
    assert not diff.logged("topic_created")


def test_a_search_from_the_end_meets_each_record_once_and_the_newest_first(rig, monkeypatch):
    monkeypatch.setattr(backwards, "_FIRST_STRETCH", 3)
    rig.send(map(article, range(20)), partition=0)
    rig.send(map(article, range(4)), partition=2)
    settings = ClusterSettings.load(brokers=rig.address)

    stretches = backwards.stretches_from_the_end(settings, rig.articles, rig.group, range(4))
    assert [sorted((record.partition, record.offset) for record in stretch) for stretch in stretches] == [
        [(0, 17), (0, 18), (0, 19), (2, 1), (2, 2), (2, 3)],
        [*((0, offset) for offset in range(5, 17)), (2, 0)],
        [(0, offset) for offset in range(5)],
    ]


def test_a_replay_of_only_the_changes_keeps_its_dead_letters(rig):
    rig.send([article(1), {"id": "a2"}])
    replay = rig.start("replay", "--only-changed")

    assert replay.wait() == 1
    assert orjson.loads(replay.stdout).items() >= {"dead_letter": 1, "changed": 1, "unchanged": 1}.items()
    assert len(rig.read(rig.dead_letters)) == 1
