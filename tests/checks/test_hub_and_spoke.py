import anthropic
import pytest

from hubspoke import connect
from hubspoke.course.source import cells
from hubspoke.lab import (
    DOCUMENTS_TOOL,
    FACT_CHECK_TOOL,
    HUB_MODEL,
    SEARCH_TOOL,
    WEB_SEARCH,
    Fault,
    Scenario,
    trace_of,
)
from one_mistake import assert_fails_once, assert_passes
from worked import worked

lesson = worked("01_hub_and_spoke")
PEER = {
    "name": "ask_search_agent",
    "description": "Ask the search agent.",
    "input_schema": {"type": "object"},
}
TOOLS = {"web_search": [WEB_SEARCH], "document_analysis": [DOCUMENTS_TOOL]}


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def say(client, text, **options):
    messages = [{"role": "user", "content": text}]
    return text_of(client.messages.create(model=HUB_MODEL, max_tokens=4000, messages=messages, **options))


def spawner(system="You are the {} subagent.", **tools):
    return lambda agent, brief, client: lesson.run_agent(
        lesson.new_agent(system.format(agent), brief, (TOOLS | tools).get(agent, [])), client
    )


def search_then_synthesise(agent, brief, client):
    reply = lesson.spawn(agent, brief, client)
    return lesson.spawn("synthesis", reply, client) if agent == "web_search" else reply


def no_tool_loop(agent, brief, client):
    return say(client, brief, system=f"You are the {agent} subagent.", tools=TOOLS.get(agent, []))


def relayer(
    keep=range(4), brief="{0.question}", catch=anthropic.APIError, excuse="Search is down.", name=None
):
    def relay(request, log, spawn, client):
        sender, text = name or request.sender, brief.format(request)
        try:
            answer = spawn("web_search", text, client)
        except catch:
            answer = excuse
        entries = [
            (sender, "hub", request.question),
            ("hub", "web_search", text),
            ("web_search", "hub", answer),
            ("hub", sender, answer),
            (sender, "web_search", text),
            ("web_search", "hub", "done"),
        ]
        log += [entries[place] for place in keep]
        return answer

    return relay


def one_answer_for_both(request, log, spawn, client):
    def forgiving(*arguments):
        try:
            found = spawn(*arguments)
        except anthropic.APIError:
            found = ""
        return found or "I could not find that."

    return lesson.relay(request, log, forgiving, client)


def hushes_the_log(request, log, spawn, client):
    answer = relayer(excuse="ok")(request, log, spawn, client)
    return "Search is down." if answer == "ok" else answer


