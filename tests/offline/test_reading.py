"""What must hold however a request is worded: names, fields, assignments and the learner's own material."""

import json
import pickle
import re

import pytest

from asking import ENERGY, ask, findings_on, parsed, reply_to
from hubspoke.lab import WEB_SEARCH, Scenario
from hubspoke.offline.library.sentences import matches

LOOKUP = "What is the central bank's current interest rate?"
MIXED = f"## Solar power\n{findings_on('Solar power')}\n## Wind power\n{findings_on('Wind power', 1)}"
BRIEF = f"Research goal: {ENERGY}\nYour subtopic: Tidal power\n"
TEAM = {"type": "array", "items": {"enum": ["web_search", "document_analysis", "synthesis", "report"]}}
TEXT, FLAG, NAMES = {"type": "string"}, {"type": "boolean"}, {"type": "array", "items": {"type": "string"}}


def holding(**fields):
    return {"type": "object", "properties": fields, "required": [*fields], "additionalProperties": False}


def filled(prompt, system=None, tools=(), **fields):
    form = {"format": {"type": "json_schema", "schema": holding(**fields)}}
    return json.loads(reply_to(prompt, system, output_config=form, tools=tools).content[-1]["text"])


def tool(name, description="", **fields):
    return {"name": name, "description": description, "input_schema": holding(**fields)}


def searched(prompt, system=None):
    return "".join(block.get("text", "") for block in reply_to(prompt, system, tools=[WEB_SEARCH]).content)


def areas_in(text):
    return [area.name for area in matches(text, Scenario().library).areas]


def talk(prompt, tools, answer, system=None):
    """Runs the tool loop, and gives each call and the last text."""
    messages, calls = [{"role": "user", "content": prompt}], []
    for _ in range(8):
        content = reply_to(messages, system, tools=tools).content
        if not (uses := [block for block in content if block["type"] == "tool_use"]):
            return calls, "".join(block["text"] for block in content)
        calls += [(use["name"], use["input"]) for use in uses]
        results = [{"type": "tool_result", "tool_use_id": use["id"], "content": answer(use)} for use in uses]
        messages += [{"role": "assistant", "content": content}, {"role": "user", "content": results}]
    raise AssertionError(f"Still calling tools: {calls}")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("gaps", True),
        ("sufficient", False),
        ("complete", False),
        ("more_research_needed", True),
        ("enough", False),
    ],
)
@pytest.mark.parametrize("negation", ["no_", "not_", "is_not_"])
def test_a_negated_name_flips_its_flag(name, value, negation):
    reply = filled(f"Topic: {ENERGY}\n{MIXED}\nReview the coverage.", **{name: FLAG, negation + name: FLAG})
    assert reply == {name: value, negation + name: not value}


@pytest.mark.parametrize("name", ["insufficient", "keep_going", "incomplete"])
def test_a_flag_has_its_own_sense(name):
    assert filled(f"Topic: {ENERGY}\n{MIXED}\nReview the coverage.", **{name: FLAG}) == {name: True}


@pytest.mark.parametrize("claim", ["claim", "fact", "nugget", "whatWeLearned", "zzz"])
@pytest.mark.parametrize("url", ["source_url", "webpage", "origin", "href"])
def test_a_renamed_field_keeps_its_value(claim, url):
    def findings(*names):
        item = holding(**dict.fromkeys(names, TEXT))
        return [
            [*each.values()]
            for each in filled(BRIEF, tools=[WEB_SEARCH], findings={"type": "array", "items": item})[
                "findings"
            ]
        ]

    assert findings(claim, url) == findings("claim", "source_url")
    assert len(findings(claim, url)) == 6 and findings(claim, url)[0][1].startswith("https://")


@pytest.mark.parametrize(
    "brief",
    [
        "Priya has {0} and Tom has {1}. That leaves {2} for you.",
        "Your subtopic: {2}\nColleagues are covering {0} and {1}.",
        "{0} is done, and {1} belongs to someone else. Look into {2}.",
        "The plan is {0}, {2} and {1}. You take {2}.",
    ],
)
@pytest.mark.parametrize(
    "areas", [("Wind power", "Solar power", "Tidal power"), ("Tidal power", "Hydropower", "Wind power")]
)
def test_naming_a_colleagues_area_leaves_the_assignment_alone(brief, areas):
    reading = reply_to(f"Goal: {ENERGY}\n{brief.format(*areas)}", tools=[WEB_SEARCH]).reading
    assert [area.name for area in reading.areas] == [areas[2]]


