import json
import shutil

import pytest
from typer.testing import CliRunner

from summarizers import Article
from summarizers.cli.app import app
from summarizers.evaluation import protocols
from summarizers.inputs.corpora import Record
from summarizers.methods import METHODS
from summarizers.model import BUNDLED, create
from tests.summarizers.samples import FERRY, stories, write_lines


@pytest.fixture
def corpus(tmp_path):
    return write_lines(tmp_path / "test.jsonl", stories(20))


def evaluate(corpus, *flags, status=0):
    path = corpus.with_name("results.json")
    result = CliRunner().invoke(app, ["evaluate", str(corpus), "--json", str(path), *map(str, flags)])
    assert result.exit_code == status, result.output
    assert isinstance(result.exception, SystemExit | None)
    results = json.loads(path.read_text("utf-8")) if path.exists() else {"systems": []}
    return result, results | {system["name"]: system for system in results["systems"]}


def test_scores_are_those_of_the_highlights_cut_to_the_word_limit(tmp_path):
    record = {"body": " ".join(FERRY), "references": ["The town of Dunhollow sleeps"]}
    _, results = evaluate(write_lines(tmp_path / "one.jsonl", [record]), "--method", "lead", "--words", 4)
    assert {kind: value["mean"] for kind, value in results["lead"]["rouge1"].items()} == pytest.approx(
        {"recall": 60, "precision": 75, "f": 200 * 3 / 9}, abs=1e-3
    )
    assert results["lead"]["rouge1"]["f"]["interval"] is None
    assert results["lead"]["positions"] == [11 / 20, 9 / 20] + [0] * 18


def test_picking_every_sentence_gives_even_positions(tmp_path):
    corpus = write_lines(tmp_path / "one.jsonl", [{"body": " ".join(FERRY), "summary": FERRY[0]}])
    _, results = evaluate(corpus, "--method", "lead", "--words", 999)
    assert results["lead"]["positions"] == [11 / 20] * 20


def test_methods_are_tested_against_the_best_that_is_no_oracle(corpus):
    result, results = evaluate(corpus, "--method", "oracle", "--method", "lead", "--method", "random", "--words", 8)
    assert (results["records"], results["baseline"], results["random"]["gain"]) == (20, "random", None)
    assert results["oracle"]["gain"]["rouge1"]["p"] < 0.001
    assert results["oracle"]["rouge1"]["f"]["mean"] == pytest.approx(87.5)
    assert [line.split()[1] for line in result.stdout.splitlines()[2:5]] == ["oracle", "lead", "random"]


def test_the_oracle_fills_the_budget_and_so_stays_a_ceiling_for_recall(tmp_path):
    corpus = write_lines(tmp_path / "one.jsonl", [{"body": " ".join(FERRY), "summary": f"{FERRY[0]} Heron."}])
    _, results = evaluate(corpus, "--method", "oracle", "--words", 200)
    assert results["oracle"]["rouge1"]["recall"]["mean"] == 100


def test_two_models_are_compared_on_the_same_records(corpus, tmp_path):
    own = shutil.copytree(BUNDLED, tmp_path / "own")
    flags = ["--model", "bundled", "--model", own, "--method", "docemb", "--method", "lead", "--baseline", "DocEmb"]
    _, results = evaluate(corpus, *flags)
    assert [system["name"] for system in results["systems"]] == ["docemb @ bundled", f"docemb @ {own}", "lead"]
    assert results[f"docemb @ {own}"]["gain"]["rouge1"] == {"mean": 0, "interval": 0, "p": 1}


def test_all_leaves_out_and_names_the_methods_that_lack_a_part(corpus, tmp_path):
    create(tmp_path / "empty")
    result, results = evaluate(corpus, "--method", "all", "--model", tmp_path / "empty", "--limit", 2)
    assert "Left out rnn-seq2seq" in result.stderr
    assert {name for name, method in METHODS.items() if not method.parts and not method.extra} < results.keys()


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("PDF", b"%PDF")])
def test_the_report_is_drawn_in_the_format_that_its_name_asks_for(corpus, suffix, start):
    report = corpus.with_name(f"report.{suffix}")
    evaluate(corpus, "--method", "lead", "--method", "opening", "--report", report)
    assert report.read_bytes().startswith(start)


