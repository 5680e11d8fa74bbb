"""Each greedy selector against brute force: its objective, written as in the paper, for every possible next set."""

import math
from itertools import islice, permutations

import numpy as np
import pytest

from summarizers.methods import find_method
from summarizers.rankers.papers.objectives import k_means
from summarizers.rankers.papers.representations.similarity import Space
from summarizers.rankers.papers.representations.word_vectors import word_vectors
from summarizers.scoring import Budget, Scored
from summarizers.text.languages.catalogue import bundled_languages
from tests.summarizers.samples import FERRY, document, resources

STOP_WORDS = bundled_languages().tuned["en"].stop_words

DOCUMENT = document(FERRY)
EVERY = range(len(FERRY))
COSTS = [len(sentence.split()) ** 0.3 for sentence in FERRY]


@pytest.fixture(params=range(4))
def points(request):
    return np.random.default_rng(request.param).normal(0.4, size=(len(FERRY), 7))


def cosine(one, other):
    return one @ other / np.linalg.norm(one) / np.linalg.norm(other)


def selected(name, points, scores=None):
    scored = Scored(np.zeros(len(points)) if scores is None else scores, evidence=Space((points,)))
    return list(islice(find_method(name).select(DOCUMENT, scored, Budget(999, 99)), 6))


def brute_force(objective, steps=6):
    chosen = []
    for _ in range(steps):
        gains = {j: (objective([*chosen, j]) - objective(chosen)) / COSTS[j] for j in EVERY if j not in chosen}
        chosen.append(max(gains, key=lambda j: round(gains[j], 9)))
    return chosen


def test_lb2010_maximises_the_cut_less_four_times_the_redundancy(points):
    def objective(chosen):
        cut = sum(cosine(points[i], points[j]) for i in EVERY if i not in chosen for j in chosen)
        return cut - 4 * sum(cosine(points[i], points[j]) for i, j in permutations(chosen, 2))

    assert selected("lb2010", points) == brute_force(objective)


def test_lb2011_maximises_saturated_coverage_plus_six_times_the_diversity(points):
    size = len(points)
    clusters = k_means(Space((points,)).similarities(), size // 5)

    def toward(i, others):
        return sum(max(0, cosine(points[i], points[j])) for j in others if j != i)

    def objective(chosen):
        coverage = sum(min(toward(i, chosen), 5 / size * toward(i, EVERY)) for i in EVERY)
        rewards = (sum(toward(j, EVERY) / size for j in chosen if clusters[j] == k) for k in set(clusters))
        return coverage + 6 * sum(map(math.sqrt, rewards))

    assert selected("lb2011", points) == brute_force(objective)


def test_k_means_leaves_every_point_with_its_nearest_mean(points):
    clusters = k_means(points @ points.T, 3)
    means = np.array([points[clusters == k].mean(axis=0) for k in range(3)])
    assert clusters.tolist() == [np.linalg.norm(means - point, axis=1).argmin() for point in points]


def test_docemb_maximises_the_cosine_with_the_whole_document(points):
    def objective(chosen):
        return cosine(points[chosen].sum(axis=0), points.sum(axis=0)) if chosen else 0

    assert selected("docemb", points) == brute_force(objective)


def test_embdist_minimises_the_distance_to_the_nearest_other_summary_sentence(points):
    def distance(i, chosen):
        distances = {j: 1 - cosine(points[i], points[j]) for j in EVERY if j != i}
        return min((distances[j] for j in chosen if j != i), default=max(distances.values()))

    assert selected("embdist", points) == brute_force(lambda chosen: -sum(distance(i, chosen) for i in EVERY))


def test_embdist_for_words_minimises_the_distance_to_the_nearest_summary_word():
    table = word_vectors(resources().model, "en")
    sentences = [
        [table.table[table.index[word]] for word in words if word in table.index and word not in STOP_WORDS]
        for words in DOCUMENT.words
    ]
    distances = [[1 - max(cosine(a, b) for b in other) for other in sentences] for one in sentences for a in one]
    method = find_method("embdist-word")
    order = method.select(DOCUMENT, method.score([DOCUMENT], resources())[0], Budget(999, 99))
    expected = brute_force(lambda chosen: -sum(min((row[j] for j in chosen), default=max(row)) for row in distances))
    assert list(islice(order, 6)) == expected


def test_semantic_volume_adds_the_corner_that_makes_the_largest_simplex(points):
    chosen = [int(np.linalg.norm(points - points.mean(axis=0), axis=1).argmax())]

    def volume(j):
        edges = points[[*chosen[1:], j]] - points[chosen[0]]
        return np.linalg.det(edges @ edges.T)

    for _ in range(5):
        chosen.append(max(set(EVERY) - set(chosen), key=volume))
    assert selected("msv", points) == chosen


@pytest.mark.parametrize(("name", "weight"), [("max-novelty", 0), ("mmr:lambda=0.4", 0.4), ("mmr:lambda=1", 1)])
def test_mmr_trades_relevance_against_the_distance_to_the_nearest_pick(points, name, weight):
    relevance = np.random.default_rng(9).random(len(points)) * 3
    chosen = [int(relevance.argmax())]

    def value(j):
        novelty = min(1 - cosine(points[j], points[i]) for i in chosen)
        return weight * relevance[j] / relevance.max() + (1 - weight) * novelty

    for _ in range(5):
        chosen.append(max(set(EVERY) - set(chosen), key=value))
    assert selected(name, points, relevance) == chosen