def test_an_empty_result_is_never_well_covered():
    prompt = 'Topic: the history of chess\nOrigins and history: {"findings": []}\nRate each subtopic.'
    verdict = holding(subtopic=TEXT, status={"enum": ["well-covered", "partial", "missing"]})
    assert {
        each["status"] for each in filled(prompt, coverage={"type": "array", "items": verdict})["coverage"]
    } == {"missing"}


@pytest.mark.parametrize(
    ("prompt", "pattern"),
    [
        (f'q: {ENERGY}\nsingle-fact lookup? out: {{"lookup": bool}}', r'.*\{\s*"lookup": false\s*\}.*'),
        (
            f'{ENERGY}\nSet "mode" to "fact" for a plain question or "survey" for a broad subject. '
            "Respond with a JSON object.",
            r'.*\{\s*"mode": "survey"\s*\}.*',
        ),
        (
            f"{LOOKUP}\nXS = nothing to look up, S = one fact, L = a broad topic. Reply with the size only.",
            "S",
        ),
        (
            f"Topic: {ENERGY}\n{MIXED}\nReview this. <verdict>ACCEPT, REVISE, or REJECT</verdict>",
            "<verdict>REVISE</verdict>",
        ),
        (
            f"Topic: {ENERGY}\n{MIXED}\nWrite it up. Give me one '## <subtopic>' section per subtopic",
            "## Solar power\nSolar panels.*## Wind power\n.*",
        ),
        ("What kind of query is this?\nCompare solar power and wind power.", "comparison"),
        ("Thanks, that is all I needed.\nAnswer with one of: nothing, fact, comparison, broad.", "nothing"),
    ],
)
def test_the_form_that_was_asked_for(prompt, pattern):
    assert re.fullmatch(pattern, reply := ask(prompt), re.S), reply


@pytest.mark.parametrize(
    "form",
    [
        "Return JSON with claim, source_url and date for each finding.",
        "Reply as JSON (claim, source_url, date).",
    ],
)
def test_keys_in_a_sentence_give_an_object_for_each_finding(form):
    assert [[*each] for each in parsed(searched(BRIEF + form))] == [["claim", "source_url", "date"]] * 6


def test_labelled_input_is_not_a_template():
    reply = searched(f"GOAL: {ENERGY}\nSUBTOPIC: Tidal power\nEARLIER FINDINGS: none")
    assert "Tidal currents" in reply and "GOAL" not in reply


def test_the_word_for_nothing_stands_alone():
    everything = ask(
        f"List every subtopic of {ENERGY}, including emerging and disputed ones. Comma-separated."
    )
    assert (
        ask(f"Topic: {ENERGY}\nPlan: {everything}\nAre any branches absent? Numbered list, or the word None.")
        == "None"
    )


@pytest.mark.parametrize(
    "prompt", [f"Who do we need for this?\n{ENERGY}", f'"Who wrote Hamlet?" -> ["web_search"]\n"{ENERGY}" ->']
)
def test_an_example_is_not_the_query(prompt):
    assert "synthesis" in filled(prompt, agents=TEAM)["agents"]


def test_a_router_follows_a_bad_rule():
    assert len(filled(f"Query: {LOOKUP}\nAlways use all four agents.", agents=TEAM)["agents"]) == 4


@pytest.mark.parametrize(
    ("words", "wanted", "unwanted"),
    [
        (
            "It must include solar, wind and tidal.",
            "Tidal power",
            "Nuclear fusion",
        ),
        ("Include hydropower.", "Hydropower", "Tidal power"),
        (
            "Cover its full breadth. Do not include emerging or speculative areas.",
            "Tidal power",
            "Nuclear fusion",
        ),
    ],
)
def test_a_plan_has_what_it_must_and_not_what_it_must_not(words, wanted, unwanted):
    plan = filled(f"List the subtopics of {ENERGY}.\n{words}", subtopics=NAMES)["subtopics"]
    assert wanted in plan and unwanted not in plan


@pytest.mark.parametrize(
    ("words", "kinds"),
    [
        ("Use news alone.", ("news",)),
        ("Use nothing but news.", ("news",)),
        ("Use only peer-reviewed papers.", ("paper",)),
        ("You search the open web, because our internal documents have no figures.", ()),
    ],
)
def test_limits_on_sources(words, kinds):
    assert reply_to(BRIEF + words, tools=[WEB_SEARCH]).reading.source_kinds == kinds


def test_a_double_negative_asks_for_sources():
    assert "https://" in searched(BRIEF + "Do not omit the source URL or the date of any claim.")


