"""What a publisher says to its readers, in every tuned language and format, and the news that resembles it."""

import pytest

from tests.summarizers.text.reading import FORMATS, TUNED_STORIES, each, pickable, read, written_as

PITCHES = {
    "en": [
        "Chat with us on WhatsApp. Get the news of the harbour as it happens.",
        "Get the latest harbour headlines delivered to your inbox every morning.",
        "Never miss a story from the quay.",
        "What do you think of the plan? Let us know in the comments.",
        "Click here to see the plans.",
        "This story is only for subscribers.",
        "You have reached your limit of free articles this month.",
        "The Post is funded by readers like you.",
        "Join our Telegram channel for the news from the quay.",
        "Your browser does not support the video element.",
        "This slideshow requires JavaScript.",
    ],
    "nl": [
        "Chat met ons via WhatsApp. Ontvang het nieuws uit de haven als eerste.",
        "Wil je niets missen? Volg ons op Instagram.",
        "Stuur ons een bericht als je meer weet.",
        "Dit artikel is alleen voor abonnees.",
        "Je browser ondersteunt deze video niet.",
    ],
    "de": [
        "Chatten Sie mit uns auf WhatsApp. Erhalten Sie alle Nachrichten aus dem Hafen sofort.",
        "Hier geht es direkt zum Angebot.",
        "Was denkst du? Schreib uns in den Kommentaren.",
        "Ihr Browser unterstützt dieses Video nicht.",
    ],
    "fr": [
        "Discutez avec nous sur WhatsApp. Recevez l’actualité du port en direct.",
        "Envie de tout savoir ? Inscrivez-vous à notre newsletter.",
        "Il vous reste 64 % de cet article à lire. La suite est réservée aux abonnés.",
        "À lire aussi : Pourquoi le port a besoin d’une grue.",
        ">> LIRE AUSSI - Le port attend sa grue depuis dix ans.",
        "Nous utilisons des cookies pour mesurer l’audience.",
        "Ce direct est désormais terminé.",
        "Question : Pourquoi changer la grue.",
    ],
    "es": [
        "Chatea con nosotros por WhatsApp. Recibe las noticias del puerto al instante.",
        "¿Quieres estar al día? Suscríbete a nuestro boletín.",
        "Este contenido es exclusivo para suscriptores.",
        "Te puede interesar: Por qué el puerto necesita una grúa.",
        "Lea también: El puerto espera su grúa desde hace diez años.",
        "Utilizamos cookies propias y de terceros para medir la audiencia.",
        "Hasta aquí el directo de hoy.",
        "P.- Dicen que la grúa es cara.",
    ],
}
DISCLAIMERS = {
    "en": [
        "This article is for informational purposes only.",
        "Nothing on this page constitutes financial advice.",
        "This story appears in the March issue of the Fennow Post.",
        "This content was paid for by the port authority.",
        "Because of an editing error, an earlier version of this article misstated the cost.",
        "Products are chosen independently by our editors.",
        "If you buy through our links, we may be paid a fee.",
        "The views expressed are the author's own.",
        "Copyright @ 2031 The Fennow Post.",
    ],
    "nl": [
        "Dit artikel is geen financieel advies.",
        "Dit verhaal is mede mogelijk gemaakt door het havenfonds.",
        "Dit artikel bevat affiliate links.",
    ],
    "de": [
        "Dieser Text wurde mit Hilfe einer Maschine erstellt.",
        "Die Informationen stellen keine Anlageberatung dar.",
        "Bei einem Kauf erhalten wir eine kleine Provision.",
    ],
    "fr": [
        "Cet article contient des liens affiliés.",
        "Les opinions exprimées n’engagent que leur auteur.",
        "Cet article a été mis à jour mardi avec la réaction du port.",
        "Tous droits de reproduction et de diffusion réservés.",
    ],
    "es": [
        "Este artículo contiene enlaces de afiliados.",
        "Las opiniones expresadas en este texto son del autor.",
        "Esta noticia ha sido actualizada con la respuesta del puerto.",
        "Queda prohibida la reproducción total o parcial.",
    ],
}
BYLINES = {
    "en": [
        "By Ann Lee on Monday, March 3rd, 2031 at 10:15 a.m.",
        "By Ann Lee and Bo Chan | Updated 3 March 2031, 4:05 p.m.",
        "Ann Lee, Staff Writer, Mar. 3, 2031 9:10 a.m.",
        "Posted by Ann Lee on 03/03/2031.",
        "Lee reported from Paris.",
        "Ann Lee reported from Fennow Quay, Orland, and Bo Chan from Marl.",
        "Ann Lee may be reached at lee@example.com.",
    ],
    "nl": ["Door Jan de Vries op maandag 3 maart 2031 om 10.15 uur.", "Jan de Vries berichtte vanuit Parijs."],
    "de": ["Von Anna Weber am 3. März 2031 um 10:15 Uhr.", "Anna Weber berichtete aus Paris."],
    "fr": [
        "Par Anne Morel, le lundi 3 mars 2031 à 10h15.",
        "Publié le 3 mars 2031 à 10 h 15, mis à jour à 11 h 02.",
        "Propos recueillis par Anne Morel.",
        "Anne Morel est journaliste au Courrier de Valcreux.",
    ],
    "es": [
        "Por Inés Valcor, 3 de marzo de 2031 a las 10:15 a. m.",
        "Actualizado el 3 de marzo de 2031 a las 10:15 h.",
        "Valcor informó desde París.",
        "Con información de EFE y AFP.",
    ],
}
PHOTO_TEXTS = {
    "en": [
        "The old crane stands idle at dawn. (Ann Lee/Fennow Post)",
        "The old crane stands idle at dawn. REUTERS/Ann Lee",
        "The old crane stands idle at dawn. Ann Lee/Getty Images",
        "FILE - The old crane stands idle at dawn.",
        "This photo released by the port shows the old crane at dawn.",
        "In this March 3, 2031, photo, the old crane stands idle.",
        "A general view of the harbour at dawn.",
    ],
    "nl": ["De oude kraan staat stil in de haven. ANP / Els van Dam"],
    "de": ["Der alte Kran steht still im Hafen. Anna Weber / Keystone"],
    "fr": [
        "La vieille grue est à l’arrêt. Photo : Anne Morel",
        "La vieille grue est à l’arrêt (photo d’illustration).",
        "Anne Morel (à gauche) pose sous la vieille grue.",
    ],
    "es": [
        "La vieja grúa está parada. EFE/Inés Valcor",
        "La vieja grúa del puerto, en una imagen de archivo.",
        "Inés Valcor (i) posa bajo la vieja grúa.",
    ],
}
NEWS = {
    "en": [
        "The game will stream straight to your browser from May.",
        "Your subscription will cost two pounds more from May.",
        "You can bake these cookies in ten minutes.",
        "Thieves take over the phone when you click on the fake parcel notice.",
        "Lee reported from Paris that the talks had failed.",
        "By Monday, March 3, 2031, the crane had gone.",
        "The post office in Fennow Quay will close in May.",
        "An aerial view of the harbour showed smoke over the quay.",
        "A robot will check the hulls of ships from May.",
        "The port ignored legal advice, a judge said.",
    ],
    "nl": ["Door Pasen viel de veerdienst op 3 april uit.", "De haven zet geen robot in voor het werk."],
    "de": ["Am 3. März 2031 um 10:15 Uhr fiel der Kran um.", "Der Zugriff auf die Akten wurde dem Rat verweigert."],
    "fr": [
        "Par ailleurs, le port a perdu douze navires depuis mai.",
        "Le club a perdu la moitié de ses abonnés en un an.",
        "« Abonnez-vous à notre newsletter », a lancé le maire.",
        "Le maire sortant (droite) a promis une nouvelle grue.",
        "Le rendez-vous avec le navigateur est fixé à lundi.",
    ],
    "es": [
        "Por la tarde, el puerto cerró por el temporal.",
        "El club perdió la mitad de sus suscriptores en un año.",
        "«Suscríbete a nuestro boletín», dijo la alcaldesa.",
        "Sigue la huelga de los estibadores en nuestro país.",
        "El puerto fue multado por instalar cookies sin permiso.",
    ],
}
FOOTERS = {
    "en": "The post Is the crane too old? Yes, says the port appeared first on Fennow Post.",
    "nl": "Het bericht Haven krijgt nieuwe kraan verscheen eerst op De Bode.",
    "de": "Der Beitrag Hafen bekommt 3. Kran erschien zuerst auf Süderöhrer Bote.",
    "fr": "L’article Le port change de grue est apparu en premier sur Le Courrier.",
    "es": "La entrada El puerto cambia de grúa se publicó primero en El Faro.",
}
WALLS = {
    "en": [
        "One moment|To continue, please confirm that you are not a robot.|This will take a few seconds.",
        "Sorry, you have been blocked.|The action just performed triggered the security solution.",
        "Checking your browser before accessing the site.|This process is automatic.",
        "Before you continue|We use cookies and data to run our services.|You can change your choices at any time.",
        "You have reached your limit of free articles.|Subscribe now to keep reading.|Already a subscriber? Log in.",
    ],
    "nl": [
        "Even geduld|Bevestig dat je geen robot bent.|Dit duurt enkele seconden.",
        "Jouw privacy|Wij gebruiken cookies op deze site.|Je kunt je toestemming altijd intrekken.",
        "Please verify that you are human.",
    ],
    "de": [
        "Einen Moment|Bitte bestätigen Sie, dass Sie kein Roboter sind.|Das dauert nur wenige Sekunden.",
        "Willkommen|Wir verwenden Cookies auf dieser Seite.|Sie können Ihre Zustimmung jederzeit ändern.",
    ],
    "fr": [
        "Un instant|Veuillez confirmer que vous n’êtes pas un robot.|Cela prend quelques secondes.",
        "Bienvenue|Nous utilisons des cookies sur ce site.|Vous pouvez retirer votre consentement à tout moment.",
    ],
    "es": [
        "Un momento|Confirma que no eres un robot.|Esto puede tardar unos segundos.",
        "Bienvenido|Utilizamos cookies en este sitio.|Puedes retirar tu consentimiento en cualquier momento.",
    ],
}


