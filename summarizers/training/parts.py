"""The parts of a model folder, and who trains each."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from summarizers.errors import ConfigurationError
from summarizers.inputs.corpora import CorpusError, read_records
from summarizers.inputs.grades import GradedArticle
from summarizers.model import MANIFEST, Model, create
from summarizers.training.job import Job, say
from summarizers.training.regime import Regime

JUDGES = ("judge", "careful-judge")
"""The parts that learn from grades. Where a folder lacks one, the bundled model's stands in."""
COACHING, SENTENCE_COACHING = "coaching", "sentence-coaching"
"""They are asked for as parts are, but have no files of their own: they change the quick judge."""
_FROM_GRADES = (*JUDGES, COACHING, SENTENCE_COACHING)
PARTS = ("vectors", "ranker", "seq2seq", "paragraph-vectors", "autoencoder", "context-encoder", *_FROM_GRADES)
"""In the order of training."""
WARM_STARTING = ("ranker", "seq2seq", *JUDGES)
_WITHOUT_VECTORS = {"paragraph-vectors", *_FROM_GRADES}


def choose_parts(names: Iterable[str], has_grades: bool = False) -> list[str]:
    """Grades train the quick judge, unless only the careful one or coaching is named.

    Those need an extra and a download, so they are no part of `all`.
    """
    wanted = {name.lower() for name in names}
    if unknown := sorted(wanted - {*PARTS, "all"}):
        raise ConfigurationError(f"unknown part {unknown[0]!r}: choose from {', '.join(PARTS)}, all")
    if (judges := wanted.intersection(_FROM_GRADES)) and not has_grades:
        raise ConfigurationError(
            f"the part '{max(judges)}' learns from graded sentences: name their file with --grades"
        )
    if has_grades and ("all" in wanted or not judges):
        wanted.add("judge")
    return [part for part in PARTS if part in wanted or ("all" in wanted and part not in _FROM_GRADES)]


def open_folder(out: Path, name: str | None, base: Path | None) -> None:
    """Makes `out` a model folder. One without parts starts with those of `base`; any other stays as it is."""
    has_parts = (out / MANIFEST).exists() and any(map(Model(out).__contains__, PARTS))
    if base and has_parts:
        say(f"{out} has parts already, so nothing is copied from --from.")
    elif base:
        source = Model(base)
        out.mkdir(parents=True, exist_ok=True)
        files = [f"{part}.{kind}" for part in PARTS if part in source for kind in ("json", "safetensors")]
        for file in [*files, MANIFEST]:
            shutil.copyfile(base / file, out / file)
        name = name or out.resolve().name
    create(out, name)


def train_parts(
    job: Job, parts: Sequence[str], imports: Mapping[str, Path], regime: Regime, graded: Sequence[GradedArticle] = ()
) -> None:
    """Trains the parts, after the vectors if they need those and the folder has none.

    The same call after an interruption passes over the parts that it had finished.
    """
    if regime.warm_start:
        _check_warm_start(job, parts)
    _check_data(job, parts, graded)
    trainers = _trainers(imports, regime, graded)
    with job.workspace(
        "run", str(job.out.resolve()), parts, dict(imports), regime, job.careful_encoder, graded
    ) as folder:
        if "vectors" not in Model(job.out) and set(parts) - _WITHOUT_VECTORS:
            parts = choose_parts([*parts, "vectors"], bool(graded))
        for part in parts:
            if not (folder / part).exists():
                say(f"Training '{part}'.")
                trainers[part](job)
                (folder / part).touch()
    model = Model(job.out)
    for part in filter(model.__contains__, PARTS):
        try:
            model.checksum(part)
        except ConfigurationError as error:
            say(f"Note: {error}.")


def _check_warm_start(job: Job, parts: Sequence[str]) -> None:
    for part in WARM_STARTING:
        if part in parts and part not in Model(job.out) and part not in JUDGES:
            raise ConfigurationError(
                f"--warm-start goes on from the part '{part}', which {job.out} lacks:"
                " start another folder with --from bundled, or leave --warm-start out"
            )
    if "seq2seq" in parts and "vectors" in parts:
        say("Note: if the new 'vectors' differ from the old, --warm-start will stop at 'seq2seq', which reads them.")


def _check_data(job: Job, parts: Sequence[str], graded: Sequence[GradedArticle]) -> None:
    """What a later part would refuse, before the earlier ones take their hours."""
    from summarizers.training.coaching.sentences import check_enough_to_coach
    from summarizers.training.judge.trainer import check_enough_shortenings

    if "ranker" in parts and not any(record.references for record in read_records(job.files, job.limit)):
        raise CorpusError("the ranker learns from summaries: no record has `references`, a `summary` or an `intro`")
    if "judge" in parts:
        check_enough_shortenings(job, graded)
    if SENTENCE_COACHING in parts:
        check_enough_to_coach(len(graded))


def _trainers(
    imports: Mapping[str, Path], regime: Regime, graded: Sequence[GradedArticle]
) -> dict[str, Callable[[Job], None]]:
    # These import torch and gensim, which takes seconds that a mistyped command should not wait for.
    from summarizers.training.careful.trainer import train_careful_judge
    from summarizers.training.coaching.sentences import coach_sentences
    from summarizers.training.coaching.shortenings import coach_shortenings
    from summarizers.training.judge.trainer import train_judge
    from summarizers.training.papers.encoders import train_encoder
    from summarizers.training.papers.seq2seq import train_seq2seq
    from summarizers.training.rnn.trainer import train_ranker
    from summarizers.training.vectors.paragraph_vectors import train_paragraph_vectors
    from summarizers.training.vectors.word_vectors import train_vectors

    return {
        "vectors": partial(train_vectors, imports=imports),
        "ranker": partial(train_ranker, warm_start=regime.warm_start),
        "seq2seq": partial(train_seq2seq, regime=regime),
        "paragraph-vectors": train_paragraph_vectors,
        "autoencoder": partial(train_encoder, "autoencoder"),
        "context-encoder": partial(train_encoder, "context-encoder"),
        "judge": partial(train_judge, graded=graded, warm_start=regime.warm_start),
        "careful-judge": partial(train_careful_judge, graded=graded, warm_start=regime.warm_start),
        COACHING: partial(coach_shortenings, graded=graded),
        SENTENCE_COACHING: partial(coach_sentences, graded=graded),
    }
