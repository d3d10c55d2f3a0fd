"""The text for one field, going by what its name means."""

import re

from hubspoke.offline.answer.content import Answer, Claim, Part, brief, conflicts
from hubspoke.offline.answer.route import AGENTS
from hubspoke.offline.forms.shape import Shape
from hubspoke.offline.forms.wording import word_for_nothing
from hubspoke.offline.render.members import GAP_WORDS, HAS_FINDINGS, members
from hubspoke.offline.text.data import vocabulary
from hubspoke.offline.text.meanings import say
from hubspoke.offline.understand import Reading

NUMBERED = r"[A-Za-z]{0,10}[-_]?\d{1,3}"


def of_claim(shape: Shape, claim: Claim, heads: frozenset[str], reading: Reading) -> str:
    """`heads` are the meanings of the fields beside this one."""
    document, head = claim.document, shape.head
    if head in ("part", "topic") or (head == "name" and not re.search(r"(?i)title|source|doc", shape.name)):
        return claim.part
    if head in ("url", "source", "date", "publisher", "name", "source_kind", "route"):
        if not document:
            return claim.part if head == "name" and "source" not in shape.meanings else ""
        if head == "url" or (head == "source" and "url" not in heads):
            return document.url
        return {
            "date": document.date,
            "name": document.title,
            "source": document.title,
            "publisher": document.publisher,
        }.get(head, document.kind)
    if head == "advice":
        return say("advice", claim=claim.text)
    if head == "figure":
        return ", ".join(re.findall(r"\d+(?:\.\d+)?(?: percent)?", claim.text))
    if head in ("reason", "error", "gap", "conflict", "context"):
        return say("why_it_matters", name=claim.part) if head == "reason" else ""
    return claim.cited if cites_inline(reading) else claim.text


def of_part(shape: Shape, part: Part, heads: frozenset[str], answer: Answer, reading: Reading) -> str:
    head, area = shape.head, part.area
    has_name = bool(heads & {"part", "name"})
    if (
        head == "topic"
        and area
        and has_name
        and answer.job == "plan"
        and re.match("(?i)objective|purpose", shape.name)
    ):
        return area.scope
    if head == "topic":
        return reading.subject if has_name or part.brief or shape.name.lower() != "topic" else part.name
    if shape.name == "item" and reading.product:
        return of_part(Shape("string", reading.product), part, heads, answer, reading)
    if head in ("part", "name", "section") or (head in GAP_WORDS and not has_name and "topic" not in heads):
        return part.name
    if head == "id":
        return _id_of(part, answer, reading)
    if part.brief and (
        head in ("brief", "query", "") or (head in ("scope", "text") and not heads & {"brief", "query"})
    ):
        return part.brief
    if head == "brief":
        kind = "follow_up" if part.is_gap and not part.is_new else "search"
        return brief(kind, goal=reading.subject, name=part.name, gap=part.note)
    if head == "query":
        if area and area.gap and part.is_gap and not part.is_new:
            return brief("gap_query", name=part.name, gap=area.gap)
        if answer.job == "review" and not part.is_gap:
            return ""
        templates = vocabulary("briefs")["questions" if "question" in shape.name.lower() else "queries"]
        return str(templates[0]).format(facet=part.name) if area else part.name
    if head in ("source", "url", "date", "publisher"):
        cited = [claim for claim in part.claims if claim.document]
        texts = dict.fromkeys(of_claim(shape, claim, heads, reading) for claim in cited)
        if answer.job == "review" and head == "source":
            return str(len(texts))
        return ", ".join(texts) if shape.name.lower().endswith("s") else next(iter(texts), "")
    if head == "conflict":
        return " ".join(text for text, _ in conflicts(part.claims))
    if head == "exclusion":
        return "Anything that belongs to another subtopic"
    if head == "error":
        return part.note if part.status == "failed" else ""
    if head in GAP_WORDS:
        return part.note
    if head == "context" or (part.brief and head in ("claim", "reason")):
        return "\n".join(filter(None, [*(claim.cited for claim in part.claims), part.note]))
    if answer.job in HAS_FINDINGS and head != "reason" and not (part.brief and head == "scope"):
        return paragraph(part, reading)
    if answer.job == "review" or (head == "reason" and part.status):
        return part.note or say("well_covered", name=part.name)
    return area.scope if area and not part.brief else part.name


