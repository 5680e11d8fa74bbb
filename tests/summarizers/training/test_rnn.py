import json
import random

import numpy as np
import pytest

from summarizers import Article, Summarizer, model
from summarizers.rankers.rnn.vocabulary import Vocabulary
from summarizers.training.job import Job
from summarizers.training.rnn.examples import WITH_INTRO, BalancedExamples, Labelled, ranker_examples
from summarizers.training.rnn.trainer import train_ranker
from tests.stories import sentences, stories

INTRO = "The old ferry of Wierdam sank on Monday."
BODY = "Weather was calm all week.\n\nDivers found the old ferry near Wierdam.\n\nA report is due in May."


def job_for(tmp_path, records, **options):
    corpus = tmp_path / "train.jsonl"
    corpus.write_text("".join(json.dumps({"language": "en"} | record) + "\n" for record in records))
    return Job((corpus,), tmp_path / "model", tmp_path / "work", device="cpu", **options)


def examples_of(tmp_path, *records):
    return list(ranker_examples(job_for(tmp_path, records), Vocabulary({}, np.ones(1))))


def test_an_article_is_learnt_with_its_intro_cut_off_and_put_back(tmp_path):
    bodies = (BODY, f"{INTRO}\n\n{BODY}", f"Ferry sinks\n\n{INTRO}\n\n{BODY}")
    examples = examples_of(tmp_path, *({"body": body, "intro": INTRO} for body in bodies))
    assert len(examples) == 3
    for example in examples:
        assert example["shares"].argmax(axis=0)[0] == 1
        assert len(example["shares"]) == 3
        assert example[f"{WITH_INTRO}shares"].argmax(axis=0).tolist() == [0, 0]
        assert len(example[f"{WITH_INTRO}shares"]) == 4


def test_bullet_points_are_no_intro_and_an_article_without_a_summary_is_no_example(tmp_path):
    [example] = examples_of(tmp_path, {"body": BODY, "summary": "Ferry sinks\nReport due in May"}, {"body": BODY})
    assert not any(name.startswith(WITH_INTRO) for name in example)


def test_an_excluded_sentence_is_never_a_target(tmp_path):
    [example] = examples_of(tmp_path, {"body": f"<h2>The old ferry sank</h2><p>{BODY}</p>", "summary": INTRO})
    assert Labelled.from_example(example).article.sentences.index_in_document.tolist() == [1, 2, 3]
    assert example["shares"].sum(axis=0) == pytest.approx([1, 1])


@pytest.mark.parametrize(("sizes", "taken"), [([50], [50]), ([50, 4], [10, 4]), ([50, 15, 15], [30, 15, 15])])
def test_an_epoch_takes_no_more_of_one_folder_than_of_the_others_together(tmp_path, monkeypatch, sizes, taken):
    monkeypatch.setattr("summarizers.training.rnn.examples._ALWAYS_ALLOWED", 10)
    files = []
    for number, size in enumerate(sizes):
        (tmp_path / str(number)).mkdir()
        files += job_for(tmp_path / str(number), [{"body": BODY, "intro": INTRO}] * size).files
    job = Job(tuple(files), tmp_path, tmp_path)
    examples = BalancedExamples(tmp_path / "examples", ranker_examples(job, Vocabulary({}, np.ones(1))))
    epoch = np.concatenate(examples.batches(np.arange(len(examples)), 8, np.random.default_rng(0)))
    assert np.bincount([example["folder"] for example in examples.read(epoch)]).tolist() == taken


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


def test_a_warm_start_keeps_what_the_folders_ranker_knows(tmp_path):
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
            model.save_part(job.out, part, model.Model().part(part))
        train_ranker(job, warm_start)
        distances.append(np.abs(scores(job.out) - scores(None)).mean())
    assert 0 < distances[0] < distances[1] / 4
