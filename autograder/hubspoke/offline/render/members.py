"""Which things belong in a list, going by its name, its item's fields and the lists beside it."""

from dataclasses import replace

from hubspoke.offline.answer.content import Answer, Claim, Part, conflicts
from hubspoke.offline.answer.route import AGENTS
from hubspoke.offline.forms.shape import Shape
from hubspoke.offline.forms.wording import options_in
from hubspoke.offline.text.data import vocabulary
from hubspoke.offline.text.meanings import cues_in, family_of, option_meaning
from hubspoke.offline.understand import Reading

Thing = Answer | Part | Claim
GAP_WORDS = frozenset({"gap", "missing", "partial", "new", "more"})
HAS_FINDINGS = frozenset({"research", "analyse", "synthesise"})


def members(
    shape: Shape, owner: Thing, beside: tuple[Shape, ...], answer: Answer, reading: Reading
) -> list[Part | Claim | str]:
    item = shape.item or Shape("string")
    meanings = set(shape.meanings)
    if answer.job == "route" and any(part.effort for part in answer.parts):
        return list(answer.parts)
    claims = (owner,) if isinstance(owner, Claim) else owner.claims
    if "conflict" in meanings:
        return [Part(text, note=text, claims=tuple(sides)) for text, sides in conflicts(claims)]
    of_sources = item.heads & {"source", "url"} and not item.heads & {
        "claim",
        "text",
        "part",
        "name",
        "figure",
        "status",
    }
    if (shape.head in ("source", "url") or of_sources) and not meanings & GAP_WORDS:
        return list(_sources(claims))
    if (
        shape.head == "agent"
        or (answer.job == "route" and not shape.name)
        or (item.options and family_of(item.options) == "agent")
    ):
        return list(_agents(shape, owner, answer, reading))
    if isinstance(owner, Claim):
        return [owner] if shape.head in ("claim", "text") else []
    if isinstance(owner, Part):
        return _within(shape, owner, answer)
    if shape.head == "error":
        failed = [part for part in answer.parts if part.status == "failed"]
        return list(failed) if answer.job == "review" else [part.note for part in failed]
    if meanings & GAP_WORDS:
        gaps = _gaps(shape, beside, answer, reading)
        explains = answer.job in ("research", "analyse") or "product.limitations" in cues_in(shape.name)
        as_notes = explains and not item.fields and shape.head == "gap"
        return [part.note for part in gaps] if as_notes else list(gaps)
    if "covered" in meanings:
        return [part for part in answer.parts if not part.is_gap]
    if (
        any(part.head == "claim" and part.kind == "string" for part in item.fields)
        and claims
        and not item.heads & {"part", "name"}
    ):
        return list(claims)
    if answer.job in HAS_FINDINGS and shape.head != "advice" and _holds_claims(shape, item):
        return list(claims)
    if shape.head == "advice":
        return list(claims[:3]) or list(answer.gaps)
    if shape.head in ("reason", "exclusion", "context", "date", "publisher") or (
        shape.head == "claim" and not item.fields
    ):
        return []
    return list(main_parts(shape, beside, answer, reading))


def status_of(thing: Thing) -> str:
    if not isinstance(thing, Answer):
        return (isinstance(thing, Part) and thing.status) or "well-covered"
    statuses = set(map(status_of, thing.parts)) or {"missing"}
    return statuses.pop() if len(statuses) == 1 else "partial"


def main_parts(shape: Shape, beside: tuple[Shape, ...], answer: Answer, reading: Reading) -> list[Part]:
    item = shape.item or Shape("string")
    judges = (
        (shape.kind == "map" and item.head != "query")
        or any(part.options for part in item.fields)
        or shape.head == "status"
        or bool(item.heads & {"status", "score", "covered", "enough", "found"})
    )
    if answer.job == "plan" and any(
        "fringe" in cues_in(other.name) for other in beside if other.kind == "list"
    ):
        is_fringe = "fringe" in cues_in(shape.name)
        return [
            part for part in answer.parts if bool(part.area and part.area.prominence == "fringe") == is_fringe
        ]
    if answer.job == "plan":
        return answer.gaps if answer.only_new and not _lists(beside, GAP_WORDS) else list(answer.parts)
    if answer.job == "review":
        if not judges and "altogether" in reading.user.cues and "wants_depth" not in reading.user.cues:
            return [part for part in answer.gaps if part.status != "partial"]
        if not judges:
            return (
                list(answer.parts)
                if _lists(beside, GAP_WORDS) or "whole_list" in reading.user.cues
                else answer.gaps
            )
        elsewhere = _lists(beside, {"new", "missing"}) or (
            _lists(beside, {"gap"}) and "against_topic" not in reading.cues and "against_plan" in reading.cues
        )
        return [part for part in answer.parts if not (part.is_new and elsewhere)]
    if answer.job == "synthesise" and (shape.head == "section" or not judges):
        return [part for part in answer.parts if part.claims or judges]
    return list(answer.parts)


