"""Trains the part `judge`: how it judges sentences, and its network for shortenings."""

from collections.abc import Sequence

from summarizers.captions.judge.judge import PART, judge_for
from summarizers.inputs.corpora import CorpusError
from summarizers.inputs.grades import GradedArticle
from summarizers.model import Model, save_part
from summarizers.training.job import Job
from summarizers.training.judge.examples import FEWEST_ARTICLES
from summarizers.training.judge.excerpts import prepare_graded
from summarizers.training.judge.sentences import SentenceTrainer
from summarizers.training.judge.shortenings import FEWEST_SHORTENINGS, fine_tuned_shortening, new_shortening


def check_enough_shortenings(job: Job, graded: Sequence[GradedArticle]) -> None:
    count = sum(not shortening.written_for for one in graded for shortening in one.shortened)
    if job.treebanks and count < FEWEST_SHORTENINGS:
        raise CorpusError(f"--treebank needs {FEWEST_SHORTENINGS:,} graded shortenings: the files have {count:,}")


def train_judge(job: Job, graded: Sequence[GradedArticle], warm_start: bool = False) -> None:
    """With `warm_start`, training goes on from the judge that serves the folder now.

    That judge also lends its network for shortenings, unless the job has treebanks to make a new one from.
    """
    serving = None if job.treebanks else judge_for(Model(job.out))
    earlier = serving if warm_start else None
    prepared = prepare_graded(graded, job.languages)
    if (count := len({one.number for one in prepared})) < (1 if earlier else FEWEST_ARTICLES):
        raise CorpusError(
            f"a new judge needs {FEWEST_ARTICLES} graded articles with prose, and one for --warm-start:"
            f" the files have {count}"
        )
    sentences = SentenceTrainer(job, prepared, len(graded), earlier)
    shortening = fine_tuned_shortening(job, prepared, serving.shortening) if serving else new_shortening(job, prepared)
    save_part(job.out, PART, sentences.fit(shortening).to_part())
