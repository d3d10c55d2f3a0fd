"""Which things belong in a list, going by its slot, its item's slots and the lists beside it."""

from collections.abc import Sequence

from hubspoke.offline.model.forms.repeats import SELECTIONS, VERDICTS
from hubspoke.offline.model.forms.shape import Shape
from hubspoke.offline.model.reading import Reading
from hubspoke.offline.model.records import (
    Claim,
    FindingsRecord,
    Part,
    PlanRecord,
    Record,
    ReviewRecord,
    conflicts,
)

Thing = Record | Part | Claim


def claims_of(thing: Thing) -> tuple[Claim, ...]:
    return (thing,) if isinstance(thing, Claim) else thing.claims


def members(
    shape: Shape, owner: Thing, beside: list[Shape], record: Record, reading: Reading
) -> Sequence[Part | Claim]:
    slot, item, claims = shape.slot, shape.item or Shape("string"), claims_of(owner)
    single = {
        blank.slot
        for blank in (item.fields if item.kind == "list" else item.blanks)
        if blank.kind not in ("list", "map")
    }
    if reading.job == "route" and item.fields and not single & {"area", "agent", "query", "name"}:
        return [Part(reading.subject, remark=record.remark)]  # a table of one row
    if (
        slot in ("url", "date")
        and not item.fields
        and reading.job == "research"
        and _are_aligned([shape, *beside])
    ):
        return claims
    if slot == "conflict":
        return list(conflicts(claims))
    if (
        isinstance(record, PlanRecord)
        and isinstance(owner, Record)
        and ((slot == "agent" and "area" not in single) or ("agent" in single and reading.job == "route"))
    ):
        return list(_agents(item, record, reading))
    if shape.kind == "list" and (isinstance(record, FindingsRecord) or slot in ("claim", "context", "url")):
        says = single & {"claim", "text", "figure"}
        is_a_section = single & {"area", "name"} and (
            slot == "section" or ("claim" not in single and (slot == "area" or "url" not in single))
        )
        if not says and not is_a_section and (slot == "url" or ("url" in single and slot != "claim")):
            return list({claim.document: claim for claim in reversed(claims) if claim.document}.values())[
                ::-1
            ]
        if not is_a_section and (
            (says and item.fields) or slot in ("claim", "text", "context", "advice", "figure", "")
        ):
            return claims
    if isinstance(owner, Claim):
        return []
    if isinstance(owner, Part):
        return list(_within(slot, owner, record))
    if isinstance(record, ReviewRecord):
        return list(_of_a_review(shape, beside, record, reading))[
            : None if _judges(shape) else reading.most_parts
        ]
    return list(_of_parts(slot, item, beside, record, reading))


def _are_aligned(lists: list[Shape]) -> bool:
    """Plain lists of claims and of URLs, in which the first of one goes with the first of the other."""
    plain = {each.slot: each.name for each in lists if each.item and not each.item.fields}
    return "claim" in plain and ("date" in plain or plain.get("url") == "urls")


def _judges(shape: Shape) -> bool:
    """Its entries have room for a verdict, so the subtopics that are well covered belong there too."""
    blanks = (
        (shape.item.fields if shape.item.kind == "list" and shape.item.fields else shape.item.blanks)
        if shape.item
        else ()
    )
    return any(
        blank.slot in VERDICTS
        or (blank.kind == "boolean" and blank.slot == "planned")
        or (blank.kind in ("number", "integer") and blank.slot not in ("id", "priority"))
        for blank in blanks
    )


def _agents(item: Shape, plan: PlanRecord, reading: Reading) -> list[Part]:
    """Under the learner's own names for them. A lookup takes one searcher, however many kinds there are."""
    choice = next((blank for blank in item.blanks if blank.slot == "agent" and blank.options), None)
    offered = (
        list(zip(map(str, choice.options), choice.meanings, strict=True))
        if choice
        else [(role, role) for role in plan.agents]
    )
    names = [name for name, role in offered if role in plan.agents] or [
        name for name, _ in offered[: len(plan.agents[:1])]
    ]
    return [
        Part(reading.subject, agent=name)
        for name in names[: len(plan.agents) if len(plan.agents) == 1 else None]
    ]


def _within(slot: str, part: Part, record: Record) -> list[Part]:
    if slot in ("gap", "missing", "partial", "reason", "error"):
        return [Part(part.note)] if part.note else []
    if slot == "exclusion":
        return [other for other in record.parts if other.area is not part.area]
    if slot in ("scope", "area") and part.area:
        return [Part(facet, part.area) for facet in part.area.facets]
    return [part] if slot in ("query", "brief", "agent", "area", "name", "source_kind") else []


def _of_a_review(shape: Shape, beside: list[Shape], review: ReviewRecord, reading: Reading) -> list[Part]:
    slot, others = shape.slot, {other.slot for other in beside}
    judges = slot == "status" or _judges(shape)
    has_verdicts = any(other.slot == "status" or _judges(other) for other in beside)
    new = [part for part in review.gaps if part.is_new]
    thin = [part for part in review.gaps if part.status == "partial"]
    empty = [part for part in review.gaps if part not in new and part not in thin]
    chosen = review.gaps
    if slot == "covered" and not judges and (beside or "beyond" not in reading.wishes):
        return [part for part in review.parts if not part.is_gap]
    if slot == "new":
        chosen = new + (thin + empty if "thin" in reading.wishes and not beside else [])
    elif slot == "partial":
        chosen = (
            thin
            + empty * (not others & {"missing", "gap"})
            + new * ("beyond" in reading.wishes and not beside)
        )
    elif slot == "error":
        chosen = [part for part in empty if part.status == "failed"]
    elif slot == "missing":
        with_thin = "thin" in reading.wishes and not beside
        chosen = (
            new * ("new" not in others) + empty * (not has_verdicts or "new" in others) + thin * with_thin
        )
    elif slot != "gap" and (judges or (others & SELECTIONS and slot == "area")):
        return [part for part in review.parts if not (part.is_new and others & {"new", "missing"})]
    elif "new" in others:
        chosen = thin + empty
    return [part for part in review.parts if part in chosen]


def _of_parts(slot: str, item: Shape, beside: list[Shape], record: Record, reading: Reading) -> list[Part]:
    """Of a plan, or of findings."""
    if any(shape.slot == "edges" for shape in beside) or slot == "edges":
        return [
            p for p in record.parts if bool(p.area and p.area.prominence == "fringe") == (slot == "edges")
        ]
    statuses = {
        "partial": ("partial",),
        "missing": ("missing", "failed"),
        "error": ("failed",),
        "covered": ("well-covered",),
    }
    is_the_plan = isinstance(record, PlanRecord) and not beside and not record.gaps
    if slot in (*statuses, "gap", "new") and not is_the_plan and not item.slots & VERDICTS:
        chosen = [p for p in record.parts if p.status in statuses[slot]] if slot in statuses else record.gaps
        explains = reading.job in ("research", "analyse") and slot in ("gap", "error") and not item.fields
        return [Part(part.note) for part in chosen] if explains else chosen
    if slot in ("reason", "exclusion", "context", "date", "publisher"):
        return []
    if isinstance(record, FindingsRecord) and slot == "query":
        return record.gaps
    is_a_write_up = (
        reading.job in ("synthesise", "delegate") and isinstance(record, FindingsRecord) and slot != "status"
    )
    return [part for part in record.parts if part.claims or not is_a_write_up or item.slots & VERDICTS]