@pytest.mark.parametrize("format_", FORMATS)
@each(PITCHES, DISCLAIMERS, BYLINES, PHOTO_TEXTS)
def test_a_notice_above_the_story_is_never_pickable(language, text, format_):
    story = TUNED_STORIES[language]
    assert pickable(read(written_as(format_, text, *story), language, format_)) == list(story)


@each(NEWS)
def test_news_that_resembles_a_notice_stays(language, text):
    story = TUNED_STORIES[language]
    assert pickable(read(written_as("text", text, *story), language)) == [text, *story]


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("footer", FOOTERS.values())
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_feeds_footer_goes_whatever_its_language(language, footer, format_):
    story = TUNED_STORIES[language]
    assert pickable(read(written_as(format_, *story, footer), language, format_)) == list(story)


def test_a_footer_is_parted_from_the_excerpt_that_runs_into_it():
    document = read(f"The post office will close in May. Stamps go on sale at the {FOOTERS['en']}")
    assert [(sentence.text, sentence.excluded) for sentence in document.sentences] == [
        ("The post office will close in May.", None),
        ("Stamps go on sale at the", "fragment"),
        (FOOTERS["en"], "credit"),
    ]


def test_an_authors_sign_off_does_not_take_the_last_paragraph_along():
    story = TUNED_STORIES["en"]
    assert pickable(read(f"{' '.join(story)} (Ann Lee/Fennow Post)")) == list(story)


@pytest.mark.parametrize("format_", FORMATS)
@each(WALLS)
def test_a_wall_has_nothing_pickable(language, text, format_):
    assert pickable(read(written_as(format_, *text.split("|")), language, format_)) == []


def test_a_short_story_survives_the_notices_around_it():
    first, second = TUNED_STORIES["en"]
    notices = ["We use cookies on this site.", "Sign up for our newsletter.", "Follow us on Instagram."]
    assert pickable(read(written_as("text", *notices, first))) == [first]
    assert pickable(read(written_as("text", first, second, "Please confirm that you are not a robot."))) == [
        first,
        second,
    ]


def test_a_story_about_robot_checks_is_no_wall():
    news = "Machines now solve such puzzles faster than people, researchers said on Monday."
    assert pickable(read(written_as("text", "Please prove that you are not a robot.", news))) == [news]
