"""What holds for any request at all."""

import json
from operator import itemgetter

import anthropic
import jsonschema
from anthropic.types import Message
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hubspoke.lab import SEARCH_TOOL, SPOKE_MODEL, WEB_SEARCH
from hubspoke.lab.client import client_for
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.stand_in import OfflineModel
from hubspoke.offline.topic_file import built_in_topics
from training.corpus import unmarked
from training.freshness import CORPUS

quick = settings(
    max_examples=300, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

FACTS = [fact.text for topic in built_in_topics() for area in topic.areas for fact in area.facts]
FACTS += [lookup.fact.text for topic in built_in_topics() for lookup in topic.lookups]
NAMES = [name for topic in built_in_topics() for name in (topic.name, *(area.name for area in topic.areas))]
CUES = [
    line
    for template in CORPUS.requests[::40]
    for line in unmarked(template.user).text.splitlines()
    if line.strip()
]
CUES += [word for _, word in CORPUS.rows("options", 2)[::10]]
FIELDS = [name for _, _, name in CORPUS.rows("fields", 3)[::8] if name]
MARKS = [
    *"{}[]<>\"':,.?|\n",
    "\n- ",
    "\n\n",
    "JSON",
    "<a>",
    "</a>",
    "<subtopic>",
    "</subtopic>",
    "...",
    "5",
    "[]",
    "```",
]
TASKS = [
    "Split renewable energy technologies into at least 5 subtopics.",
    "Is this a lookup or a broad topic? What is the central bank's current interest rate?",
    "Research tidal power for a report on renewable energy technologies.",
    f"Review coverage of renewable energy technologies.\nFindings:\n{FACTS[0]}\n{FACTS[9]}",
    f"Synthesise these findings.\n{FACTS[0]}\n{FACTS[20]}",
    "What did I say earlier?",
    "zzz",
]


def text_of(*pools):
    piece = st.one_of(*map(st.sampled_from, pools), st.text(max_size=8))
    return st.lists(piece, min_size=1, max_size=25).map(" ".join).filter(str.strip)


# No lambdas: hypothesis cannot name one in a folder with accents, if the locale is not UTF-8.
def bounded(kind, low, high):
    def between(pair):
        return {"type": kind, low: min(pair), high: max(pair)}

    return st.one_of(st.just({"type": kind}), st.tuples(st.integers(0, 8), st.integers(0, 8)).map(between))


def objects(inner):
    def holding(fields):
        return {"type": "object", "properties": fields, "required": [*fields], "additionalProperties": False}

    names = st.one_of(st.sampled_from(FIELDS), st.text(min_size=1, max_size=6))
    return st.dictionaries(names, inner, max_size=5).map(holding)


def containers(inner):
    return st.one_of(
        objects(inner),
        st.builds(dict, bounded("array", "minItems", "maxItems"), items=inner),
        st.builds(dict, type=st.just("object"), additionalProperties=inner),
        st.builds(dict, anyOf=st.lists(inner, min_size=1, max_size=2)),
    )


OPTIONS = st.lists(st.one_of(st.sampled_from(CUES), st.integers()), min_size=1, max_size=4)
SCHEMAS = objects(
    st.recursive(
        st.one_of(
            bounded("string", "minLength", "maxLength"),
            bounded("integer", "minimum", "maximum"),
            bounded("number", "minimum", "maximum"),
            st.just({"type": "boolean"}),
            st.just({"type": ["string", "null"]}),
            st.builds(dict, enum=OPTIONS),
        ),
        containers,
        max_leaves=8,
    )
)
DELEGATE = {
    "name": "delegate",
    "input_schema": {"type": "object", "properties": {"task": {"type": "string"}}},
}
TOOLS = st.lists(st.sampled_from([SEARCH_TOOL, WEB_SEARCH, DELEGATE]), unique_by=itemgetter("name"))


def send(prompt, **more):
    client = client_for(OfflineModel(Scenario(cut_offs=False)))
    messages = [{"role": "user", "content": prompt}]
    return client.messages.with_raw_response.create(
        model=SPOKE_MODEL, max_tokens=4000, messages=messages, **more
    ).http_response.json()


@quick
@given(text_of(CUES, MARKS, FIELDS, NAMES, FACTS, TASKS), text_of(CUES, MARKS, FIELDS), TOOLS)
def test_any_request_gets_a_reply_that_the_sdks_types_accept(prompt, system, tools):
    assert Message.model_validate(send(prompt, system=system, tools=tools)).content


@quick
@given(st.sampled_from(TASKS), SCHEMAS)
def test_a_reply_fits_the_schema_asked_for(prompt, schema):
    schema = anthropic.transform_schema(schema)
    reply = send(prompt, output_config={"format": {"type": "json_schema", "schema": schema}})
    jsonschema.validate(json.loads(reply["content"][-1]["text"]), schema)


@quick
@given(st.sampled_from(TASKS), SCHEMAS)
def test_a_forced_tool_gets_input_that_fits(prompt, schema):
    reply = send(
        prompt,
        tools=[{"name": "record", "input_schema": schema}],
        tool_choice={"type": "tool", "name": "record"},
    )
    jsonschema.validate(reply["content"][-1]["input"], schema)


AMBIGUOUS = [area.name for topic in built_in_topics() if not topic.areas_stand_alone for area in topic.areas]


@quick
@given(text_of(CUES, MARKS, FIELDS, AMBIGUOUS), st.sampled_from([[], [WEB_SEARCH]]))
def test_a_request_without_a_library_topic_gets_none_of_its_facts(prompt, tools):
    said = json.dumps(send(f"Research this. {prompt}", tools=tools))
    assert not [fact for fact in FACTS if fact in said]
    assert ".example/" not in said