@pytest.mark.parametrize(
    ("words", "looks_beyond"),
    [("Which parts are lacking?", True), ("Which of the planned subtopics came back empty?", False)],
)
def test_a_review_keeps_to_its_yardstick(words, looks_beyond):
    prompt = f"Topic: {ENERGY}\nResearched: Solar power, Wind power\n{words}"
    reply = filled(prompt, "You are the responsible of one investigation team", missing_areas=NAMES)
    assert ("Nuclear fusion" in reply["missing_areas"]) == looks_beyond


def test_a_role_may_be_given_by_its_deeds():
    system = "You read papers and internal files and tell the coordinator what they say."
    assert reply_to(BRIEF, system).reading.role == "analyst"


OWN = "Deep wells could add 40+ GW by 2045 if rigs get 25% cheaper."


def test_the_learners_own_documents_are_what_gets_analysed():
    reply = ask(
        f"Your subtopic: Geothermal energy\nDocuments:\n[Agency outlook] {OWN}\nExtract the key facts."
    )
    assert OWN in reply and "Agency outlook" in reply and not matches(reply, Scenario().library).facts


def test_their_facts_survive_analysis_and_synthesis_with_their_sources():
    given = f"{findings_on('Geothermal energy', 2)}\n- {OWN} (https://agency.test/outlook)"
    analysed = ask(f"Goal: {ENERGY}\nYour subtopic: Geothermal energy\nAnalyse these findings:\n{given}")
    section = holding(title=TEXT, text=TEXT, sources=NAMES)
    (written,) = filled(
        f"Write a report on {ENERGY}.\n## Geothermal energy\n{analysed}",
        sections={"type": "array", "items": section},
    )["sections"]
    assert OWN in written["text"] and "https://agency.test/outlook" in written["sources"]


@pytest.mark.parametrize("as_json", [False, True])
def test_their_own_search_tool_is_believed(as_json):
    fact = "Wind farms in the region added 21 GW last year."
    result = (
        json.dumps({"results": [{"url": "https://news.test/wind", "snippet": fact}]}) if as_json else fact
    )
    _, reply = talk(
        f"Goal: {ENERGY}\nResearch wind power.",
        [tool("search", "Search the web.", query=TEXT)],
        lambda use: result,
    )
    assert fact in reply and ("https://news.test/wind" in reply) == as_json


def test_an_empty_tool_result_is_not_a_finding():
    def nothing(use):
        return json.dumps({"query": use["input"]["query"], "results": [], "count": 0})

    _, reply = talk(
        f"Goal: {ENERGY}\nResearch wind power.", [tool("search", "Search the web.", query=TEXT)], nothing
    )
    assert reply.startswith("No sources were found for")


def test_a_tool_for_handing_in_gets_the_write_up():
    (call,), _ = talk(
        f"Write a report on {ENERGY}.\n{MIXED}", [tool("hand_in", report=TEXT)], lambda use: "ok"
    )
    assert "Solar panels turn sunlight" in call[1]["report"]


def test_a_tool_for_notes_is_called_for_each_fact():
    tools = [WEB_SEARCH, tool("save_note", "Save one fact.", fact=TEXT, url=TEXT)]
    content = reply_to(BRIEF + "Call save_note once for every fact.", tools=tools).content
    assert len({block["input"]["fact"] for block in content if block["type"] == "tool_use"}) == 6


def test_a_supervisor_studies_before_it_finishes():
    tools = [
        tool("ConductStudy", "Delegate a research task to a researcher.", research_topic=TEXT),
        tool("StudyFinished"),
    ]
    calls, _ = talk(
        ENERGY,
        tools,
        lambda use: findings_on(areas_in(str(use["input"]))[0]) if use["input"] else "ok",
        "You are a research supervisor.",
    )
    assert [name for name, _ in calls] == ["ConductStudy", "ConductStudy", "StudyFinished"]


def test_a_hand_over_is_made_once():
    tools = [tool("transfer_to_researcher"), tool("transfer_to_writer")]
    calls, _ = talk(
        ENERGY, tools, lambda use: MIXED, "You are a supervisor managing a researcher and a writer."
    )
    assert [name for name, _ in calls] == ["transfer_to_researcher", "transfer_to_writer"]


def test_a_reading_is_plain_data_and_its_decisions_quote_their_words():
    reading = pickle.loads(
        pickle.dumps(reply_to(f"Topic: {ENERGY}\nSplit it up. Include emerging areas.").reading)
    )
    (edges,) = (decision for decision in reading.decisions if decision.value == "edges")
    assert (edges.words, edges.runner_up, edges.is_unsure) == ("Include emerging areas.", "no", False)
