"""The ways to shorten a sentence, before the judge chooses among them."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.captions.shortening.sentence import SplitSentence
from summarizers.captions.shortening.shortener import Shortener
from tests.summarizers.text.reading import JUDGE, caption, letters, pieces, read

# Brackets mark what must go for the rest to be a whole sentence.
WHOLE_PARTS = [
    ("en", "Marl will close its old ferry pier[, which has stood empty since the bridge opened]."),
    ("en", "Marl will close its old ferry pier[ because the piles under it have rotted]."),
    ("en", "Ann Lee[, who has run the harbour for nine years,] will retire in May."),
    ("en", "The harbour board[ (MHB)] has ordered a crane."),
    ("en", "The new crane[ – the tallest on the coast –] has arrived."),
    ("en", "The harbour board voted[ on Tuesday] to buy a new crane."),
    ("en", "[After nine years of talks, ]Marl has bought a new crane."),
    ("en", "[Faced with a long queue of ships, ]Marl has bought a new crane."),
    ("fr", "[En visite à Valcreux, ]Odile Roux a promis une nouvelle grue au port."),
    ("en", "Marl has bought a new crane, the board said[ in a statement on its website]."),
    ("en", "A trawler sank off Marl[ after it struck a buoy], the coastguard said."),
    ("en", "[Long short of money, ]Marl has finally bought a new crane."),
    ("en", "[After a visit by Ann Lee, the harbour master, ]Marl has bought a new crane."),
    ("en", "Ann Lee[, who ran the ferry, the lock and the pier for years,] has died at her home."),
    ("en", "Police have arrested a man[ at the old harbour] on suspicion of sinking the ferry."),
    ("en", "[Former harbour master ]Peter Brown has won the race around the island."),
    ("en", "The board has dismissed[ harbour master] Peter Brown over the crash."),
    ("en", "A skipper[ who sank the island ferry] has been jailed for two years."),
    ("en", "The mayor said[ on Monday] that nobody was hurt."),
    ("en", "[At a meeting in the town hall, ]Peter Brown said the lock will close."),
    ("en", "The board has approved a[ controversial] plan for a crane."),
    ("de", "Die Stadt hat[ nach einer langen Debatte im Rat] einen neuen Kran bestellt."),
    ("nl", "De gemeente heeft[ na een lang debat in de raad] een nieuwe kraan besteld."),
    ("nl", "Wierdam krijgt een nieuwe kraan[, omdat de oude al jaren roest]."),
    ("nl", "Havenmeester Els Kok[ (54)] gaat met pensioen."),
    ("de", "Wessel hat[ am Dienstagabend] einen neuen Kran bestellt."),
    ("de", "Wessel hat einen neuen Kran bestellt[, weil der alte seit Jahren rostet]."),
    ("fr", "Valcreux a commandé une nouvelle grue[, qui arrivera par la mer au printemps]."),
    ("fr", "La maire[, Odile Roux,] a commandé une nouvelle grue."),
    ("es", "El puerto ha comprado una grúa nueva[ tras nueve años de negociaciones]."),
]
# Whoever keeps the first words must keep the second too.
QUALIFIED = [
    ("en", "The port will scrap free parking for skippers from other towns next year.", "parking", "skippers"),
    ("en", "Ann Lee was arrested at the harbour on Monday and released without charge.", "arrested", "released"),
    ("en", "Marl took an early lead over Orrow on Saturday, before slumping to a heavy defeat.", "lead", "slumping"),
    ("en", "The brother of mayor Bo Chan has been charged with theft from the port.", "charged", "of"),
    ("fr", "Le maire a été placé en garde à vue samedi, avant d’être mis hors de cause.", "garde", "hors"),
    ("es", "El alcalde dimitió tras las denuncias de robo contra un concejal del puerto.", "denuncias", "contra"),
    (
        "de",
        "Der Stadtrat wurde am Montag im Hafen festgenommen und als unschuldig entlassen.",
        "festgenommen",
        "unschuldig",
    ),
    ("nl", "Het weerinstituut heeft voor de hele kust code oranje afgegeven.", "oranje", "code"),
    ("en", "The port will charge a levy of 25% on imported steel, the harbour master said.", "25%", "steel"),
    ("en", "The mayor took money from the builder of the new pier last year, prosecutors said.", "took", "said"),
    ("en", "The mayor took money from the builder of the pier, according to a leaked report.", "took", "according"),
    ("en", "The mayor took money from the builder after a long lunch police said.", "took", "said"),
    ("en", "The mayor took money from a builder, the union claims, and spent it on a boat.", "took", "claims"),
    ("en", "The mayor took money from the builder of the new pier, which she denies.", "took", "denies"),
    ("en", "The mayor paid for her boat with harbour money, allegedly.", "paid", "allegedly"),
    ("en", "The harbour will close for the whole of the winter if the strike goes on.", "close", "if"),
    ("en", "The harbour will close after the last ferry has left unless a buyer is found.", "close", "unless"),
    (
        "en",
        "The board approved the crane in a first vote on Monday, but later withdrew its support.",
        "approved",
        "but",
    ),
    ("en", "The ferry sails to the island in the summer months, not in the winter.", "sails", "not"),
    ("en", "The harbour had its busiest month since March.", "busiest", "March"),
    ("en", "The council will ban smoking on ferries.", "ban", "ferries"),
    ("en", "The skipper of the trawler shot two gulls and then injured himself.", "injured", "himself"),
    ("en", "The ferry carried cars to the island between 1979 and 2004.", "1979", "2004"),
    ("en", "Sea sickness has doubled on the island ferries among children.", "doubled", "children"),
    ("en", "The harbour may have to close its old pier, based on a judge's questions.", "close", "based"),
    ("en", "The council will close the old pier to visitors on Sundays.", "close", "Sundays"),
    ("en", "The ferry company will refund all passengers who booked a cabin in May.", "passengers", "booked"),
    ("en", "The decision on the old pier comes a week after a trawler struck it.", "week", "after"),
    ("en", "The harbour will hold its open day Sunday, June 11 on the north quay.", "Sunday", "June"),
    ("en", "The board will spend no money on cranes, tugs, and ferries unless the state pays too.", "money", "unless"),
    ("en", "The board is ready to sell the old pier, Ann Lee, the harbour master, said on Monday.", "sell", "Lee"),
    ("en", "The new ferry cuts sea sickness by half, report researchers at Marl College.", "cuts", "researchers"),
    ("en", "The strike has cost the harbour 900 euros per ship in lost fees.", "900", "ship"),
    ("en", "The new ferry cuts sea sickness by 26 percent for passengers under twelve.", "percent", "passengers"),
    ("es", "Es la primera vez que un crucero grande atraca en el muelle nuevo desde 1998.", "atraca", "1998"),
    ("de", "Die Fähre ist das erste Schiff der Reederei, das mit Strom fährt.", "Reederei", "Strom"),
    ("en", "The new rules make life jackets mandatory on the open decks of ferries.", "mandatory", "decks"),
    ("fr", "La mairie va fermer la baignade cet été dans certaines zones du port.", "fermer", "certaines"),
    ("en", "The pill eases sea sickness on small boats when taken with a meal.", "eases", "when"),
    ("en", "Women in the villages on the coast live much longer.", "live", "villages"),
    ("en", "A skipper who drinks at sea loses his licence for two years.", "loses", "sea"),
    ("en", "A rusty crane is a danger to the whole harbour.", "danger", "rusty"),
    ("en", "The workers who joined the strike were dismissed by the port.", "dismissed", "strike"),
    ("en", "The board has fined a former skipper of the ferry.", "skipper", "former"),
    ("en", "The harbour has survived the third major storm of the year.", "storm", "major"),
    ("en", "The mayor has met the ambassador to France Peter Brown in Marl.", "Brown", "France"),
    ("nl", "De gemeente betaalt de nieuwe kraan in de haven volgend jaar níet.", "betaalt", "níet"),
    ("es", "El alcalde recibió dinero del constructor del muelle, segu\u0301n el sindicato.", "dinero", "segu\u0301n"),
    ("en", "Marl will buy the old ferry, the board said, cautioning that the deal could fail.", "buy", "fail"),
    ("en", "Fares rose at their slowest pace in years, excluding the night ferry.", "rose", "excluding"),
    ("en", "The new pill cuts sea sickness in passengers who have had it before.", "passengers", "had"),
    ("en", "The port has built three times more berths than there are ships.", "more", "than"),
    ("en", "The harbour will close unless the state pays half of its bills.", "close", "bills"),
    ("en", "The mayor rigged the vote, opposition leader Peter Brown said.", "rigged", "opposition"),
    ("fr", "Le parti du premier ministre Pierre Martin a gagné les élections.", "gagné", "parti"),
    ("fr", "Aucun bac ne circulera jeudi à Valcreux, à l'exception de la navette.", "circulera", "l'exception"),
    ("fr", "Un pilote de Valcreux a été suspendu pour six mois après un accident.", "suspendu", "six"),
    ("de", "Der Hafenchef hat nach Überzeugung der Staatsanwaltschaft Geld gestohlen.", "gestohlen", "Überzeugung"),
    ("nl", "Schippers krijgen 6.000 euro premie, al geldt dat enkel voor kleine schepen.", "premie", "geldt"),
    ("nl", "Het aantal inbraken in de haven van Wierdam is vorig jaar gedaald.", "gedaald", "Wierdam"),
    ("en", "Port crews towed and repaired 47 boats in five harbours overnight, the navy claimed.", "navy", "crews"),
    ("en", "Peter Brown, who has died aged 88, was the pilot who saved the ferry.", "pilot", "died"),
    ("es", "El puerto devolverá 400 euros a cada pasajero, de confirmarse la sentencia.", "devolverá", "confirmarse"),
    ("es", "La Junta prorrogó la alerta en 26 de los 98 puertos del país.", "98", "26"),
    ("fr", "Le maire a détourné l'argent de la jetée, soupçonne le parquet.", "détourné", "soupçonne"),
    ("de", "Der Lotse ist zu 18 Monaten Haft verurteilt worden, davon zwölf bedingt.", "verurteilt", "bedingt"),
    ("fr", "La nouvelle grue du port est trop chère, ont regretté les élus de Valcreux.", "chère", "élus"),
    ("nl", "De gemeente is voor een deel schuldig aan het ongeluk met de kraan.", "schuldig", "deel"),
    ("nl", "De gemeente moet de oude pier van Wierdam sluiten, dat zeggen de vissers.", "sluiten", "vissers"),
    ("de", "Der Hafen ist nach Medieninformationen an einen Investor verkauft worden.", "verkauft", "nach"),
    ("de", "Schiffer, die jeden Tag rauchen, sterben deutlich früher.", "sterben", "rauchen"),
    ("nl", "De gemeente sluit de oude pier van Wierdam voor bezoekers op zondagen.", "sluit", "zondagen"),
    ("de", "Die Stadt schließt die alte Mole im Hafen von Wessel vorübergehend.", "schließt", "vorübergehend"),
    ("fr", "La mairie ferme la vieille jetée du port de Valcreux les dimanches.", "ferme", "dimanches"),
    ("es", "El puerto devolverá el dinero a todos los pasajeros que reservaron en mayo.", "pasajeros", "reservaron"),
    ("fr", "Le conseil a approuvé la nouvelle grue du port par 12 voix contre 9.", "12", "9"),
    ("es", "El billete del ferry a la isla costará entre 4 euros y 9 euros.", "4", "9"),
    ("nl", "De gemeente betaalt de nieuwe kraan in de haven van Wierdam volgend jaar niet.", "betaalt", "niet"),
    ("nl", "Deskundigen waarschuwden deze week dat de oude kraan de winter niet zal overleven.", "overleven", "niet"),
    ("nl", "De wethouder nam geld aan van de bouwer van de nieuwe pier, zegt de vakbond.", "geld", "zegt"),
    ("nl", "De haven gaat de hele winter dicht voor grote schepen als de staking doorgaat.", "dicht", "als"),
    ("de", "Die Stadt bezahlt den neuen Kran im Hafen von Wessel im kommenden Jahr nicht.", "bezahlt", "nicht"),
    ("de", "Der Bürgermeister hat im Mai auf einem Fest angeblich viel Geld angenommen.", "angenommen", "angeblich"),
    ("de", "Der Bürgermeister nahm Geld von einem Bauunternehmer, wie die Polizei mitteilte.", "Geld", "Polizei"),
    ("de", "Der Hafen bleibt den ganzen Winter geschlossen, wenn der Streik weitergeht.", "geschlossen", "wenn"),
    ("fr", "Le maire a reçu de l'argent du constructeur de la jetée, selon le syndicat.", "argent", "selon"),
    ("fr", "La police a arrêté dans le port de Valcreux un incendiaire présumé.", "incendiaire", "présumé"),
    ("fr", "Le port va fermer pendant tout l'hiver si la grève continue.", "fermer", "si"),
    ("es", "El alcalde recibió dinero del constructor del muelle nuevo, según el sindicato.", "dinero", "según"),
    ("es", "El puerto cerrará durante todo el invierno si la huelga continúa.", "cerrará", "si"),
]


@cache
def shortener(language, text):
    document = read(text, language)
    sentence = SplitSentence(text, document.rules)
    return sentence, Shortener(sentence, document, JUDGE.shortening)


def shortenings(language, text, max_chars):
    sentence, own = shortener(language, text)
    return [sentence.wording(gaps).text for gaps in own.ways_by_rule(max_chars)]


@pytest.mark.parametrize(("language", "marked"), WHOLE_PARTS)
def test_a_whole_part_is_left_off_where_that_is_enough(language, marked):
    before, _, rest = marked.partition("[")
    part, _, after = rest.partition("]")
    passage, flags = caption(read(before + part + after, language), max_chars=len(before + after))
    assert (passage.text, flags) == (before + after, ("caption_cut",))


@pytest.mark.parametrize(("language", "text", "claim", "qualifier"), QUALIFIED)
def test_no_length_gives_the_claim_without_what_qualifies_it(language, text, claim, qualifier):
    document = read(text, language)
    for max_chars in range(10, len(text)):
        for shortened in (caption(document, max_chars=max_chars)[0].text, *shortenings(language, text, max_chars)):
            words = shortened.lower().replace("…", " ").replace(",", " ").rstrip(".").split()
            assert claim.lower() not in words or qualifier.lower() in words, shortened


def test_a_caption_that_has_lost_a_detail_goes_to_review():
    passage, _ = caption(read("The board has approved a controversial plan for a crane."), max_chars=42)
    assert (passage.text, passage.review) == ("The board has approved a plan for a crane.", True)


def test_a_negation_may_go_with_a_clause_of_its_own():
    text = "The board has dismissed its harbour master, who did not answer calls on Monday."
    assert "The board has dismissed its harbour master." in shortenings("en", text, 50)


def test_a_cut_keeps_the_source_at_the_end():
    text = "A trawler dragged its anchor across the main power cable to the island, police said."
    assert "A trawler dragged its anchor…, police said." in shortenings("en", text, 50)


def test_a_cut_keeps_the_verb_that_ends_a_german_clause():
    text = "Die Stadt hat den Bau einer Brücke über den alten Kanal im Norden genehmigt."
    assert "Die Stadt hat den Bau einer Brücke… genehmigt." in shortenings("de", text, 50)


@pytest.mark.parametrize(
    ("language", "text", "wrong"),
    [
        ("en", "Ostensibly, the plan for a new pier, agreed in May, is meant to save money.", "Ostensibly agreed"),
        ("fr", "Alors que la maire de Valcreux, a annoncé son départ, le port attend sa grue.", "A annoncé"),
        ("fr", "Alors que débute la grève, dont la fin est incertaine, le port attend sa grue.", "Dont"),
        ("en", "The skipper of the old ferry got a new tattoo… a washable one, that is.", "……"),
        ("en", "Ann Lee, 54, a skipper from Marl, has won the race around the island.", "54 has"),
        ("en", "After the long strike – the third this year – the crews went back to sea.", "strike the"),
        ("en", "The harbour shop had its best Black Friday for ten years in a row.", "Black for"),
        ("en", "The skipper spoke with Marl TODAY about the new ferry and its crew.", "Marl about"),
        ("en", "The ferry rolls less now, according to a study presented at a meeting in Marl.", "presented."),
        ("en", "Amid a chorus of cheers, boos and chants from the quay, the mayor opened the lock.", "Boos"),
        ("en", "Given how storms in Marl, Orle, Wessel, and Almar have raged, the pier is in good shape.", "Orle have"),
        ("en", "After a long strike in Marl, which cost millions, the crews went back to sea.", "Marl the"),
        ("fr", "Selon la maire de Valcreux, plus de 40 bateaux, soit un tiers, ont été détruits.", "Valcreux ont"),
        ("en", "A paint for wooden boats that have sunk shows promise, the yard said.", "paint that"),
        ("nl", "In de haven is in de nacht van woensdag 12 op donderdag 13 maart een kraan omgevallen.", "is 12"),
        ("en", "The board may sell the old ferry, according to people familiar with the matter.", "people."),
        ("en", "The storm has done damage to a historic engine in the harbour.", "a engine"),
        ("fr", "La maire a remis la médaille au capitaine Pierre Martin à Valcreux.", "au Pierre"),
        ("nl", "De politie heeft in de haven vier (oud-)schippers opgepakt.", "vier schippers"),
        ("de", "Am Montag bleibt die Mole - der älteste Teil - im Hafen geschlossen.", "Teil."),
        ("de", "Der Kran wurde mit Hilfe von Tauchern der Marine aus dem Hafen geborgen.", "… aus"),
    ],
)
def test_words_are_not_joined_to_the_wrong_neighbours(language, text, wrong):
    assert not [short for n in range(10, len(text)) for short in shortenings(language, text, n) if wrong in short]


@pytest.mark.parametrize(
    ("language", "text", "fragment"),
    [
        ("en", "The board has ordered two cranes, a dredger, and a tug for the harbour.", "dredger."),
        ("en", "The new ferry will sail to Marl, Orle and Wessel from the first of May.", "Marl."),
        ("de", "Zur Mannschaft gehören Els Kok (24), Ina Marl (28) und Jan Orle (31).", "Kok."),
        ("de", "Der Rat hat mehr Geld für den Hafen in Wessel gefordert.", "Hafen."),
        ("de", "Der Rat hat Geld für die Häfen, darunter den in Wessel gefordert.", "Häfen."),
        ("en", "A court has told the port to accept tickets that passengers forgot to sign.", "tickets."),
        ("es", "El puerto ha comprado dos grúas, una draga y un remolcador de segunda mano.", "draga."),
        ("en", "The harbour master, who beat Ann Lee in a close vote, has ordered a crane.", "Lee."),
        ("de", "Der alte Hafenmeister, der mit einem Kran bekannt wurde, ist gestorben.", "wurde."),
    ],
)
def test_no_full_stop_closes_half_a_list_or_a_subject_without_its_verb(language, text, fragment):
    ways = [short for n in range(10, len(text)) for short in shortenings(language, text, n)]
    assert ways
    assert not [short for short in ways if short.endswith(fragment)]


def test_the_subject_of_a_claim_is_never_widened():
    text = "Frauen in den Dörfern an der Küste leben deutlich länger."
    assert not [short for n in range(10, 57) for short in shortenings("de", text, n) if "… leben" in short]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "But the harbour has ordered a new crane.", "The harbour has ordered a new crane."),
        ("en", "However, iPhone sales paid for the crane.", "iPhone sales paid for the crane."),
        ("nl", "Maar de haven krijgt een nieuwe kraan.", "De haven krijgt een nieuwe kraan."),
        ("de", "Doch der Hafen bekommt einen neuen Kran.", "Der Hafen bekommt einen neuen Kran."),
        ("de", "Doch gibt es einen neuen Kran im Hafen.", "Doch gibt es einen neuen Kran im Hafen."),
        ("fr", "Mais le port aura une nouvelle grue.", "Le port aura une nouvelle grue."),
        ("fr", "Mais l'Agence du port aura une nouvelle grue.", "L'Agence du port aura une nouvelle grue."),
        ("es", "Sin embargo, el puerto tendrá una grúa nueva.", "El puerto tendrá una grúa nueva."),
    ],
)
def test_an_opening_but_is_left_off_if_a_statement_remains(language, text, expected):
    passage, flags = caption(read(text, language))
    assert (passage.text, "caption_cut" in flags) == (expected, text != expected)
    assert "".join(pieces(text, passage)).lower() == expected.lower()


def test_spans_cut_out_exactly_what_is_left_through_markup_and_entities():
    body = "<p>🚢 <b>Ann  Lee</b>, who has run the <i>harbour</i> for years, will leave Quay &amp; Sons in\n May.</p>"
    passage, _ = caption(read(body), max_chars=50)
    assert passage.text == "🚢 Ann Lee will leave Quay & Sons in May."
    assert pieces(body, passage) == ["🚢 ", "Ann  Lee", " will leave Quay &amp; Sons in\n May", "."]


def test_a_sentence_without_spaces_is_cut_at_a_mark():
    text = "港町の古い灯台が来年の春から図書館になり、町は改修に二億円をかけることを決めた。"
    assert "港町の古い灯台が来年の春から図書館になり…" in shortenings("ja", text, 30)


PIECES = [word for _, text, *_ in QUALIFIED + WHOLE_PARTS for word in text.split()]
PIECES += ["(", ")", '"', "“", "”", "—", ",", ";", ":", "But", "However,", "U.S.", "港", "、", "ß", "?"]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=40).map(lambda words: "The " + " ".join(words)),
    st.sampled_from(["en", "nl", "de", "fr", "es", "it"]),
    st.integers(10, 120),
)
def test_a_caption_fits_and_has_only_the_authors_words_in_their_order(body, language, max_chars):
    document = read(body, language, "text")
    if document.candidates:
        passage, _ = caption(document, max_chars=max_chars)
        edges = [edge for span in passage.spans for edge in (span.start, span.end)]
        assert 0 < len(passage.text) <= max_chars
        assert edges == sorted(edges)
        assert letters(passage.text).lower() == letters("".join(pieces(body, passage))).lower()
