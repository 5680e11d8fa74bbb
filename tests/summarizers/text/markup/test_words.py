"""Markup inside a sentence that must not change its words."""

import pytest

from tests.summarizers.text.reading import STORIES, pickable, pieces, read, texts

FIRST, SECOND = STORIES["en"]


@pytest.mark.parametrize("format_", ["html", "markdown"])
@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("10<sup>6</sup> germs", "10^6 germs"),
        ("3×10<sup>−4</sup> grams", "3×10^−4 grams"),
        ("2<sup>32</sup> addresses", "2^32 addresses"),
        ("10<span style='vertical-align: super'>9</span> stars", "10^9 stars"),
        ("40 m<sup>2</sup> of glass", "40 m2 of glass"),
        ("9 km<sup>3</sup> of ice", "9 km3 of ice"),
        ("CO<sub>2</sub> in the air", "CO2 in the air"),
        ("the 1<sup>st</sup> ship", "the 1st ship"),
        ("M<sup>me</sup> Vole", "Mme Vole"),
        ("some <sup>14</sup>C in bones", "some 14C in bones"),
        ("1<sup>1</sup>/<sub>2</sub> miles", "1 1/2 miles"),
        ("$9<sup>99</sup> in change", "$9.99 in change"),
        ("Orrow<sup>®</sup> cranes", "Orrow® cranes"),
        ("Orrow<sup>TM</sup> cranes", "Orrow cranes"),
        ("a map of 1998<sup>2</sup> today", "a map of 1998 today"),
        ("450<sup>3</sup> ships", "450 ships"),
        ("10<sup><a href='#fn6'>6</a></sup> ships", "10 ships"),
        ("the ships<sup>1, 2</sup> today", "the ships today"),
        ("the ships,<sup>[a]</sup> too", "the ships, too"),
        ("the ships<sup>†</sup> today", "the ships today"),
        ("a map of 1998<a href='#_ftn2'>[2]</a> today", "a map of 1998 today"),
        ("a map of 1998<a href='#n2'><sup>2</sup></a> today", "a map of 1998 today"),
        ("a map of 1998<a role='doc-noteref' href='/n'>2</a> today", "a map of 1998 today"),
        ("a map<span class='footnote'>It was drawn by hand.</span> today", "a map today"),
        ("table <a href='#t2'>2</a> today", "table 2 today"),
        ("a quay<span role='tooltip'>A wall for ships.</span> today", "a quay today"),
        ("a <span class='tooltip'>quay<span class='tooltiptext'>a wall</span></span> today", "a quay today"),
        ("a <span class='tooltip' title='A wall'>quay</span> today", "a quay today"),
        ("a <a href='/q' class='has-tooltip'>quay</a> today", "a quay today"),
        ("a quay<span class='popover'>A wall for ships.</span> today", "a quay today"),
        ("a <span class='x'><a href='/q'>quay</a><span class='y'>A wall for ships</span></span> today", "a quay today"),
        ("a <span>quay<div class='popup'>A wall for ships.</div></span> today", "a quay today"),
        ("a <span>quay <b>Full Of Old Ships</b></span> today", "a quay Full Of Old Ships today"),
        ("a <a href='/m'>map<span class='u-visuallyHidden'> external</span></a> today", "a map today"),
        ("a <a href='/m'>map<span style='position:absolute;left:-9999px'> PDF</span></a> today", "a map today"),
        ("a <a href='/m'>map<span style='clip-path: inset(50%)'> PDF</span></a> today", "a map today"),
        ("a <a href='/m'>map<span class='x'> (opens in a new tab)</span></a> today", "a map today"),
        ("a <a href='/m'>map<span> (nouvelle fenêtre)</span></a> today", "a map today"),
        ("an <a href='/m'>Orrow <span>(ORW)</span></a> ship", "an Orrow (ORW) ship"),
        ("a map<i class='icons' aria-hidden=true>launch</i><b class='sr-only'>link</b> today", "a map today"),
        ("<span aria-hidden=true>5 km</span><span class='sr-only'>five kilometres</span> of rope", "5 km of rope"),
        ("a <button>quay</button><span hidden>A wall for ships</span> today", "a quay today"),
        ("a <button>quay</button><span class='glossary__definition'>A wall.</span> today", "a quay today"),
        ("a <span class='ad-slot'><span>Advertisement</span></span> quay", "a quay"),
        ("a <span class='share-price'>£4</span> share", "a £4 share"),
        ("a <span style='text-decoration: line-through'>tug</span> ferry", "a ferry"),
        ("ice in <span class='hidden sm:inline'>March</span><span class='sm:hidden'>Mar.</span>", "ice in March"),
        ("a <button class='term'>quay</button> today", "a quay today"),
        ("<ruby>港<rt>minato</rt></ruby> on a sign", "港 on a sign"),
    ],
)
def test_a_sentence_keeps_its_words(written, shown, format_):
    body = f"They found {written} at the port."
    document = read(f"<p>{body}</p>" if format_ == "html" else body, format_=format_)
    assert pickable(document) == [f"They found {shown} at the port."]