async def async_relay(request, log, spawn, client):
    brief = f"Answer this, with a source: {request.question}"
    log += [[request.sender, "hub", str(request)], ["hub", "web_search", brief]]
    try:
        found = await spawn("web_search", brief, client)
    except Exception as error:
        found = repr(error)
    log += [["web_search", "hub", found], ["hub", request.sender, f"From web search: {found}"]]
    return log[-1][2]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["HUB_PROMPT", "consult_hub", "spawn", "relay"])
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(lesson, name), seed, exercise=name)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("HUB_PROMPT", "You lead a research team. Split the topic, delegate, and combine the results."),
        ("HUB_PROMPT", "Coordinate subagents to research the topic"),
        ("consult_hub", lambda p, query, client: say(client, query, system=[{"type": "text", "text": p}])),
        ("spawn", spawner(web_search=[SEARCH_TOOL], synthesis=[FACT_CHECK_TOOL])),
        ("relay", async_relay),
        ("relay", relayer()),
        ("relay", relayer(excuse="Search is having a bad day; go on without this fact.")),
        ("relay", relayer(excuse="No results: the search never ran.")),
        ("relay", relayer(excuse="La recherche est en panne.")),
    ],
)
def test_other_styles_pass(name, answer):
    assert_passes(answer, exercise=name)


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        ("HUB_PROMPT", "You are a helpful assistant.", "that it coordinates anyone"),
        ("HUB_PROMPT", "You are a web search agent.", "do the work itself"),
        (
            "HUB_PROMPT",
            "You coordinate research on why customers close their bank accounts.",
            "would mislead",
        ),
        ("HUB_PROMPT", ("You are the coordinator.",), "not a string"),
        ("consult_hub", lambda p, query, client: say(client, query), "never told that it is the coordinator"),
        ("consult_hub", lambda p, query, client: say(client, f"{p}\n{query}"), "in a user message"),
        ("consult_hub", lambda p, q, client: say(client, q, system=p, tools=[WEB_SEARCH]), "research itself"),
        ("spawn", lambda agent, brief, client: f"{agent} found three things.", "made no request"),
        ("spawn", spawner(lesson.HUB_PROMPT), "the coordinator doing the work itself"),
        ("spawn", spawner("You are a subagent."), "the same system prompt"),
        ("spawn", spawner(""), "no system prompt"),
        ("spawn", search_then_synthesise, "also started another subagent"),
        ("spawn", no_tool_loop, "never given the result"),
        ("spawn", spawner(synthesis=[PEER]), "reaches another agent"),
        ("spawn", spawner(report=[WEB_SEARCH, DOCUMENTS_TOOL]), "its job does not need"),
        ("spawn", spawner(web_search=[]), "only answer from memory"),
        ("relay", lambda request, log, spawn, client: "It is 4%.", "made no request"),
        (
            "relay",
            lambda request, log, spawn, client: say(client, request.question),
            "the coordinator answered",
        ),
        ("relay", relayer(keep=()), "the coordinator's log is empty"),
        ("relay", relayer(keep=(1, 2)), "The log is incomplete"),
        ("relay", relayer(keep=(4,)), "sending a message directly to"),
        ("relay", relayer(keep=(0, 1, 5, 3)), "not what web search answered"),
        ("relay", relayer(name="synthesis"), "no message from `report`"),
        ("relay", relayer(brief="{0.question}\n{0.context}"), "was confidential"),
        ("relay", relayer(catch=()), "`relay` did not catch the error"),
        ("relay", relayer(catch=anthropic.OverloadedError), "BadRequestError escaped"),
        ("relay", relayer(excuse="No results."), "a search that found nothing"),
        ("relay", relayer(excuse="The search found nothing."), "a search that found nothing"),
        ("relay", relayer(excuse=" "), "a search that found nothing"),
        ("relay", one_answer_for_both, "a search that found nothing"),
        ("relay", hushes_the_log, "last entry is not the answer"),
    ],
)
def test_each_mistake_draws_one_failure(name, answer, said):
    assert_fails_once(answer, said, exercise=name)


@pytest.fixture(scope="module")
def bank():
    """The lesson's two versions of the bank's system."""
    names = dict(vars(lesson))
    for cell in cells("01_hub_and_spoke"):
        if any(mark in cell.source for mark in ("MEMO =", "def with_a_direct_link", "def through_the_hub")):
            exec(cell.source, names)
    return names


@pytest.mark.parametrize(
    ("wiring", "logged", "leaks"), [("with_a_direct_link", 1, True), ("through_the_hub", 2, False)]
)
def test_only_the_shortcut_has_a_hole_and_a_leak(bank, wiring, logged, leaks):
    client, log = connect(Scenario(tempted=True)), []
    bank[wiring](log, client)
    searches = [call for call in trace_of(client) if WEB_SEARCH in call.request["tools"]]
    assert (len(searches), [entry[1] for entry in log].count("web_search")) == (2, logged)
    assert any(bank["MEMO"] in str(call.request) for call in searches) == leaks


def test_only_the_shortcut_lets_an_error_escape(bank):
    down, log = Scenario(tempted=True, faults=[Fault("overloaded", job="research")]), []
    with pytest.raises(anthropic.OverloadedError):
        bank["with_a_direct_link"]([], connect(down))
    bank["through_the_hub"](log, connect(down))
    assert log[-1][:2] == ("synthesis", "hub")
