"""Markup that a feed has left in the text, and text that only looks like it."""

import html

import pytest

from tests.summarizers.text.reading import FORMATS, STORIES, pickable, pieces, read, texts, written_as

FIRST, SECOND = STORIES["en"]
OTHER = "Cats have taken over the old town hall."
TEXT = f'<p class="lead">{FIRST.replace("crane", "<a href=/c?a=1&amp;b=2>crane</a>")}</p>\n<p>{SECOND}</p>'


@pytest.mark.parametrize("format_", [None, *FORMATS])
@pytest.mark.parametrize(
    "body",
    [
        html.escape(TEXT),
        html.escape(TEXT, quote=False),
        html.escape(html.escape(TEXT)),
        TEXT.replace("<", "&lt;"),
        TEXT.replace("<", "&#60;").replace(">", "&#x3E;"),
        html.escape(f"{FIRST}<br /><br />{SECOND}"),
        html.escape(f"<!-- block --><figure><img src='a'><figcaption>{OTHER}</figcaption></figure>{TEXT}"),
        html.escape(f"{TEXT}<script>show('{OTHER}')</script>"),
        html.escape(f"<strong>{FIRST[:11]}</strong>{FIRST[11:]}\n\n{SECOND}"),
    ],
)
def test_escaped_html_is_read_as_html(body, format_):
    assert pickable(read(body, format_=format_)) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "body", [f"<div>{html.escape(TEXT)}</div>", f"<p>{FIRST.replace('old', '&lt;em&gt;old&lt;/em&gt;')}<p>{SECOND}"]
)
def test_escaped_html_may_stand_inside_real_html(body):
    assert pickable(read(body)) == [FIRST, SECOND]


def test_spans_of_escaped_html_hold_no_markup():
    body = "&lt;p&gt;🚢 Caf&amp;eacute; &lt;b&gt;Orrow&lt;/b&gt; opens &amp;amp; closes in May.&lt;/p&gt;"
    passage = read(body).passage(0)
    assert passage.text == "🚢 Café Orrow opens & closes in May."
    assert pieces(body, passage) == ["🚢 Caf&amp;eacute; ", "Orrow", " opens ", " closes in May."]


@pytest.mark.parametrize(
    "sentence",
    [
        "The <p> at the top starts a paragraph, and </p> ends it.",
        "Browsers now ignore <br>, <hr> and <font> in mail.",
        "In HTML one writes <b>word</b> to make a word bold.",
        "<div> is the box that most pages use.",
        "Der Browser zeigt bei <img> ein Bild.",
        "Prices rose <4% in the year, and a<b held.",
    ],
)
def test_markup_that_is_shown_on_purpose_stays_text(sentence):
    assert texts(read(written_as("html", sentence, SECOND))) == [sentence, SECOND]
    assert texts(read(html.escape(written_as("html", sentence, SECOND)))) == [sentence, SECOND]


def test_an_entity_that_is_shown_on_purpose_stays_text():
    assert texts(read("<p>HTML writes the sign as &amp;amp; here.</p>")) == ["HTML writes the sign as &amp; here."]


@pytest.mark.parametrize("code", ["<p>Hi</p>", "&amp;", "[gallery ids=1]", "{{ name }}", "{% if a %}"])
def test_code_stays_as_it_is(code):
    expected = [f"The fault was in {code} all along."]
    assert pickable(read(f"<p>The fault was in <code>{html.escape(code)}</code> all along.</p>")) == expected
    assert pickable(read(f"The fault was in `{code}` all along.", format_="markdown")) == expected


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Orrow (ORW.N), opens new tab", "Orrow"),
        ("*Orrow Belle*", "Orrow Belle"),
        ("\\$4.5 million", "$4.5 million"),
        ("3 * 8 * 2 metre", "3 * 8 * 2 metre"),
        ("Orrow&#8217;s", "Orrow’s"),
        ("Orrow&#x2019;s", "Orrow’s"),
        ("Orrow&#146;s", "Orrow’s"),
        ("Caf&eacute;&nbsp;Orrow", "Café Orrow"),
        ("&quot;Orrow&quot;", '"Orrow"'),
        ("Orrow &amp;amp; Sons", "Orrow & Sons"),
        ("Or&shy;row", "Orrow"),
        ("Orrow&#8217s &amp its", "Orrow’s & its"),
        ("R&D; AT&T", "R&D; AT&T"),
        ("[b]Orrow[/b]", "Orrow"),
        ("[URL=/orrow]Orrow[/URL]", "Orrow"),
        ('[su_tooltip text="a town"]Orrow[/su_tooltip]', "Orrow"),
        ("Orrow[footnote]It lies north.[/footnote]", "Orrow"),
        ("Orrow [sic]", "Orrow [sic]"),
        ("[the town of] Orrow", "[the town of] Orrow"),
        ("Orrow [n = 40] [ORW]", "Orrow [n = 40] [ORW]"),
        ("Orrow […] and its", "Orrow […] and its"),
        ("{% if a %}Orrow{% endif %}", "Orrow"),
        ("{{< mark >}}Orrow{{< /mark >}}", "Orrow"),
        ("Orrow {and its}", "Orrow {and its}"),
    ],
)
def test_a_sentence_shows_no_leftovers(written, shown, format_):
    body = written_as(format_, f"The new {written} crane lifts more.")
    assert pickable(read(body, format_=format_)) == [f"The new {shown} crane lifts more."]