def test_a_footnote_mark_does_not_hide_the_end_of_its_sentence():
    assert texts(read(f"<p>{FIRST}<sup>1</sup> {SECOND}<sup>2</sup></p>")) == [FIRST, SECOND]


@pytest.mark.parametrize("format_", ["text", "markdown"])
def test_a_markdown_footnote_mark_is_not_text_even_without_its_note(format_):
    assert texts(read(f"{FIRST[:-1]}[^1]. {SECOND}", format_=format_)) == [FIRST, SECOND]


def test_spans_leave_out_a_footnote_mark_and_the_added_caret():
    body = "<p>In 1998<sup>2</sup> they counted 10<sup>6</sup> germs.</p>"
    assert pieces(body, read(body).passage(0)) == ["In 1998", " they counted 10", "6", " germs."]


@pytest.mark.parametrize(
    ("rule", "shown"),
    [
        (".a,.zq{position:absolute;clip:rect(0 0 0 0)}", "a map"),
        ("p{margin:0} .zq { display: none; }", "a map"),
        ("/* Hints { for readers */ .zq{display:none}", "a map"),
        ("/* .zq{display:none} */", "a map of it"),
        ("p{background:url(img/*.png)} .zq{display:none}", "a map"),
        ("@media print{p{margin:0}.zq{display:none}}", "a map of it"),
        (".menu .zq{display:none}", "a map of it"),
    ],
)
def test_the_pages_own_style_sheet_hides_a_hint_only_if_it_always_does(rule, shown):
    body = f"<style>{rule}</style><p>They found a map<span class='zq'> of it</span> at the port.</p>"
    assert texts(read(body)) == [f"They found {shown} at the port."]


@pytest.mark.parametrize(
    "opening",
    [
        "<p><span class='dropcap'>F</span>ennow",
        "<p><span aria-hidden=true>F</span>ennow",
        "<p><span aria-hidden=true>F</span><span class='sr-only'>F</span>ennow",
        "<p><span class='sr-only'>F</span><span aria-hidden=true>F</span>ennow",
        "<p><span aria-hidden=true>F</span><span class='x'>F</span>ennow",
        "<p><span aria-hidden=true><b>F</b>ennow</span><span class='sr-only'>Fennow</span>",
        "<p><span aria-hidden=true>F</span><span aria-hidden=true>ennow</span><span class='sr-only'>Fennow</span>",
        "<p><svg><path/></svg><span class='sr-only'>F</span>ennow",
        "<p><img src='f.png' alt='F'>ennow",
        "<div>F</div><p>ennow",
        "<h1>A crane</h1>\n<div class='initial'>\n  <span>F</span>\n</div>\n<p>\n  ennow",
        "<div aria-hidden=true>F</div><p>ennow",
        "<p><span style='display:block;float:left'>F</span>ennow",
        "<p>[dropcap]F[/dropcap]ennow",
    ],
)
def test_a_drop_cap_is_read_once(opening):
    assert pickable(read(f"{opening}{FIRST.removeprefix('Fennow')}</p><p>{SECOND}</p>")) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<div>A</div><p> crane is coming to the quay.</p>", "A crane is coming to the quay."),
        ("<div>IJ</div><p>muiden krijgt een nieuwe kraan.</p>", "IJmuiden krijgt een nieuwe kraan."),
        ("<div>É</div><p>tel aura une nouvelle grue.</p>", "Étel aura une nouvelle grue."),
        ("<h2>B</h2><p>Boats are coming to the quay.</p>", "Boats are coming to the quay."),
    ],
)
def test_a_letter_on_its_own_joins_only_a_word_that_lacks_it(body, expected):
    assert pickable(read(body, None)) == [expected]
