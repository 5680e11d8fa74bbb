"""The parts of a model folder, and who trains each."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from summarizers.errors import ConfigurationError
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
    """Makes `out` a model folder. A new one starts with the parts of `base`; one that is there stays as it is."""
    if base and not (out / MANIFEST).exists():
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
    for part in WARM_STARTING if regime.warm_start else ():
        if part in parts and part not in Model(job.out) and part not in JUDGES:
            raise ConfigurationError(
                f"--warm-start goes on from the part '{part}', which {job.out} lacks:"
                " start another folder with --from bundled, or leave --warm-start out"
            )
    trainers = _trainers(imports, regime, graded)
    with job.workspace("run", str(job.out.resolve()), parts, dict(imports), regime) as folder:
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
