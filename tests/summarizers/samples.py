"""Invented articles and small helpers for the tests of methods, training and evaluation."""

import json
import random
from functools import cache

from summarizers import Article, Summarizer
from summarizers.devices.torch_device import TorchDevice
from summarizers.document import Document, Sentence
from summarizers.model import Model
from summarizers.scoring import Resources
from summarizers.text.languages.catalogue import bundled_languages
from summarizers.text.words import words_of_each

FERRY = [
    "The town of Marlow Quay will replace its two diesel ferries with electric boats next spring.",
    "The council approved the plan on Monday after a debate that lasted four hours.",
    "Each electric ferry will carry 120 passengers across the river in nine minutes.",
    "Local bakers held their yearly bread contest on the same day.",
    "The new boats will cost the town 14 million pounds, and the council expects lower fuel bills.",
    "Ferry crews will start training on the electric boats in January.",
    "A heron has been nesting on the roof of the old ticket office.",
    "Passengers have complained for years about smoke from the diesel ferries.",
    "The shipyard in Dunhollow has already begun to build the first boat.",
    "Ticket prices will stay the same for two years, the council said.",
    "Heavy rain is forecast for the weekend along the whole coast.",
]
DUTCH = (
    "De gemeente Veldermeer bouwt volgend jaar een nieuwe brug over het kanaal. De brug kost twaalf miljoen euro. "
    "Fietsers krijgen op de nieuwe brug een eigen pad. Het oude pontje verdwijnt na zestig jaar. "
    "Bewoners vroegen de gemeente al lang om een vaste verbinding."
)
GERMAN = (
    "Die Stadt Lindenfurt eröffnet im Mai eine neue Bibliothek am Markt. Der Bau hat acht Millionen Euro gekostet. "
    "Die Bibliothek bietet Platz für hunderttausend Bücher. Kinder bekommen einen eigenen Lesesaal."
)
FRENCH = (
    "La ville de Valcreux ouvrira une nouvelle piscine en juin. Le maire a remercié les habitants pour leur patience. "
    "La piscine de la ville aura un toit en bois. Les travaux ont duré trois ans."
)
ARTICLES = [
    Article("ferry", " ".join(FERRY), language="en"),
    Article("dutch", DUTCH, language="nl"),
    Article("short", " ".join(FERRY[4:6]), language="en"),
    Article("german", GERMAN, language="de"),
    Article("french", FRENCH, language="fr"),
    Article("reversed", " ".join(FERRY[:2:-1]), language="en"),
]


@cache
def resources():
    model = Model()
    return Resources(model, TorchDevice("cpu", model))


def summarizer(method, **settings):
    """Shares one device, so that each network is built once for all tests."""
    return Summarizer(method, device=resources().device, **settings)


def document(sentences, language="en", excluded=()):
    """A document of exactly these sentences, whatever the rules for real articles would make of them."""
    made = [Sentence(text, 0, 0, i, "test" if i in excluded else None) for i, text in enumerate(sentences)]
    return Document(language, bundled_languages().rules_for(language), made, words_of_each(sentences), [], None)


def small_transformer(folder, texts=FERRY, seed=0):
    """Saves an untrained encoder that knows the words of some texts, so that no test needs a download."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set().union(*words_of_each(texts)))]
    (folder / "vocab.txt").write_text("\n".join(words), "utf-8")
    BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    torch.manual_seed(seed)
    config = BertConfig(
        vocab_size=len(words), hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16
    )
    BertModel(config).save_pretrained(folder)
    return folder


def stories(count, seed=0):
    """Records whose summary is like the one sentence about a prize, which stands anywhere but first."""
    chance = random.Random(seed)
    people = ["farmer", "teacher", "doctor", "driver", "singer", "lawyer"]
    places = ["market", "station", "harbour", "school", "museum", "garden", "bridge"]
    deeds = ["walked to", "looked at", "painted", "cleaned", "talked about", "waited near", "drove past"]
    records = []
    for number in range(count):
        sentences = [
            f"The {person} {deed} the {place} {when}."
            for person, deed, place, when in zip(
                chance.sample(people, 4),
                chance.sample(deeds, 4),
                chance.sample(places, 4),
                chance.sample(["on Monday", "before dawn", "last winter", "after lunch", "in heavy rain"], 4),
                strict=True,
            )
        ]
        sentences.insert(chance.randint(1, 4), "Judges awarded a national science prize worth millions.")
        summary = "National science prize worth millions awarded by judges"
        records.append({"id": number, "language": "en", "body": " ".join(sentences), "summary": summary})
    return records


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path