def _gaps(shape: Shape, beside: tuple[Shape, ...], answer: Answer, reading: Reading) -> list[Part]:
    meanings, others = set(shape.meanings), tuple(other for other in beside if other is not shape)
    has_statuses = any(part.head == "status" for other in others if other.item for part in other.parts)
    if answer.job not in ("plan", "review"):
        wanted = (
            {"partial"} if "partial" in meanings else {"missing", "failed"} if "missing" in meanings else None
        )
        return [part for part in answer.gaps if not wanted or part.status in wanted]
    if "partial" in meanings:
        alone = not has_statuses and not _lists(others, {"gap"}) and not _lists(others, {"covered"})
        return [part for part in answer.gaps if part.status == "partial" or (alone and not part.is_new)]
    if "new" in meanings and shape.head not in ("query", "brief"):
        return [part for part in answer.gaps if part.is_new]
    if "missing" in meanings:
        if has_statuses or (_lists(others, {"gap"}) and not _lists(others, {"covered"})):
            return [
                part for part in answer.gaps if part.is_new or (not has_statuses and part.status != "partial")
            ]
        with_thin = "wants_depth" in reading.cues and not _lists(others, {"partial"})
        gaps = [part for part in answer.gaps if part.status != "partial" or with_thin]
        if any(other.head == "error" for other in others):
            gaps = [part for part in gaps if part.status != "failed" and not part.is_new]
        return [part for part in gaps if not (part.is_new and _lists(others, {"new"}))]
    new_elsewhere = _lists(others, {"new"}) and shape.head not in ("query", "brief")
    return [part for part in answer.gaps if not (part.is_new and new_elsewhere)]


def _lists(shapes: tuple[Shape, ...], meanings: frozenset[str] | set[str]) -> bool:
    return any(shape.kind == "list" and meanings.intersection(shape.meanings) for shape in shapes)


def _holds_claims(shape: Shape, item: Shape) -> bool:
    """A list of findings has an entry for each claim, or one for each subtopic with claims inside."""
    single = {part.head for part in item.fields if part.kind != "list"}
    many = {part.head for part in item.fields if part.kind == "list"}
    if "claim" in many or shape.head in ("section", "status"):
        return False
    if single & {"claim", "figure"}:
        return True
    if shape.head == "part" or "status" in single or (single & {"part", "name"} and many & {"source", "url"}):
        return False
    return not single & {"part", "name"} or bool(single & {"source", "url"})


def _within(shape: Shape, part: Part, answer: Answer) -> list[Part | Claim | str]:
    """A list inside one subtopic's entry."""
    area, meanings = part.area, set(shape.meanings)
    facets = area.facets[:2] if area and area.facets and part.name not in area.facets else (part.name,)
    if shape.head in ("query", "brief"):
        if answer.job == "review" or meanings & GAP_WORDS:
            return [part] if part.is_gap else []
        templates = vocabulary("briefs")["questions" if "question" in shape.name.lower() else "queries"]
        return [str(template).format(facet=facet) for template, facet in zip(templates, facets, strict=False)]
    if meanings & (GAP_WORDS | {"error"}):
        return [area.gap if area and part.status == "partial" else part.note] if part.is_gap else []
    if shape.head == "exclusion":
        return [other.name for other in answer.parts if other.area is not area]
    if shape.head in ("part", "scope") and answer.job == "plan":
        return [replace(part, name=facet) for facet in facets]
    if shape.head == "source_kind":
        return ["news", "paper"]
    holds_claims = shape.head in ("claim", "text", "context", "reason", "") or (
        shape.item and "claim" in shape.item.heads
    )
    return list(part.claims) if holds_claims else []


def _sources(claims: tuple[Claim, ...]) -> list[Claim]:
    """One claim for each document, holding all that the document said."""
    merged: dict[object, Claim] = {}
    for claim in claims:
        if claim.document:
            first = merged.get(claim.document)
            merged[claim.document] = replace(first, text=f"{first.text} {claim.text}") if first else claim
    return list(merged.values())


def _agents(shape: Shape, owner: Thing, answer: Answer, reading: Reading) -> list[Part]:
    item = shape.item or Shape("string")
    named = next((part for part in item.parts if part.options), item)
    prompt = f"{shape.hint}\n{reading.user.wording}\n{reading.system.wording}"
    options = named.options or options_in(prompt, "agent") or AGENTS["broad"]
    needed = AGENTS[answer.effort] if isinstance(owner, Answer) else ("search", "documents", "analysis")
    unknown_too = answer.effort == "broad" and isinstance(owner, Answer)
    chosen = [
        o
        for o in map(str, options)
        if (kind := option_meaning("agent", o)) in needed or (not kind and unknown_too)
    ]
    return [
        Part(name, agent=name, brief=reading.subject)
        for name in chosen or map(str, options[: len(needed[:1])])
    ]
