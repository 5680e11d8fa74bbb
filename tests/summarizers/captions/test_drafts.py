"""The search for drafts, and the gaps that a draft may not have whatever the network thinks of them."""

import re
from bisect import bisect_left
from itertools import accumulate, groupby, product

import numpy as np
import pytest

from summarizers.captions.shortening.drafts import Drafter
from summarizers.captions.shortening.sentence import Gap, SplitSentence
from summarizers.captions.shortening.shortener import Shortener
from tests.summarizers.text.reading import JUDGE, caption, read


def split(text, language="en"):
    return SplitSentence(text, read(text, language).rules)


def with_gaps(marked, language):
    """The shortener of a sentence, and the gaps that brackets mark in it."""
    pieces = re.split(r"[][]", marked)
    text, edges = "".join(pieces), list(accumulate(map(len, pieces[:-1])))
    sentence = split(text, language)
    boundaries = [bisect_left(sentence.starts, edge) for edge in edges]
    gaps = tuple(map(Gap, boundaries[::2], boundaries[1::2]))
    return Shortener(sentence, read(text, language), JUDGE.shortening), gaps


def every_way(size):
    for is_kept in product([False, True], repeat=size):
        runs = [list(run) for kept, run in groupby(range(size), is_kept.__getitem__) if not kept]
        if runs and any(is_kept):
            for with_ellipsis in [None, *(run for run in runs if run[0])]:
                yield tuple(Gap(run[0], run[-1] + 1, run is with_ellipsis) for run in runs)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("max_chars", [14, 25, 36])
def test_drafts_are_the_best_of_all_allowed_ways_that_fit_in_their_order(seed, max_chars):
    sentence = split("Marl has bought a new crane, the board said.")
    scores = np.random.default_rng(seed).normal(size=(len(sentence) + 1, len(sentence) + 1, 2)).astype(np.float32)

    def is_allowed(gap):
        return gap.start != 2 and sentence.tokens[gap.end : gap.end + 1] != [","]

    def score(way):
        return sum(scores[gap.start, gap.end, int(gap.ellipsis)] for gap in way)

    fitting = (way for way in every_way(len(sentence)) if len(sentence.wording(way).text) <= max_chars)
    best = sorted((way for way in fitting if all(map(is_allowed, way))), key=score, reverse=True)[:5]
    drafts = list(Drafter(sentence, scores, is_allowed).drafts(max_chars))[:5]
    assert drafts == [(way, pytest.approx(score(way), abs=1e-5)) for way in best]


def test_no_draft_keeps_an_opening_but_or_part_of_a_quotation():
    sentence = split('But the board called the crane "a waste of good money" on Monday.')
    scores = np.zeros((len(sentence) + 1, len(sentence) + 1, 2), np.float32)
    scores[7, 9] = 5  # "waste of"
    texts = [sentence.wording(way).text for way, _ in Drafter(sentence, scores, lambda _: True).drafts(60)]
    assert texts
    assert not [text for text in texts if "But" in text or ('"' in text and '"a waste of good money"' not in text)]


