"""Made-up news stories, as many as a test wants, in English, Dutch and German."""

import random

from summarizers import Article

_PARTS = {
    "en": (
        "The council of {town}|A court in {town}|The harbour board|A local charity|The school in {town}|The union",
        "approved|rejected|paid for|postponed|inspected|defended|criticised|announced",
        "a new bridge|the flood barrier|a plan for 300 homes|the night bus|a wind farm|the museum's repair|a ferry",
        "on Monday|after a long debate|despite local protests|for the second time this year|with little notice",
        "{0} {1} {2} {3}.",
    ),
    "nl": (
        "De gemeente {town}|Een rechter in {town}|Het havenbedrijf|Een stichting|De school in {town}|De vakbond",
        "goedgekeurd|afgewezen|betaald|uitgesteld|onderzocht|verdedigd|aangekondigd",
        "een nieuwe brug|de waterkering|een plan voor 300 woningen|de nachtbus|een windpark|een veerpont",
        "maandag|na een lang debat|ondanks protest|voor de tweede keer dit jaar|onverwacht",
        "{0} heeft {3} {2} {1}.",
    ),
    "de": (
        "Die Stadt {town}|Ein Gericht in {town}|Die Hafenbehörde|Ein Verein|Die Schule in {town}|Die Gewerkschaft",
        "genehmigt|abgelehnt|bezahlt|verschoben|geprüft|verteidigt|angekündigt",
        "eine neue Brücke|den Deich|einen Plan für 300 Wohnungen|den Nachtbus|einen Windpark|eine Fähre",
        "am Montag|nach langer Debatte|trotz vieler Proteste|zum zweiten Mal in diesem Jahr|überraschend",
        "{0} hat {3} {2} {1}.",
    ),
}
_TOWNS = ("Marlow Quay", "Brakelzand", "Eschenfurt", "Calderwick", "Wierdam")


def sentences(language, count, chance):
    *choices, shape = _PARTS[language]
    found = {}
    while len(found) < count:
        parts = [chance.choice(choice.split("|")).format(town=chance.choice(_TOWNS)) for choice in choices]
        found[shape.format(*parts)] = None
    return list(found)


def stories(count, seed=0):
    chance = random.Random(seed)
    articles = []
    for number in range(count):
        language = chance.choice(list(_PARTS))
        title, *body = sentences(language, chance.choice([2, 4, 9, 20, 45, 80]), chance)
        articles.append(Article(number, "\n\n".join(body), title if number % 2 else None, "text", language))
    return articles
