import json
import random

import numpy as np
import pytest

from summarizers import Article, Summarizer, model
from summarizers.rankers.rnn.vocabulary import Vocabulary
from summarizers.training.job import Job
from summarizers.training.rnn.examples import OPPOSITE, BalancedExamples, Labelled, ranker_examples
from summarizers.training.rnn.trainer import train_ranker
from tests.released.test_1_0_0 import RELEASE
from tests.stories import sentences, stories

INTRO = "The old ferry of Wierdam sank on Monday."
BODY = "Weather was calm all week.\n\nDivers found the old ferry near Wierdam.\n\nA report is due in May."


def job_for(tmp_path, records, **options):
    corpus = tmp_path / "train.jsonl"
    corpus.write_text("".join(json.dumps({"language": "en"} | record) + "\n" for record in records))
    return Job((corpus,), tmp_path / "model", tmp_path / "work", device="cpu", **options)


def examples_of(tmp_path, *records):
    return list(ranker_examples(job_for(tmp_path, records), Vocabulary({}, np.ones(1))))


@pytest.mark.parametrize(
    ("body", "whole", "cut"),
    [(BODY, OPPOSITE, ""), (f"{INTRO}\n\n{BODY}", "", OPPOSITE), (f"Ferry sinks\n\n{INTRO}\n\n{BODY}", "", OPPOSITE)],
)
def test_an_article_is_learnt_as_it_is_and_with_its_intro_cut_off_or_put_on_top(tmp_path, body, whole, cut):
    [example] = examples_of(tmp_path, {"body": body, "intro": INTRO})
    assert example[f"{cut}shares"].argmax(axis=0)[0] == 1
    assert len(example[f"{cut}shares"]) == 3
    assert example[f"{whole}shares"].argmax(axis=0).tolist() == [0, 0]
    assert len(example[f"{whole}shares"]) == 4


def test_bullet_points_are_no_intro_and_an_article_without_a_summary_is_no_example(tmp_path):
    [example] = examples_of(tmp_path, {"body": BODY, "summary": "Ferry sinks\nReport due in May"}, {"body": BODY})
    assert not any(name.startswith(OPPOSITE) for name in example)


def test_an_excluded_sentence_is_never_a_target(tmp_path):
    [example] = examples_of(tmp_path, {"body": f"<h2>The old ferry sank</h2><p>{BODY}</p>", "summary": INTRO})
    assert Labelled.from_example(example).article.sentences.index_in_document.tolist() == [1, 2, 3]
    assert example["shares"].sum(axis=0) == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("folders", "taken"),
    [
        ([[None] * 30], [30]),
        ([[None] * 30, [None] * 4], [10, 4]),
        ([["a.example"] * 30 + ["b.example"] * 8 + [None] * 12], [10, 8, 10]),
        ([["a.example"] * 8, ["A.example"] * 8 + ["b.example"]], [10, 1]),
    ],
    ids=["alone", "folders", "outlets-in-one-folder", "outlet-in-two-folders"],
)
def test_an_epoch_takes_a_limited_number_of_each_outlet(tmp_path, monkeypatch, folders, taken):
    monkeypatch.setattr("summarizers.training.rnn.examples.MOST_OF_ONE_OUTLET", 10)
    files = []
    for number, outlets in enumerate(folders):
        (tmp_path / str(number)).mkdir()
        records = [{"body": BODY, "intro": INTRO, "outlet": outlet} for outlet in outlets]
        files += job_for(tmp_path / str(number), records).files
    job = Job(tuple(files), tmp_path, tmp_path)
    examples = BalancedExamples(tmp_path / "examples", ranker_examples(job, Vocabulary({}, np.ones(1))))
    epoch = examples.epoch(np.arange(len(examples)), np.random.default_rng(0))
    assert len(set(epoch)) == len(epoch)
    assert np.bincount([example["outlet"] for example in examples.read(epoch)]).tolist() == taken


def test_training_learns_a_house_style_that_the_bundled_model_does_not_know(tmp_path):
    chance = random.Random(0)

    def story():
        lines = sentences("en", 8, chance)
        place = chance.randrange(3, 8)
        lines[place] = lines[place].replace(".", ", doctors confirmed.")
        return {"body": "\n\n".join(lines), "summary": f"{lines[place]}\n-"}, lines[place]

    job = job_for(tmp_path, [story()[0] for _ in range(200)], epochs=12)
    model.create(job.out)
    model.save_part(job.out, "vectors", model.Model().part("vectors"))
    train_ranker(job)

    unseen = [story() for _ in range(30)]
    articles = [Article("a", record["body"], language="en") for record, _ in unseen]

    def hits(folder):
        summaries = Summarizer("rnn", model=folder, device="cpu").summarize(articles, explain=True)
        best = [max(summary.sentences, key=lambda sentence: sentence.score).text for summary in summaries]
        return sum(text == wanted for text, (_, wanted) in zip(best, unseen, strict=True))

    assert hits(job.out) >= 27 > hits(None)


@pytest.mark.parametrize("base", [model.BUNDLED, RELEASE / "model"], ids=["bundled", "release-1.0.0"])
def test_a_warm_start_keeps_what_the_folders_ranker_knows(tmp_path, monkeypatch, base):
    monkeypatch.setattr("summarizers.training.rnn.trainer._LEARNING_RATE", 1e-4)
    chance = random.Random(0)
    records = [{"body": " ".join(lines), "intro": lines[0]} for lines in (sentences("en", 5, chance) for _ in range(4))]
    job = job_for(tmp_path, records, epochs=1)

    def scores(folder):
        summaries = Summarizer(model=folder, device="cpu").summarize(stories(20), explain=True)
        return np.array([sentence.score for summary in summaries for sentence in summary.sentences])

    distances = []
    for warm_start in (True, False):
        model.create(job.out)
        for part in ("vectors", "ranker"):
            model.save_part(job.out, part, model.Model(base).part(part))
        train_ranker(job, warm_start)
        distances.append(np.abs(scores(job.out) - scores(base)).mean())
    assert 0 < distances[0] < distances[1] / 20