# Brackets mark a gap.
@pytest.mark.parametrize(
    ("language", "marked", "is_allowed"),
    [
        ("en", "Police have arrested the[ former] mayor of Marl.", False),
        ("en", "Police have arrested the[ popular] mayor of Marl.", True),
        ("fr", "Une équipe dirigée par le Pr[ Issa Sanogo] a testé la grue.", False),
        ("en", "The ferry will be free for residents[ aged 65 and over].", False),
        ("nl", "De schipper is veroordeeld tot drie jaar cel[, waarvan de helft met uitstel].", False),
        ("de", "Der SV Wessel hat[ nach der fünften Niederlage der Saison Cheftrainer Uwe Sand] entlassen.", False),
        ("de", "Der SV Wessel hat[ nach der fünften Niederlage der Saison] seinen Trainer entlassen.", True),
        ("en", "The former mayor of the town[, Peter Walsh,] has been jailed for fraud.", False),
        ("en", "The mayor of the town[, Peter Walsh,] has been jailed for fraud.", True),
        ("fr", "L'ancien maire de la ville[, Gérard Lemoine,] a été condamné mardi.", False),
        ("fr", "L'ancien maire[ de la ville, Gérard Lemoine,] a été condamné mardi.", False),
        ("en", "The storm has sunk[ almost] forty boats.", False),
        ("en", "The harbour has survived the[ third] storm of the year.", False),
        ("nl", "Wierdam heeft de[ halve] finale van het toernooi bereikt.", False),
        ("de", "Die Polizei hat den[ mutmaßlichen] Täter in Wessel gefasst.", False),
        ("fr", "La police a arrêté un[ ancien] maire de Valcreux.", False),
        ("es", "La policía ha detenido al[ presunto] autor del incendio.", False),
        ("en", "Skippers[ in Marl] earn more than teachers.", False),
        ("en", "Skippers[ in Marl] blocked the lock for a day.", True),
        ("en", "[The son of ]Peter Brown has won the race.", False),
        ("en", "[The harbour master, ]Peter Brown, has won the race.", True),
        ("en", "The mayor rigged the vote,[ opposition leader] Peter Brown said.", False),
        ("en", "[In simulations, ]the old dam collapsed within minutes.", False),
        ("en", "[After a long debate, ]the board bought a crane.", True),
        ("en", "[Instead ]of raising fares, the board will borrow.", False),
        ("en", "[Pilots doubt that ]the new lock will ease the queue.", False),
        ("en", "The new ferry is unsafe[ for infants].", False),
        ("en", "All fines[ from January] were refunded by the port.", False),
        ("nl", "Gecorrigeerd[ voor inflatie] zijn de lonen in de haven gedaald.", False),
        ("fr", "La baignade est fermée dans[ certaines zones de] la baie de Valcreux.", False),
        ("en", "The board has bought a crane[ and a tug] for the harbour.", False),
        ("en", "The storm has damaged a[ historic] engine in the harbour.", False),
        ("en", "The storm has damaged a[ wooden] crane in the harbour.", True),
        ("en", "The deckhand accused the skipper of theft[, before recanting].", False),
        ("nl", "De matroos beschuldigde de schipper van diefstal[, maar herriep dat later].", False),
        ("de", "Der Matrose beschuldigte den Kapitän des Diebstahls[, widerrief das aber später].", False),
        ("fr", "Le matelot avait accusé le capitaine de vol[, avant de se rétracter].", False),
        ("es", "El marinero acusó al capitán de robo[, antes de retractarse].", False),
        ("en", "The bank[ will close its branches and] cut about 900 jobs.", False),
        ("de", "Ein Mann soll die Fähre gestohlen[ und im Ausland verkauft haben].", False),
        ("de", "Ein Mann hat die Fähre gestohlen[ und im Ausland verkauft].", True),
        ("fr", "La tempête a détruit la[ vieille] église du port.", False),
        ("de", "Die Stadt Wessel ruft[ zu Spenden für den Hafen] auf.", False),
        ("de", "Die Stadt Wessel ruft[ am Montag] zu Spenden auf.", True),
        ("de", "Die Stadt Wessel baut[ zu diesem Zweck] einen Kran auf.", True),
        ("nl", "De gemeente heeft[ voor hoog water] gewaarschuwd.", False),
        ("en", "The skipper was accused[ of theft] on Monday.", False),
        ("en", "The skipper was accused of theft[ on Monday].", True),
        ("fr", "La maire a renoncé[ à la nouvelle grue] lundi.", False),
        ("es", "El puerto apuesta[ por una grúa nueva] este año.", False),
        ("de", "Zwei Matrosen sind[ positiv] auf das Virus getestet worden.", False),
        ("de", "Zwei Matrosen sind[ gestern] auf das Virus getestet worden.", True),
        ("en", "The port has had forty[ negative] reviews.", False),
        ("de", "Arbeit[ in der Nacht] hat Folgen für die Gesundheit.", False),
    ],
)
def test_a_gap_that_changes_who_or_what_is_meant_is_refused(language, marked, is_allowed):
    shortener, [gap] = with_gaps(marked, language)
    assert shortener.may_draft(gap) == is_allowed


@pytest.mark.parametrize(
    ("language", "marked", "is_allowed"),
    [
        ("en", "The harbour master, Peter Brown[,] has won the race.", False),
        ("en", "[The harbour master, ]Peter Brown, has won the race.", False),
        ("en", "[The harbour master, ]Peter Brown[,] has won the race.", True),
        ("en", "The harbour master[, Peter Brown,] has won the race.", True),
        ("en", "The harbour master, Peter Brown, has won[ the race].", True),
        ("en", "The race was won by the harbour master, Peter Brown[, on Monday].", True),
        ("fr", "La maire de Valcreux, Odile Roux[,] a commandé une grue.", False),
        ("es", "[La alcaldesa de Orla, ]Marta Ruiz, ha comprado una grúa.", False),
    ],
)
def test_an_aside_keeps_both_its_commas_or_neither(language, marked, is_allowed):
    shortener, gaps = with_gaps(marked, language)
    assert shortener.may_combine(gaps) == is_allowed


@pytest.mark.parametrize(
    ("language", "text", "token", "may_part"),
    [
        ("de", "Wessel feiert einen 2:1 (1:1)-Sieg im Pokal.", "-Sieg", False),
        ("de", "Wessel gewinnt 2:1 (1:1) im Pokal.", "im", True),
        ("es", "El ferry es gratis para los vecinos de 65 años o más.", "o", False),
        ("de", "Die Fähre fällt einmal mehr aus.", "mehr", False),
        ("en", "The ferry has once more run aground.", "more", False),
        ("nl", "De raad heeft het plan nog eens bekeken.", "eens", False),
        ("fr", "Le port devient encore une fois un chantier.", "une", False),
        ("fr", "Le port attend encore une grue.", "une", True),
        ("es", "El puerto cierra una vez más por el viento.", "más", False),
    ],
)
def test_no_gap_starts_or_ends_inside_a_word_or_a_fixed_phrase(language, text, token, may_part):
    sentence = split(text, language)
    assert (sentence.tokens.index(token) not in sentence.enclosed) == may_part


@pytest.mark.parametrize(
    ("language", "text", "max_chars", "expected"),
    [
        (
            "en",
            "As the summer draws near and the quays fill up, the harbour has built a new slipway for small boats.",
            60,
            "The harbour has built a new slipway for small boats.",
        ),
        (
            "en",
            "The 54-year-old skipper of the island ferry was fined 900 euros by a court in Marl on Monday.",
            55,
            "The skipper of the island ferry was fined 900 euros.",
        ),
    ],
)
def test_a_draft_leaves_a_whole_sentence_of_a_long_one(language, text, max_chars, expected):
    passage, flags = caption(read(text, language), max_chars=max_chars)
    assert (passage.text, flags) == (expected, ("caption_cut",))
