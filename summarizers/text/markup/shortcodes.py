"""Finds shortcodes, such as `[gallery ids="1,2"]`, among the square brackets that authors write, such as `[sic]`."""

import re

from summarizers.text.markup.edits import Edit
from summarizers.text.markup.escaped import ABOUT_MARKUP
from summarizers.text.visible import Region

_SHORTCODE = re.compile(r"\[(?P<slash>/?)(?P<name>[A-Za-z][\w-]{0,40}+)(?P<attributes>[ =/:][^\[\]]{0,2000}+)?\]")
_ATTRIBUTE = re.compile(r"=\S|\s+[\w-]++ ?=[^ =]|\s*/$| https?://")
_KINDS = {
    "photo": ("caption", "figure", "gallery"),
    "embed": ("embed", "video", "audio", "youtube", "vimeo", "tweet", "playlist", "img", "iframe"),
    "promotion": ("button", "ad", "ads", "cta", "newsletter"),
    "aside": ("pullquote",),
    "code": ("code", "sourcecode", "html"),
    "footnote": ("footnote", "ref", "fn", "mfn"),
}
_KIND_OF_WORD = {word: kind for kind, words in _KINDS.items() for word in words}
_NEARBY = 100


def find_shortcodes(text: str) -> tuple[list[Edit], list[Region]]:
    """The edits that remove them, and the furniture that stands between a pair such as `[caption]` and `[/caption]`."""
    found = list(_SHORTCODE.finditer(text))
    closed = {code["name"].lower() for code in found if code["slash"]}
    edits, furniture = [], []
    opened: dict[str, re.Match[str]] = {}
    for code in found:
        name = code["name"].lower()
        if not (name in closed or _is_shortcode_by_itself(text, code)) or _is_talked_about(text, code):
            continue
        kind = _KIND_OF_WORD.get(name.rpartition("_")[2])
        if not code["slash"]:
            opened[name] = code
        elif kind and (opening := opened.pop(name, None)):
            if kind in ("footnote", "embed"):
                edits.append(Edit(opening.start(), code.end(), _joint(text, opening.start(), code.end())))
            else:
                furniture.append(Region(opening.start(), code.end(), kind))
        is_box = kind not in (None, "footnote", "embed") and name in closed
        edits.append(Edit(*code.span(), "\n\n" if is_box else _joint(text, *code.span())))
    return edits, furniture


def _is_shortcode_by_itself(text: str, code: re.Match[str]) -> bool:
    name, attributes = code["name"], code["attributes"]
    if attributes:
        return bool(_ATTRIBUTE.match(attributes)) or ("_" in name and name.islower())
    is_alone = text[code.start() - 1 : code.start()] in ("", "\n") and text[code.end() : code.end() + 1] in ("", "\n")
    return name.islower() and ("_" in name or is_alone or name == "gallery")


def _is_talked_about(text: str, code: re.Match[str]) -> bool:
    """Whether it stands like a word in a text about markup: "the [gallery] shortcode"."""
    start, end = code.span()
    is_in_a_sentence = text[max(start - 2, 0) : start].endswith(" ") and text[start - 2].isalpha()
    stands_alone = is_in_a_sentence and text[end : end + 1] in tuple(" .,")
    return stands_alone and bool(ABOUT_MARKUP.search(text, max(start - _NEARBY, 0), end + _NEARBY))


def _joint(text: str, start: int, end: int) -> str:
    """A page builder writes no white space between two blocks, so a paragraph break takes the shortcode's place."""
    before, after = text[start - 1 : start], text[end : end + 2]
    is_between_blocks = text.startswith("[/", start) and "_" in text[start:end] and after[:1] == "[" and after != "[/"
    return "\n\n" if is_between_blocks or (before in tuple(".!?”") and after[:1].isupper()) else ""
