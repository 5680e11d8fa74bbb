"""Gives editors the last word: their bans shape an article's options, and a pin or a suppression its caption."""

from dataclasses import replace

from stream.records import Override
from summarizers.document import Article, Passage, Summary
from summarizers.options import Options


def options_with_bans(options: Options, override: Override | None) -> Options:
    return options.model_copy(update={"banned": override.bans}) if override and override.bans else options


def overruled(summary: Summary, article: Article, options: Options, override: Override | None) -> Summary:
    """What the caption event says. The highlight event keeps `summary`."""
    if override and override.suppressed:
        return replace(
            summary,
            status="skipped",
            reason="suppressed",
            caption=None,
            captions=dict.fromkeys(options.captions) or None,
            alternatives=() if options.alternatives else None,
        )
    if not override or override.pin is None:
        return summary
    is_outdated = override.pinned_body_sha256 != article.body_sha256()
    flags = ("pinned", "body_changed") if is_outdated else ("pinned",)
    pinned = Passage(override.pin, spans=(), confidence=1.0, review=is_outdated, flags=flags, field="override")
    main = pinned if len(pinned.text) <= options.caption_chars else _for_review(pinned)
    picked = summary.captions or {}
    named = {name: _for_slot(pinned, picked.get(name), length) for name, length in options.captions.items()}
    reason = ", ".join((*summary.article_flags, *main.flags))
    return replace(summary, status="ok", reason=reason, caption=main, captions=named or None)


def _for_slot(pinned: Passage, picked: Passage | None, max_chars: int) -> Passage | None:
    """An editor's words are never cut. A slot that they do not fit keeps its own caption."""
    return pinned if len(pinned.text) <= max_chars else picked and _for_review(picked)


def _for_review(caption: Passage) -> Passage:
    return replace(caption, review=True, flags=(*caption.flags, "pin_too_long"))
