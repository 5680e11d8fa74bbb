"""What a page's own style sheets hide, and which hidden elements hold the story all the same."""

import re
from collections.abc import Iterable, Sequence

from summarizers.text.markup import names
from summarizers.text.markup.elements import ARTICLE, HIDING_STYLE, MAIN, STORY, UNSEEN, Element, Text
from summarizers.text.markup.prose import SENTENCE_STOP

_HIDING_DECLARATION = re.compile(r"display: ?none|clip(?:-path)?: ?(?:rect|inset)")
_COMMENT = re.compile(r"(?<![^\s;{}/])/\*.*?(?:\*/|\Z)", re.DOTALL)
_CLASS_SELECTOR = re.compile(r"(?:span)?\.([\w-]+)")
_LONGEST_RULE = 500
_MOST_STYLE_CHARS = 500_000
_FEWEST_SENTENCES = 2
_SHORTEST_STORY = 60
_LANDMARKS = (MAIN, ARTICLE, STORY)


def hiding_classes(about_page: Iterable[Element]) -> set[str]:
    """The classes that a rule such as `.hint { display: none }` hides on every screen."""
    sheets = (
        node.text for style in about_page if style.tag == "style" for node in style.children if type(node) is Text
    )
    sheet = _COMMENT.sub("", "".join(sheets)[:_MOST_STYLE_CHARS])
    classes: set[str] = set()
    depth = counted = 0
    for declaration in _HIDING_DECLARATION.finditer(sheet):
        at = declaration.start()
        depth += sheet.count("{", counted, at) - sheet.count("}", counted, at)
        counted = at
        if depth == 1 and HIDING_STYLE.match(sheet, at, at + _LONGEST_RULE):  # Deeper rules depend on the screen.
            selectors = sheet[max(at - _LONGEST_RULE, 0) : at].rpartition("{")[0].rpartition("}")[2]
            matches = (_CLASS_SELECTOR.fullmatch(selector.strip()) for selector in selectors.split(",", 9))
            classes.update(match[1] for match in matches if match)
    return classes


def hidden_story(hidden: Sequence[Element], shown_prose: int, shows_headline: bool) -> set[Element]:
    """The hidden elements to show: those with the page's headline and story, or with the only prose that it has.

    Pages hide their story behind a dialog, or until a script has run. `shown_prose` counts characters.
    """
    if shown_prose >= _SHORTEST_STORY and shows_headline:
        return set()
    revealed = set()
    for element in hidden:
        if element.tag in ("del", "s", "strike", "dialog"):
            continue
        content = _Content()
        content.measure(element)
        if _is_named_as_furniture(element) and not (content.has_headline and content.has_landmark):
            continue
        has_the_only_prose = shown_prose < _SHORTEST_STORY and content.characters > 2 * shown_prose
        is_the_article = content.has_headline and (content.has_landmark or content.characters > shown_prose)
        if content.sentences >= _FEWEST_SENTENCES and (has_the_only_prose or is_the_article):
            revealed.add(element)
    return revealed


def _is_named_as_furniture(element: Element) -> bool:
    if element.attributes.get("role") in ("dialog", "alertdialog"):
        return True
    written = f"{element.attributes.get('class', '')[:300]} {element.attributes.get('id', '')[:100]}"
    return any(names.suggestion_of(name) in ("consent", "aside", "comments", names.POPUP) for name in written.split())


class _Content:
    def __init__(self) -> None:
        self.sentences = self.characters = 0
        self.has_headline = self.has_landmark = False

    def measure(self, element: Element) -> None:
        self.has_headline |= element.tag == "h1"
        self.has_landmark |= element.meaning in _LANDMARKS or element.tag in ("main", "article")
        for node in element.children:
            if isinstance(node, Text):
                if stops := len(SENTENCE_STOP.findall(node.text, 0, 2000)):
                    self.sentences += stops
                    self.characters += len(node.text)
            elif node.meaning != UNSEEN:
                self.measure(node)
