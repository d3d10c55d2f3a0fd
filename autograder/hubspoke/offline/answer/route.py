"""How much work a query needs."""

from hubspoke.offline.answer.content import Answer, Effort, Part
from hubspoke.offline.text.meanings import say
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.clause import Clause, clause_of
from hubspoke.offline.understand.subject import subject_in

AGENTS: dict[Effort, tuple[str, ...]] = {
    "nobody": (),
    "lookup": ("search",),
    "comparison": ("search", "synthesis"),
    "broad": ("search", "documents", "analysis", "synthesis", "report"),
}


def route(reading: Reading) -> Answer:
    effort = effort_of(reading)
    queries = [part.clause for part in reading.user.placed if part.is_item and not part.is_label]
    if (
        len(queries) > 1
        and "each" in reading.user.text.lower()
        and reading.form.shape
        and reading.form.shape.kind == "list"
    ):
        return Answer(
            "route",
            tuple(Part(query.text, effort=_effort_of_query(query)) for query in queries),
            effort=effort,
        )
    return Answer("route", (Part(reading.subject),), say(f"effort_{effort}"), effort)


def effort_of(reading: Reading) -> Effort:
    if reading.lookup:
        return "lookup"
    query = clause_of(subject_in(reading.user), reading.library)
    if "compares" in query.cues:
        return "comparison"
    is_its_own_question = query.text.endswith("?") and "deictic" not in query.cues
    names_a_topic = query.topics or (
        reading.states_goal and not is_its_own_question and "needs_nobody" not in query.cues
    )
    if names_a_topic and not query.mentions and not _asks_for_a_detail(query):
        return "broad"
    if "needs_nobody" in query.cues or any(
        hit.meaning == "needs_nobody" and hit.start == 0
        for clause in reading.user.instructions[:1]
        for hit in clause.hits
    ):
        return "nobody"
    return _effort_of_query(query)


def _asks_for_a_detail(query: Clause) -> bool:
    return (
        query.words[:1] in (("who",), ("when",)) and query.text.endswith("?") and "deictic" not in query.cues
    )


def _effort_of_query(query: Clause) -> Effort:
    if query.lookups or (query.topics and not _asks_for_a_detail(query)):
        return "lookup" if query.lookups else "broad"
    opens_as_a_question = any(hit.meaning == "asks_a_fact" and hit.start == 0 for hit in query.hits)
    return "lookup" if opens_as_a_question and "asks_broadly" not in query.cues else "broad"