def test_shuffling_takes_the_advantage_from_lead_but_not_from_the_opening(tmp_path):
    records = [{"id": number, "body": " ".join(FERRY), "summary": FERRY[0]} for number in range(30)]
    flags = ["--protocol", "saltier", "--method", "lead", "--method", "opening", "--method", "centroid"]
    _, results = evaluate(write_lines(tmp_path / "same.jsonl", records), *flags)
    assert results["opening"]["rouge2"]["f"]["mean"] == 100
    assert results["lead"]["rouge2"]["f"]["mean"] < 40
    assert sum(count > 0 for count in results["lead"]["positions"]) > 8


def test_under_saltiers_protocol_the_cut_falls_on_the_last_pick(tmp_path):
    # Semantic volume starts with the sentence that is least central, and so has the lowest score.
    odd = "Bakers held their yearly bread contest in the old town hall during heavy rain."
    body = f"The new ferry sails today. The new ferry costs much money. The new ferry needs no fuel. {odd}"
    records = [{"id": number, "body": body, "summary": f"{odd} Yes"} for number in range(5)]
    _, results = evaluate(write_lines(tmp_path / "c.jsonl", records), "--protocol", "saltier", "--method", "msv")
    assert results["msv"]["rougeL"]["f"]["mean"] == pytest.approx(100 * 14 / 15, abs=1e-3)


def test_a_shuffled_document_keeps_its_sentences_and_no_trace_of_their_order():
    record = Record("a", (Article("a", "\n\n".join(FERRY)),), ("one two three", "one two three four five"))
    case = protocols.saltier(0, record)
    texts = [sentence.text for sentence in case.shown.sentences]
    assert (sorted(texts), case.words) == (sorted(FERRY), 4)
    assert texts != FERRY
    assert [sentence.paragraph for sentence in case.shown.sentences] == list(range(len(FERRY)))
    assert [case.shown.visible[sentence.start : sentence.end] for sentence in case.shown.sentences] == texts
    assert [words[0] for words in case.shown.words] == [text.split()[0].lower() for text in texts]
    assert protocols.saltier(0, record).shown.words == case.shown.words != protocols.saltier(1, record).shown.words


def test_every_loose_sentence_of_a_large_cluster_may_be_picked():
    reviews = [", and the battery lasts forever .", "great screen", "Read more", "the strap broke after a week ."] * 600
    record = Record("c", tuple(Article("c", review, language="en") for review in reviews), ("Good battery.",))
    shown = protocols.thesis(100, record).shown
    assert [" ".join(shown.words[i]) for i in shown.candidates] == [review.strip(",. ").lower() for review in reviews]


def test_records_without_a_reference_are_counted_and_left_out(tmp_path):
    result, results = evaluate(write_lines(tmp_path / "c.jsonl", [*stories(2), {"body": FERRY[0]}]), "--method", "lead")
    assert (results["records"], results["left_out"]) == (2, 1)
    assert "without a reference" in result.stderr


def test_a_corpus_without_references_fails_and_names_the_fields(tmp_path):
    result, _ = evaluate(write_lines(tmp_path / "c.jsonl", [{"body": FERRY[0]}]), "--method", "lead", status=1)
    assert "`intro`" in result.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--method", "best"], "unknown method"),
        (["--method", "lead", "--baseline", "random"], "choose from lead"),
        (["--protocol", "saltier", "--words", 50], "--words"),
        (["--report", "report.docx"], ".png"),
        (["--report", "no/such/folder.png"], "not a folder"),
    ],
)
def test_wrong_usage_is_refused_before_measuring(corpus, flags, message):
    result, results = evaluate(corpus, *flags, status=2)
    assert message in result.stderr
    assert not results["systems"]


def test_a_further_language_file_is_used_for_highlights_and_for_captions(tmp_path):
    advert, news = "Leggi anche la storia del vecchio faro di Marlo.", "Il traghetto riparte a maggio dopo sei mesi."
    rule = '[[furniture]]\nreason = "related"\nfirst = "leggi"\npattern = ["^leggi anche"]\n'
    (tmp_path / "languages").mkdir()
    (tmp_path / "languages" / "it.toml").write_text(rule, "utf-8")
    body = f"{advert}\n\n{news}"
    record = {"language": "it", "body": body, "summary": news, "good": [news], "graded_to": len(body)}
    corpus = write_lines(tmp_path / "one.jsonl", [record])

    def scores(*flags):
        highlights = evaluate(corpus, "--method", "lead", "--words", 8, *flags)[1]["lead"]
        captions = evaluate(corpus, "--method", "lead", "--grades", corpus, *flags)[1]["lead"]
        return highlights["rouge1"]["f"]["mean"], captions["all"]["good"]

    assert scores() == (0, 0)
    assert scores("--languages", tmp_path / "languages") == (100, 100)