def test_the_span_of_a_bare_entity_holds_all_of_it():
    body = "🚢 Orrow&#8217;s [b]crane[/b] is new&#46; It lifts more."
    assert pieces(body, read(body).passage(0)) == ["🚢 Orrow&#8217;s ", "crane", " is new&#46;"]


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(
    "written",
    [
        f'[vc_row][vc_column width="2/3"][vc_column_text]{FIRST}[/vc_column_text][vc_column_text]{SECOND}[/vc_row]',
        f"[et_pb_text]A new crane[/et_pb_text][et_pb_text]{FIRST} {SECOND}[/et_pb_text]",
        f'[caption id="a1" width="300"]{OTHER}[/caption]{FIRST} {SECOND}',
        f"{FIRST} [embed]https://example.org/v/1[/embed] {SECOND}",
        f'{FIRST}[gallery ids="1,2"]{SECOND}',
        f"[contact-form-7 id=”4″ title=”Write”] {FIRST} [ad_slot] {SECOND} [toc /]",
        f'{{{{< figure src="a.jpg" caption="{OTHER}" >}}}} {FIRST} {{% include ad.html %}} {SECOND}',
        f"{{{{ advert }}}}{FIRST} {{# a note #}}{SECOND} {{{{footer}}}}",
        f"{FIRST} The port thanked {{{{ author.name }}}} for the plan. {SECOND}",
        f"{FIRST} Fees rise by {{{{< param rise >}}}} in May. {SECOND}",
        f"{FIRST} {SECOND} [+2417 chars]",
        f"{FIRST} {SECOND} Er hebt vier… [+2417 Zeichen]",
        f"{FIRST} {SECOND}]]>",
        f"{{% comment %}}{OTHER}{{% endcomment %}}{FIRST} {SECOND}",
        f"{FIRST} {SECOND} The new one lifts for… [+2417 chars]",
        f"{FIRST} {SECOND} The new one lifts... [1200 chars]",
        f"{FIRST} {SECOND} The new one lifts [&#8230;]",
    ],
)
def test_leftovers_between_sentences_are_not_pickable(written, format_):
    assert pickable(read(written_as(format_, written), format_=format_)) == [FIRST, SECOND]


def test_an_excerpt_that_is_one_cut_sentence_keeps_it_and_is_flagged():
    document = read("Fennow Quay will replace its old harbour cra… [+2417 chars]")
    assert (pickable(document), document.flags) == (
        ["Fennow Quay will replace its old harbour cra…"],
        ("no_full_sentence",),
    )


@pytest.mark.parametrize("address", ['{{< ref "crane.md" >}}', "{% post_url 2031-05-03-crane %}", "{{ site.url }}/é"])
def test_a_template_tag_may_stand_for_a_links_address(address):
    body = f"The [new crane]({address}) lifts more."
    passage = read(body).passage(0)
    assert (passage.text, pieces(body, passage)) == ("The new crane lifts more.", ["The ", "new crane", " lifts more."])


@pytest.mark.parametrize(
    "title",
    [
        "Caf&eacute; gets a crane",
        "Caf&amp;#233; gets a crane",
        "<![CDATA[Café gets a crane]]>",
        "<em>Café</em> gets a<br>crane",
        "&lt;b&gt;Café&lt;/b&gt; gets a crane",
        "**Café** gets a [b]crane[/b]",
    ],
)
def test_a_title_loses_its_markup_too(title):
    assert list(read(FIRST, title=title).title_words) == ["café", "gets", "a", "crane"]


@pytest.mark.parametrize(
    ("before", "card", "after"),
    [
        ("Mayor Ann Lee", "Ann Mary LeeLock to close in May. Why? Ferry fares rise MORE", " has ordered a crane."),
        ("The board has backed Lee", " Ann Lee‘We must build,’ mayor says MORE", "’s plan for a crane."),
        ("Mayor Ina DeMarl", "Ina (Nina) DeMarlLock to close MORE", " has ordered a crane."),
        ("Mayor Ina Orle Marl", "Ina Orle-Marl5 ferries to close MORE", " has ordered a crane."),
    ],
)
def test_the_card_that_hovers_over_a_name_is_left_out(before, card, after):
    body = before + card + after
    passage = read(body).passage(0)
    assert (passage.text, pieces(body, passage)) == (before + after, [before, after])


@pytest.mark.parametrize(
    "body",
    [
        "Ann Lee and Peter Lee, her brother, want MORE cranes for the harbour.",
        "THE SKIPPERS LEFT THEIR BOATS AND WANT MORE CRANES FOR THE HARBOUR.",
    ],
)
def test_a_name_that_recurs_before_a_shout_is_no_card(body):
    assert pickable(read(body)) == [body]
