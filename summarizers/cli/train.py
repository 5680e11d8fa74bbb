"""`standfirst train`."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from summarizers.cli.flags import DeviceOption, GradesOption, LanguagesOption, clear_errors
from summarizers.errors import ConfigurationError
from summarizers.inputs.corpora import training_files
from summarizers.inputs.grades import read_grades
from summarizers.methods import find_method
from summarizers.model import find_folder
from summarizers.text.languages.catalogue import Languages
from summarizers.training.job import Job, say
from summarizers.training.parts import (
    COACHING,
    JUDGES,
    PARTS,
    SENTENCE_COACHING,
    WARM_STARTING,
    choose_parts,
    open_folder,
    train_parts,
)
from summarizers.training.regime import Regime

_SEQ2SEQ = "Regimes for --part seq2seq"
_FOR_A_NEW_JUDGE = "is for a new judge or coaching: it needs --grades, and no --warm-start"
_NORMAL = Regime()


def train(
    out: Annotated[Path, typer.Option(file_okay=False, help="The model folder to make or to add to.")],
    corpus: Annotated[list[Path] | None, typer.Argument(help="JSON Lines files, or folders with train* files.")] = None,
    grades: GradesOption = None,
    part: Annotated[
        list[str] | None,
        typer.Option(help=f"{', '.join(PARTS)} or all; repeatable. Default: judge with --grades, else ranker."),
    ] = None,
    base: Annotated[
        Path | None, typer.Option("--from", help="Start a new folder as a copy of this model, or of `bundled`.")
    ] = None,
    warm_start: Annotated[
        bool, typer.Option("--warm-start", help="Go on from the folder's ranker, seq2seq or judges, to fine-tune.")
    ] = False,
    name: Annotated[str | None, typer.Option(help="The model's name in events. Default: the folder's.")] = None,
    vectors: Annotated[
        list[str] | None,
        typer.Option(metavar="LANGUAGE=FILE", help="Import word2vec, GloVe or fastText vectors; repeatable."),
    ] = None,
    word_encoder: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help="A sentence-transformers model that tells a new judge what words mean."),
    ] = None,
    careful_encoder: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help="The transformer for a new careful judge. Default: XLM-RoBERTa base."),
    ] = None,
    treebank: Annotated[
        list[str] | None,
        typer.Option(metavar="LANGUAGE=FILE", help="Parsed sentences that teach a new judge grammar; repeatable."),
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="The most epochs. Default: each part's own.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Read only this many records of each file.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="The same seed gives the same model.")] = 0,
    work: Annotated[
        Path | None, typer.Option(file_okay=False, help="For examples and checkpoints. Default: OUT.work.")
    ] = None,
    device: DeviceOption = "auto",
    languages: LanguagesOption = None,
    teacher: Annotated[
        str, typer.Option(help="The method whose picks serve as labels.", rich_help_panel=_SEQ2SEQ)
    ] = _NORMAL.teacher,
    teacher_share: Annotated[
        float,
        typer.Option(help="Co-training: the share of articles, 0 to 1, that it labels.", rich_help_panel=_SEQ2SEQ),
    ] = _NORMAL.teacher_share,
    pretrain: Annotated[
        bool, typer.Option("--pretrain", help="First train on its labels alone.", rich_help_panel=_SEQ2SEQ)
    ] = False,
) -> None:
    """Train a model folder on your own articles. After an interruption, the same command resumes."""
    with clear_errors():
        imports = _by_language(vectors or [], "--vectors", "glove.txt")
        treebanks = _by_language(treebank or [], "--treebank", "news.conllu")
        parts = choose_parts(
            [*(part or ["judge" if grades else "ranker"]), *(["vectors"] if imports else [])], bool(grades)
        )
        reads_corpus = not set(parts).issubset(JUDGES)
        if reads_corpus and not corpus:
            raise ConfigurationError("name the corpus to train on: JSON Lines files, or folders with train* files")
        regime = Regime(find_method(teacher).name, teacher_share, pretrain, warm_start)
        _check(regime, parts)
        if word_encoder and (warm_start or {"judge", COACHING, SENTENCE_COACHING}.isdisjoint(parts)):
            raise ConfigurationError(f"--word-encoder {_FOR_A_NEW_JUDGE}")
        if treebanks and (warm_start or {"judge", COACHING}.isdisjoint(parts)):
            raise ConfigurationError(f"--treebank {_FOR_A_NEW_JUDGE}")
        if SENTENCE_COACHING in parts and warm_start:
            raise ConfigurationError("--part sentence-coaching judges sentences anew, so it takes no --warm-start")
        if COACHING in parts and not treebanks:
            raise ConfigurationError("--part coaching needs a --treebank for each language that the judge parses")
        if careful_encoder and (warm_start or "careful-judge" not in parts):
            raise ConfigurationError("--careful-encoder needs --part careful-judge, and no --warm-start")
        work = work or Path(f"{out.resolve()}.work")
        files = training_files(corpus) if corpus and reads_corpus else []
        graded = read_grades(grades, corpus or []) if grades else []
        sources = tuple(files or grades or ())
        job = Job(sources, out, work, seed, device, epochs, limit, Languages(languages))
        job = replace(job, word_encoder=word_encoder, treebanks=treebanks, careful_encoder=careful_encoder)

        from summarizers.devices.torch_device import choose_device

        say(f"Training on {choose_device(device)}, from {len(job.files)} file{'s' * (len(job.files) > 1)}.")
        open_folder(out, name, base and find_folder(base))
        train_parts(job, parts, imports, regime, graded)
    with suppress(OSError):  # Another run's unfinished work stays.
        work.rmdir()
    say(f"Done. Use it with --model {out if find_folder(out) == out else out.resolve()}")


def _by_language(pairs: list[str], flag: str, example: str) -> dict[str, Path]:
    files = {}
    for pair in pairs:
        match = re.fullmatch(r"([A-Za-z]{2,3})(?:[-_]\w+)*=(.+)", pair)
        if not match or match[1].lower() in files:
            raise ConfigurationError(f"{flag} takes LANGUAGE=FILE once for each language, as en={example}: {pair!r}")
        files[match[1].lower()] = path = Path(match[2]).expanduser()
        if not path.is_file():
            raise ConfigurationError(f"{path} is not a file")
    return files


def _check(regime: Regime, parts: list[str]) -> None:
    if not 0 <= regime.teacher_share <= 1:
        raise ConfigurationError(f"--teacher-share must be from 0 to 1, not {regime.teacher_share}")
    if regime.warm_start and set(parts).isdisjoint(WARM_STARTING):
        raise ConfigurationError(f"--warm-start needs --part {' or '.join(WARM_STARTING)}")
    if replace(regime, warm_start=False) != _NORMAL and "seq2seq" not in parts:
        raise ConfigurationError("--teacher, --teacher-share and --pretrain need --part seq2seq")
    if regime.teacher != _NORMAL.teacher and not (regime.pretrain or regime.teacher_share):
        raise ConfigurationError("--teacher has no effect without --pretrain or --teacher-share")
