"""What the model writes when it is given little or no form."""

import re
from typing import Any

from hubspoke.offline.answer.content import Answer, Part, conflicts
from hubspoke.offline.answer.route import AGENTS
from hubspoke.offline.forms.shape import Shape, field_named
from hubspoke.offline.forms.wording import options_in
from hubspoke.offline.render.choices import choose
from hubspoke.offline.render.fill import Filler
from hubspoke.offline.render.members import HAS_FINDINGS
from hubspoke.offline.render.words import cites_inline
from hubspoke.offline.text.meanings import say
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.counts import Count, count_in

SEPARATORS = {"commas": ", ", "semicolons": "; "}
DEFAULT_FIELDS = {
    "plan": ("subtopics", ("name", "scope")),
    "review": ("coverage", ("subtopic", "status", "reason")),
    "research": ("findings", ("claim", "source", "date")),
    "analyse": ("findings", ("claim", "source", "date")),
    "synthesise": ("sections", ("title", "text", "sources")),
}


def as_prose(answer: Answer, reading: Reading) -> str:
    if answer.job == "route":
        agents = ", ".join(AGENTS[answer.effort]) or "none"
        return (
            f"{choose('effort', answer.effort, (), reading)}\n\n{answer.remark} Subagents needed: {agents}."
        )
    if answer.job == "plan":
        parts = answer.gaps if answer.only_new else answer.parts
        lines = [
            f"{n}. {part.name}" + (f": {part.area.scope}" if part.area else "")
            for n, part in enumerate(parts, 1)
        ]
        return (
            "\n".join([say("plan_intro", topic=reading.subject), "", *lines])
            if lines
            else say("nothing_missing")
        )
    if answer.job == "review" and (word := _word_for_going_on(reading)):
        return f"{word} {', '.join(part.name for part in answer.gaps)}".strip()
    if answer.job == "review":
        notes = " ".join(filter(None, [answer.remark, *(part.note for part in answer.gaps)]))
        if (
            count_in((*reading.user.instructions, *reading.phase.instructions), "sentences") != Count()
            or "in_prose" in reading.cues
        ):
            return " ".join(filter(None, [part.note for part in answer.gaps[:2]])) or say("nothing_missing")
        return "\n".join([*_statuses(answer, reading), "", notes or say("nothing_missing")]).strip()
    if "[1]" in reading.user.wording and "wants_sources" in reading.cues and answer.job == "synthesise":
        return _with_references(answer)
    if "compares" in reading.cues and len(answer.parts) == 2:
        claims = tuple(claim for part in answer.parts for claim in part.claims[:2])
        return _findings(Part("", claims=claims), answer, reading)
    headed = len(answer.parts) > 1 or "form.headings" in reading.cues
    sections = [
        (f"## {part.name}\n\n" if headed else "") + _findings(part, answer, reading) for part in answer.parts
    ]
    if answer.job == "synthesise" and "product.limitations" in reading.cues and headed:
        sections.append(
            "## Limitations\n\n" + (" ".join(part.note for part in answer.gaps) or say("nothing_missing"))
        )
    return "\n\n".join(filter(None, [*sections, answer.remark]))


def as_list(answer: Answer, reading: Reading) -> str:
    style, filler = reading.form.style, Filler(answer, reading)
    if reading.form.shape:
        entries = filler.value(reading.form.shape, answer) or [say("nothing_missing")]
    elif answer.job in HAS_FINDINGS:
        if len(answer.parts) != 1 or not answer.claims:
            return as_prose(answer, reading)
        entries = filler.value(field_named("claims"), answer)
    elif answer.job == "route":
        entries = filler.value(field_named("agents"), answer) or ["none"]
    elif (
        answer.job == "review"
        and "against_plan" in reading.cues
        and options_in(reading.user.wording + reading.phase.wording, "status")
    ):
        entries = _statuses(answer, reading)
    else:
        entries = filler.value(field_named("", kind="list"), answer) or ["None"]
        entries = (
            entries[: count_in(reading.user.instructions, "parts").most]
            if answer.job == "review"
            else entries
        )
    marks = {"numbered": "{}. ", "bulleted": "- "}.get(style, "")
    listed = SEPARATORS.get(style, "\n").join(
        marks.format(number) + entry for number, entry in enumerate(entries, 1)
    )
    note = answer.parts[0].note if answer.job in HAS_FINDINGS and not reading.form.shape else ""
    return f"{listed}\n\n{note}".strip()


def default_shape(answer: Answer, stated: Shape | None) -> Shape:
    """For "reply in JSON", or "an array of objects", with no keys given."""
    if answer.job not in DEFAULT_FIELDS:
        names = ("route", "agents", "reason") if answer.job == "route" else ("answer",)
        whole = Shape("object", fields=tuple(map(field_named, names)))
        return Shape("list", item=whole) if stated else whole
    name, fields = DEFAULT_FIELDS[answer.job]
    listed = Shape("list", name, item=Shape("object", fields=tuple(map(field_named, fields))))
    return listed if stated else Shape("object", fields=(listed,))


def _with_references(answer: Answer) -> str:
    documents = list(dict.fromkeys(claim.document for claim in answer.claims if claim.document))
    marks = {document: f" [{number}]" for number, document in enumerate(documents, 1)}
    paragraphs = [
        " ".join(c.text + (marks[c.document] if c.document else "") for c in part.claims) or part.note
        for part in answer.parts
    ]
    return "\n\n".join([*paragraphs, "\n".join(f"[{n}] {d.url}" for n, d in enumerate(documents, 1))]).strip()


def _word_for_going_on(reading: Reading) -> str:
    """The second word in "reply DONE if all is covered, otherwise CONTINUE and the areas"."""
    found = re.search(
        r"(?:[Oo]therwise|[Ee]lse),? (?:\w+ )?([A-Z]{4,}:?) (?:and|plus|with|followed)",
        reading.user.wording + reading.phase.wording,
    )
    return found[1] if found else ""


def _statuses(answer: Answer, reading: Reading) -> list[str]:
    return [
        f"{part.name}: {choose('status', part.status or 'well-covered', (), reading)}"
        for part in answer.parts
    ]


def _findings(part: Part, answer: Answer, reading: Reading) -> str:
    cites = cites_inline(reading)
    disputes = [text for text, _ in conflicts(part.claims)] if "wants_conflicts" in reading.cues else []
    if reading.form.style == "bulleted" or (
        cites and answer.job != "synthesise" and "in_prose" not in reading.cues
    ):
        body = "\n".join(f"- {claim.cited if cites else claim.text}" for claim in part.claims)
    else:
        body = " ".join(claim.text for claim in part.claims)
        urls = dict.fromkeys(claim.document.url for claim in part.claims if claim.document)
        body += "\n\nSources:\n" + "\n".join(f"- {url}" for url in urls) if cites and urls else ""
    gave_up = part.status == "missing" and part.area and part.area.facts and answer.job == "research"
    note = f"{part.note} {say('empty_detail')}" if gave_up else part.note
    unsourced = (
        cites
        and answer.job == "research"
        and part.claims
        and not any(claim.document for claim in part.claims)
    )
    return "\n\n".join(filter(None, [body, *disputes, note, say("from_memory") if unsourced else ""]))


def verdict_shape(answer: Answer) -> Shape:
    return Shape("string", "status" if answer.job == "review" else "route")


def plain(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
