import textwrap

import pytest

from tests.summarizers.text.reading import FORMATS, STORIES, pieces, read, texts, written_as

# A bar marks each boundary.
SPLITS = [
    ("en", "Two dead in Marl, Texas.|Ann Lee, the mayor, spoke over a line of 100 Mbps.|Skippers listened."),
    ("en", "The MP for Marl, Hon. Arct. Bo Chan, has moved to Kg. Seri Jaya.|So has Ann Ng.|Bo Lee stays."),
    ("en", "Marl backs the old U.S. “One Port” policy.|Lee told the Post in Pa.|“With Skippers’ help we win.”"),
    ("en", "Marl beat then-No. 4 Orrow.|Fans met the old crew—a.k.a. The Gulls—on the quay."),
    ("en", "A fire swept through Brgy. Tanza on Sunday.|Srgt. Ann Lee saw it.|Hmm.|Nobody else did."),
    ("en", "Marl has closed the Harbour Co-op. Bank on Quay Expy. North.|Dist. Atty. Ann Lee and Sec. Bo Chan agree."),
    ("en", "Chief (Dr.) Ann Lee has bought the ferry.|She knows the SEC.|Bo Chan does not."),
    ("en", "The head of the port, Arct. Ann Lee, has resigned.|She lived in Marl, Ohio.|Bo Chan, 54, follows her."),
    ("de", "Am Fest des hl. Nikolaus fiel die elektr. Pumpe aus.|Fragen bezügl. Kosten und techn. Mängeln bleiben."),
    ("de", "Die Miete beträgt 90 Euro mtl.|Das ist viel.|Der Kai misst 3 km.|Schiffe warten dort sehr.|Marl nicht."),
    ("de", "Das sagte die Lotsin dem rbb.|Reeder sprachen mit ntv.|Kapitäne schrieben dem ndr.|Lotsen schwiegen."),
    ("es", "El termómetro llegó a los 42º.|Almar fue la ciudad más calurosa."),
    ("en", "The talks dragged on...|Police said on Tuesday two men had been arrested."),
    ("de", "Den Kran lenkt Ina Seidl.|Reeder finden ihn schnell.|Kapitäne fühlen sich wohl.|Niemand klagt."),
    ("de", "Der Koch nimmt fünf Eier (Kl. M) dazu.|Er rührt (sehr lange).|Gäste warten (am Kai) auf ihn."),
    ("en", "The crane is old (it dates from the war.)|Crews want a new one.|Marl agrees."),
    ("es", "El 1ro. de mayo abre la 2da. Feria del Mar.|Almar quedó 3ro.|La feria dura dos días."),
    ("de", 'Viele fürchten den Sturm.|"hafenblick" zeigt, was der sogen. "blanke Hans" anrichtet.'),
    ("de", "Der Rat plant den Hafen 4.0.|Reeder erwarten ihn am 4.10. Punkt zwölf."),
    ("en", '"Is it safe?" she posted.|"Why?" Hale demanded.|"It is!" Marl, 54, wrote on Monday.|Both left.'),
    ("en", 'The sign read "Why us?"|Marl, 54, wrote a book about it.|One asked "When?"|Hale posted a letter.'),
    ("en", "The old crane has been sold ... Fennow News has learned.|It was rusty ...|Marl has learned a lesson."),
    ("en", '"Is the lock safe?" Ina Marl asked at a meeting on Monday.|"It is!" Hale told the Fennow Post.|Both left.'),
    ("en", 'The sign read "Why us?"|Hale said that the lock was safe.|One asked "When?"|Hale told crews to wait.'),
    ("en", 'Crews shouted "Shame!"|Police said in May two ships sank.|"Why?"|Hale said on Monday the lock was safe.'),
    ("de", "Der Wagen fuhr in Ri. Wessel, Landkr. Orle.|Die Kath. Kirche half einer unbek. Frau."),
    ("es", "Vive en la Urb. Las Grúas, en el Pje. Mayor.|Nadie lo sabía."),
    ("de", "Der stellv. Bürgermeister kam gg. Mittag zur Freiw. Feuerwehr.|Ein 67-jähr. Kapitän half."),
    ("es", "La grúa está en la Pza. Mayor y costó Bs. 4 millones.|Llegó el lunes."),
    ("nl", "De kraan staat aan de Kon. Emmakade.|Hij is oud."),
    ("en", "Its chief, Engr. Bo Eze, lost Suit No. HC/12/2031 on Monday.|He said no.|G7 envoys left."),
    ("fr", "Grues Boréal ltée. fermera son usine en mai.|Le Gal. Marl la rachète."),
    ("es", "El incendio empezó en el Fracc. Las Grúas, en la col. Centro.|Nadie resultó herido."),
    ("en", "Dr. Ann Lee met Gov. J. R. Hale at 9 a.m. on Friday.|The talks went well, e.g. on tax."),
    ("en", "Orders came from the U.S. Navy and Norrow Inc. in May.|Most went to the U.K.|The rest stayed."),
    ("en", '"Is it over?" Hale asked.|"Yes!" she said.|"It is over."|Nobody moved for a while.'),
    ("en", "Ald. Ann Lee met Jo Hale, a.k.a. The Anchor, at the lock.|They agreed on a date."),
    ("en", "The answer was no.|Plant No. 4 stays open.|Shares rose 3.5% to $12.40.|Buyers were pleased."),
    ("en", "Sales at Whizz! rose last year.|Will it last?|Analysts wait ... and wait."),
    ("en", "Norrow Cos. said sales at Hale&Co. rose 3 pct. in May.|Wessel Hldgs. fell.|we sold ours.|so did they."),
    ("en", "The zoo has good news! 🎉|The panda had twins 🐼🐼|Both cubs are well."),
    ("en", "The lock closed at noon.[2]|(It had leaked for years.)|Ships now wait outside."),
    ("nl", "Volgens dhr. Jansen kost het ca. 3 mln. euro, d.w.z. te veel.|'s Avonds vergadert de raad."),
    ("nl", "De politie zocht Jos B.|De rechter beslist op 3 jan. over de zaak.|’t Is nog niet zeker."),
    ("nl", "Burgemeester J. De Wit opent de brug.|Hij zei: 'Het is tijd.'|Daarna sprak Jan.|Het feest begon."),
    ("nl", '"Waarom nu?", vroeg een bewoner.|,,Omdat het moet.”|De zaal bleef stil.'),
    ("de", "Der 1. FC Wessel gewann am 34. Spieltag mit 2:1.|Lang traf in der 89. Minute."),
    ("de", "Das kostet ca. 3000 Euro, z. B. für Strom u. a. Kosten.|Prof. Dr. Weber wohnt in der Hauptstr. 5."),
    ("de", "Das Team liegt auf Platz 3.|Trainer Lang wurde gestern 60.|Seine Spieler feierten bis 2031.|Alle kamen."),
    ("de", "Vom 3. bis 5. Mai kommt König Otto III. nach Wessel.|»Warum?«, fragte sie.|‚Darum.‘|Mehr kam nicht."),
    ("fr", "M. Martin ferme le pont.|« Il est trop vieux. »|Les travaux durent huit mois."),
    ("de", "Das Beben hatte die Stärke 2.1.|Verletzt wurde niemand."),
    ("en", "Both sides signed the contract.|? Call the port for a copy."),
    ("nl", "Smit stopt als prof.|De spits wordt behandeld door prof. De Wit en prof. dr. Kok."),
    ("en", 'The crew chose J.R. "The Anchor" Hale as captain.|They left for the U.S.|"The sea was calm," Hale said.'),
    ("nl", "De club huurt Jos B. 'De Muur' Kok voor een jaar.|Hij staat zondag in het doel."),
    ("de", "Der Verein holt H. „Der Kran“ Lang aus Wessel.|Er steht am Sonntag im Tor."),
    ("en", "The show moves to Z! Network in May.|It had stayed on Z!|The cast is the same."),
    ("nl", "De serie verhuist in mei naar Z! Nieuws.|De spelers blijven."),
    ("de", "Die Zahl der Boote stieg auf 43.|Fischer und Reeder streiten weiter.|Das Fest wird auf 1. Mai verlegt."),
    ("de", "Im Vorjahr waren es 12.|Hafenmeister Lang feiert seinen 60. Geburtstag."),
    ("fr", "MM. Morel et Roy habitent av. Foch depuis un an.|Me Blanc les défend.|L’audience a lieu le 3 févr. 2031."),
    ("fr", "« Pourquoi maintenant ? » demande Mme Roy.|« Parce qu’il le faut ! », répond le maire.|Rien ne bouge."),
    ("fr", "Le quai mesure 200 m.|Il date de 52 av. J.-C. et reste solide.|Et après ?|Personne ne le sait."),
    ("es", "La Dra. Inés Valcor y el Sr. Gil viven en la Avda. Colón.|Viajan a EE.UU.|El puerto los espera."),
    ("es", "—¿Vienes mañana? —preguntó D. Luis.|Nadie se lo dijo a él.|¡Qué pena!|CC. OO. protestó."),
    ("es", "La duda es ¿quién paga? y nadie responde.|El art. 5 no lo aclara."),
    ("it", "La Dott.ssa Bassi e l'Avv. Neri aprono il ponte.|Lo ha detto il Sig. Riva."),
    ("pt", "A Dra. Inês Vale e o Eng. Rui Sá abrem a ponte.|As obras duraram três anos."),
    ("hy", "Նոր կամուրջը կբացվի մայիսին։|Նավերը սպասում են։"),
    ("am", "አዲሱ ድልድይ በግንቦት ይከፈታል።|መርከቦች እየጠበቁ ነው።"),
    ("hi", "नया पुल मई में खुलेगा।|जहाज़ इंतज़ार कर रहे हैं।"),
    ("my", "တံတားသစ်ကို မေလတွင် ဖွင့်မည်။|သင်္ဘောများ စောင့်နေသည်။"),
    ("pl", "Most powstanie przy ul. Długiej.|Koszt to ok. 5 milionów."),
    ("es", "El Gobierno de EE. UU. aprobó un puente.|¿Quién lo pagará?"),
]


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(("language", "marked"), SPLITS)
def test_sentences_end_where_a_reader_ends_them(language, marked, format_):
    assert texts(read(written_as(format_, marked.replace("|", " ")), language, format_)) == marked.split("|")


