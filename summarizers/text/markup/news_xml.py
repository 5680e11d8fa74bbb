"""Reads the XML of news agencies and feeds (NITF, NewsML, RSS and Atom) as the HTML that it stands for."""

import re

from summarizers.errors import InvalidArticleError
from summarizers.text.markup.elements import BLOCKS, HEADING, UNSEEN, VOID, Element, Meaning, Text, tags
from summarizers.text.markup.tree import TreeBuilder

_ROOT = re.compile(
    r"[\ufeff\s]*+(?:<[?!][^<>]*+>\s*+){0,9}"
    r"<(?:nitf|newsml|newsitem|newsmessage|rss|channel|item|feed|entry|description|body\.\w+|content:encoded)[\s>]",
    re.IGNORECASE,
)
_DECLARED_ROOT = re.compile(r"[\ufeff\s]*+<\?xml[^<>]*+>\s*+(?:<[?!][^<>]*+>\s*+){0,9}<(?!html)[a-z]", re.IGNORECASE)
_MEANINGS = {
    UNSEEN: "head header docdata itemmeta contentmeta rightsinfo catalogref newsenvelope identification "
    "newsmanagement administrativemetadata descriptivemetadata rightsmetadata metadata meta link guid id category "
    "keywords comments commentrss generator language ttl image enclosure",
    HEADING: "hedline headline hl1 hl2 subheadline subtitle slugline newslines",
    Meaning("byline"): "byline bytag byttl author creator contributor",
    Meaning("timestamp"): "dateline story.date pubdate lastbuilddate date published updated",
    Meaning("photo"): "media media-caption media-producer media:content media:group media:description media:title",
    Meaning("credit"): "body.end tagline distributor rights copyright copyrightline creditline credit source",
    Meaning("housekeeping"): "note ednote",
    Meaning("footnote"): "fn",
}
_MEANING_OF_TAG = {tag: meaning for meaning, listing in _MEANINGS.items() for tag in listing.split()}
_EXCERPTS = tags("description summary")
_FULL_TEXT = re.compile(r"<content(?::encoded)?(?:\s[^<>]*+)?(?<!/)>")
_MARKUP = re.compile(r"<!\[CDATA\[|]]>|<[^<>]*+>")
_FEED = re.compile(r"<(?:rss|feed|channel)[\s>]")
_ITEM = re.compile(r"</(?:item|entry)>")
_INLINE = tags("a abbr b br cite code em font i img mark q s small span strong sub sup time u")


def is_news_xml(body: str) -> bool:
    return bool(_ROOT.match(body) or _DECLARED_ROOT.match(body))


class NewsXml:
    def __init__(self, body: str) -> None:
        """Raises InvalidArticleError for a whole feed, whose items would be read as one story."""
        if _FEED.search(body) and (items := len(_ITEM.findall(body))) > 1:
            raise InvalidArticleError(f"the body is a feed of {items} items: give each item as an article of its own")
        self._has_full_text = _has_full_text(body)

    def describe(self, element: Element, tree: TreeBuilder) -> bool:
        """Sets the meaning of an element that is not HTML's. Says whether it did."""
        tag = element.tag
        if tag in _INLINE or _is_in_a_sentence(tree):
            return False  # Such as `<person>` around a name.
        if tag in _EXCERPTS:
            is_excerpt = self._has_full_text or tree.current.tag == "channel"
            element.meaning = Meaning("repeat") if is_excerpt else None
        elif meaning := _MEANING_OF_TAG.get(tag) or _MEANING_OF_TAG.get(tag.rpartition(":")[2]):
            if _is_in_html(tree) and (tag in VOID or tag in BLOCKS):
                return False
            element.meaning = meaning
        elif tag in VOID:
            return False
        element.is_block = True
        return True


def _has_full_text(body: str) -> bool:
    """Many feeds have the element for it, but leave it empty or put only a picture there."""
    opening = _FULL_TEXT.search(body)
    content = body[opening.end() :].partition("</content")[0] if opening else ""
    return any(map(str.isalpha, _MARKUP.sub("", content)))


def _is_in_a_sentence(tree: TreeBuilder) -> bool:
    before = tree.current.children[-1:]
    return tree.block.tag in ("p", "li") or any(isinstance(node, Text) and node.text.strip() for node in before)


def _is_in_html(tree: TreeBuilder) -> bool:
    """A feed's text fields hold HTML, where `link`, `source` and `header` mean something else."""
    tag = tree.current.tag
    return (tag in BLOCKS and tag != "html") or tag in (*_EXCERPTS, "content", "content:encoded", "picture", "video")
