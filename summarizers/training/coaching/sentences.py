"""Trains the quick judge's judging of sentences anew, with the careful judge's advice for its reader."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import expit

from summarizers import ragged
from summarizers.captions.careful.judge import careful_judge_for
from summarizers.captions.careful.kernels import PART as CAREFUL_JUDGE
from summarizers.captions.judge.judge import PART as QUICK_JUDGE
from summarizers.captions.judge.judge import home_of, judge_for
from summarizers.captions.judge.opening import Excerpt
from summarizers.devices.torch_device import TorchDevice
from summarizers.inputs.corpora import CorpusError
from summarizers.inputs.grades import GradedArticle
from summarizers.model import Model, save_part
from summarizers.training.careful.examples import weights_of_flaws
from summarizers.training.coaching.lessons import glued_lessons, ungraded_lessons
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job, track
from summarizers.training.judge.advice import Advice
from summarizers.training.judge.excerpts import Kind, Prepared, prepare_graded
from summarizers.training.judge.reader import FEWEST_ARTICLES_TO_READ
from summarizers.training.judge.sentences import SentenceTrainer

_SENTENCES_ADVISED = 5
"""Of each excerpt. Most captions are among these, and the encoder's time grows with them."""


def check_enough_to_coach(graded_articles: int) -> None:
    if graded_articles < FEWEST_ARTICLES_TO_READ:
        raise CorpusError(
            f"sentence-coaching makes a new reader, which needs {FEWEST_ARTICLES_TO_READ:,} graded articles:"
            f" the files have {graded_articles:,}"
        )


def coach_sentences(job: Job, graded: Sequence[GradedArticle]) -> None:
    """The network for shortenings stays as it is."""
    model, prepared = Model(job.out), prepare_graded(graded, job.languages)
    originals = [one for one in prepared if one.kind is Kind.OPENING]
    check_enough_to_coach(len(originals))
    trainer = SentenceTrainer(job, prepared, len(graded), earlier=None)
    lessons = [*ungraded_lessons(job, originals), *glued_lessons(originals, job.seed)]
    excerpts = [*prepared, *lessons]
    advised = [number for number, one in enumerate(excerpts) if one.kind in (Kind.OPENING, Kind.UNGRADED)]
    first_sentences = ragged.starts(np.array([len(one.excerpt.indices) for one in excerpts]))[advised]
    judges = [home_of(part, model).checksum(part) for part in (QUICK_JUDGE, CAREFUL_JUDGE)]
    with job.workspace("sentence-coaching", judges, graded) as folder:
        stored = Examples(folder / "advice", _opinions([excerpts[number] for number in advised], model, job.device))
        opinions = list(stored.read(range(len(stored))))
        counts = np.array([len(opinion["chances"]) for opinion in opinions])
        chances, states = (np.concatenate([opinion[name] for opinion in opinions]) for name in ("chances", "states"))
        advice = Advice(lessons, first_sentences.repeat(counts) + ragged.positions(counts), chances, states)
        judge = trainer.fit(judge_for(model).shortening, advice)
        save_part(job.out, QUICK_JUDGE, judge.to_part())


def _opinions(prepared: Sequence[Prepared], model: Model, device: str) -> Iterator[Example]:
    """The careful judge's own, not blended with the quick one's, and with the flaws counted."""
    quick = judge_for(model)
    starts = [Excerpt(one.document, one.excerpt.indices[:_SENTENCES_ADVISED]) for one in prepared]
    opinions = careful_judge_for(model).opinions(starts, TorchDevice(device, model))
    for opinion in track(opinions, "Asking the careful judge", len(starts)):
        of_flaws = weights_of_flaws(opinion.excerpt.document, opinion.indices_read, quick)
        yield {"chances": expit(opinion.log_odds + of_flaws), "states": opinion.sentence_states().astype(np.float16)}