def test_scripts_without_spaces_are_split_at_their_own_stops():
    expected = [
        "港口将于五月开放新船闸。",
        "“我们很高兴。”市长说。",
        "他说：“交通必须改善。”",
        "工程预计在五年之内完成。",
    ]
    assert texts(read("".join(expected), "zh")) == expected


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(
    ("language", "marked"),
    [
        (
            "en",
            "The lock has closed.|The ships wait.|Divers came from Fennow.|Work ends in 2031.|Fares rose 4%.|We pay.",
        ),
        (
            "en",
            'The lock has closed.|"We are sorry.|Ships must wait."|Crews were angry.|Will it last?|Experts doubt it.',
        ),
        ("en", "Shop.Com and Node.js moved to St.Ives with Mr.Hale and J.R.Lee, says example.org/News.Today now."),
        ("es", "La esclusa está cerrada.|—¿Hasta cuándo estará así?|—Nadie lo sabe todavía."),
        ("nl", "De sluis is dicht.|Schippers wachten buiten de haven.|“Het duurt lang”, zegt dhr.Smit."),
        ("de", "Die Schleuse ist zu.|Schiffer warten vor dem Hafen.|„Es dauert.“|Lang spielt in der 3.Liga."),
        ("fr", "L’écluse est fermée.|L’attente dure.|« Nous sommes désolés », dit M.Roy."),
        (
            "es",
            "La esclusa está cerrada.|¿Hasta cuándo?|Técnicos del puerto trabajan allí.|«Falta poco», dijo el Sr.Gil.",
        ),
    ],
)
def test_a_lost_space_between_sentences_is_forgiven(language, marked, format_):
    assert texts(read(written_as(format_, marked.replace("|", "")), language, format_)) == marked.split("|")


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("width", [9, 14, 20])
@pytest.mark.parametrize(
    "expected",
    [
        ["港口将于五月开放新船闸，工程历时4年，造价十二亿元。", "市长出席了仪式，并感谢了全体工人。"],
        ["港の新しい水門は五月に開き、工事には4年かかった。", "市長は式典で作業員に感謝を伝えた。"],
    ],
)
def test_a_wrap_in_chinese_or_japanese_is_neither_an_ending_nor_a_space(expected, width, line_end, format_):
    body = written_as(format_, line_end.join(textwrap.wrap("".join(expected), width)))
    document = read(body, None, format_)
    assert texts(document) == expected
    assert "".join("".join(pieces(body, document.passage(0))).split()) == expected[0]