def of_answer(shape: Shape, answer: Answer, reading: Reading) -> str:
    head = shape.head
    if reading.product == "title":
        topic = reading.topic.name if reading.topic else reading.subject
        return say("title", topic=topic[:1].upper() + topic[1:])
    if reading.product == "limitations":
        return " ".join(part.note for part in answer.gaps) or say("nothing_missing")
    if head == "brief" and answer.job == "plan" and reading.product:
        return "\n\n".join(of_part(shape, part, frozenset(), answer, reading) for part in answer.parts)
    if head in ("topic", "name", "part", "section", "query", "brief", "id") and not GAP_WORDS.intersection(
        shape.meanings
    ):
        return answer.remark if answer.job == "unclear" else reading.subject
    if GAP_WORDS.intersection(shape.meanings):
        beside = tuple(Shape("list", field.name) for field in reading.form.fields if field is not shape)
        gaps = members(Shape("list", shape.name), answer, beside, answer, reading)
        return ", ".join(
            gap if isinstance(gap, str) else getattr(gap, "name", "") for gap in gaps
        ) or nothing(reading)
    if head == "claim" and shape.hint == "list":
        return "\n".join(f"- {claim.text}" for claim in answer.claims)
    if head == "covered":
        return ", ".join(part.name for part in answer.parts if not part.is_gap)
    if head == "agent":
        return ", ".join(AGENTS[answer.effort])
    if head in ("source", "url"):
        return ", ".join(dict.fromkeys(claim.document.url for claim in answer.claims if claim.document))
    if head in ("error", "conflict", "date", "publisher", "exclusion", "context"):
        return ""
    if answer.job in ("plan", "route"):
        answers = head == "text" and reading.lookup and "answer" in shape.name.lower()
        return reading.lookup.fact.text if answers and reading.lookup else say(f"effort_{answer.effort}")
    if answer.job == "review" or head == "reason":
        return " ".join(filter(None, [answer.remark, *(part.note for part in answer.gaps)])) or say(
            "nothing_missing"
        )
    return " ".join(filter(None, [answer.remark, *(paragraph(part, reading) for part in answer.parts)]))


def paragraph(part: Part, reading: Reading) -> str:
    inline = cites_inline(reading)
    disputes = [text for text, _ in conflicts(part.claims)] if "wants_conflicts" in reading.cues else []
    return " ".join(
        filter(None, [*(c.cited if inline else c.text for c in part.claims), *disputes, part.note])
    )


def cites_inline(reading: Reading) -> bool:
    """Sources were asked for, and the form has no place of its own for them."""
    form = reading.form
    placeholders = [part for line in form.lines for part in line if isinstance(part, Shape)]
    parts = form.shape.parts if form.shape else placeholders
    # An analyst hands findings on, and keeps their addresses unless told not to.
    wanted = (
        "wants_sources" in reading.cues or (reading.job == "analyse" and not parts)
    ) and "no_sources" not in reading.cues
    return wanted and not any(part.head in ("source", "url") for part in parts)


def nothing(reading: Reading) -> str:
    stated = word_for_nothing(reading.user.wording) or word_for_nothing(reading.phase.wording)
    return stated or ("none" if reading.form.style == "template" else "")


def _id_of(part: Part, answer: Answer, reading: Reading) -> str:
    """The id that the request gave this subtopic, if it gave one."""
    name, text = re.escape(part.name), reading.evidence.text
    labelled = r"""id["']?\s*[:=]\s*["']?([\w.-]+)"""
    patterns = (
        rf"{labelled}[^{{}}\n]{{0,40}}?(?:\n[^{{}}\n]{{0,30}}?)?{name}",
        rf"{name}[^{{}}\n]*?{labelled}",
        rf"\[([\w.-]+)\]\W{{0,4}}{name}",
        rf"\b({NUMBERED}|[a-z]+(?:[_-][a-z]+)+)\W{{1,5}}{name}",
    )
    if not part.is_new and answer.job != "plan":
        for pattern in patterns:
            if found := re.search(pattern, text):
                return found[1]
    return re.sub(r"\W+", "-", part.name.lower()).strip("-")