def test_a_chinese_heading_stays_apart_and_an_authors_space_stays():
    sentence = "港口将于五月开放 新船闸，工程历时四年。"
    assert texts(read(f"新船闸\n{sentence}", "zh")) == ["新船闸", sentence]


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [28, 40, 55, 72])
@pytest.mark.parametrize("language", STORIES)
def test_hard_wrapped_text_gives_the_sentences_of_unwrapped_text(language, width, line_end, format_):
    wrapped = line_end.join(textwrap.wrap(" ".join(STORIES[language]), width))
    assert texts(read(written_as(format_, wrapped), language, format_)) == list(STORIES[language])


@pytest.mark.parametrize("language", STORIES)
def test_a_single_line_end_parts_a_heading_and_paragraphs(language):
    document = read("\n".join(("Kran 2031", *STORIES[language])), language)
    assert [(s.text, s.paragraph) for s in document.sentences[1:]] == list(zip(STORIES[language], (1, 2), strict=True))


def test_invisible_characters_are_not_shown():
    body = "\ufeffThe har\xadbour\u200b opens\xa0in\0May.\u200bShips  wait\toutside."
    assert texts(read(body)) == ["The harbour opens in May.", "Ships wait outside."]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_line_that_is_wrapped_at_a_hyphen_leaves_no_space(line_end):
    lines = ["The port will sell the 41-year-", "old ferry to pay off its short-", "and long-term debts this year."]
    assert texts(read(line_end.join(lines))) == [
        "The port will sell the 41-year-old ferry to pay off its short- and long-term debts this year."
    ]


@pytest.mark.parametrize("mark", ["* ", "** ", "† ", "\ufffd", "\ufffd "])
def test_a_footnotes_star_or_a_lost_space_lies_between_two_sentences(mark):
    assert texts(read(mark.join(STORIES["en"]), format_="text")) == list(STORIES["en"])


def test_a_star_after_an_abbreviation_stays_in_its_sentence():
    text = "Marl bought the crane from Fennow Inc.* for a euro."
    assert texts(read(text, format_="text")) == [text]
