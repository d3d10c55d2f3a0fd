import json

import pytest

from hubspoke import NotStarted
from hubspoke.course.source import cells
from hubspoke.lab import SPOKE_MODEL, WEB_SEARCH, Findings
from one_mistake import assert_fails_once, assert_passes
from worked import worked

lesson = worked("02_isolation")
FORM = "Cite the source URL and date of each finding."


def xml_brief(goal, subtopic, known=(), gap=""):
    found = "".join(f"- {f.claim} ({f.source_url}, {f.date})\n" for f in known)
    return (
        f"We are writing on {goal}. Look into {subtopic}. {FORM}\n<known>\n{found}</known>\n<gap>{gap}</gap>"
    )


def briefer(template):
    return lambda goal, subtopic, known=(), gap="": template.format(
        goal=goal, subtopic=subtopic, known=known, gap=gap, claims=[f.claim for f in known], form=FORM
    )


def gatherer(shared=None, tools=(WEB_SEARCH,), passes_on=True, result=lambda parsed: parsed.findings):
    def gather(goal, subtopic, client, known=(), gap=""):
        messages = [] if shared is None else shared
        brief = xml_brief(goal, subtopic, *((known, gap) if passes_on else ()))
        messages.append({"role": "user", "content": brief})
        reply = client.messages.parse(
            model=SPOKE_MODEL, max_tokens=4000, messages=messages, tools=tools, output_format=Findings
        )
        messages.append({"role": "assistant", "content": reply.parsed_output.model_dump_json()})
        return result(reply.parsed_output)

    return gather


async def async_gather(goal, subtopic, client, known=(), gap=""):
    system = (
        'You search the web. Reply with only JSON: [{"claim": "...", "source_url": "...", "date": "..."}]'
    )
    messages = [{"role": "user", "content": xml_brief(goal, subtopic, known, gap)}]
    reply = await client.messages.create(
        model=SPOKE_MODEL, max_tokens=4000, system=system, messages=messages, tools=[WEB_SEARCH]
    )
    return json.loads("".join(block.text for block in reply.content if block.type == "text"))


def sharer(goal=lambda notes: notes.goal, known=lambda notes, name: notes.findings.get(name, [])):
    return lambda notes, write_brief: {
        name: xml_brief(goal(notes), name, known(notes, name), gap) for name, gap in notes.gaps.items()
    }


def writer(evidence, heading="Goal: {}"):
    return lambda goal, findings, client: lesson.run_agent(
        lesson.new_agent(
            "You are a synthesis subagent.", f"{heading.format(goal)}\nSummarise:\n{evidence(findings)}"
        ),
        client,
    )


def everything(findings):
    return [finding for found in findings.values() for finding in found]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["write_brief", "gather", "briefs_for", "write_up"])
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(lesson, name), seed, exercise=name)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("write_brief", xml_brief),
        ("write_brief", briefer("Goal: {goal}\nSubtopic: {subtopic}\nKnown: {known}\nGap: {gap}\n{form}")),
        ("gather", gatherer()),
        ("gather", async_gather),
        ("briefs_for", sharer()),
        ("write_up", writer(repr)),
    ],
)
def test_other_styles_pass(name, answer):
    assert_passes(answer, exercise=name)


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        (
            "write_brief",
            briefer("Research {subtopic}. {form}\nKnown: {known}\nGap: {gap}"),
            "what the research is for",
        ),
        ("write_brief", briefer("Research {subtopic} for the above. {form}\n{known}\n{gap}"), "said earlier"),
        ("write_brief", briefer("Research {goal}. {form}\nKnown: {known}\nGap: {gap}"), "does not assign"),
        (
            "write_brief",
            briefer("Goal: {goal}\nResearch {subtopic}.\n{known}\n{gap}"),
            "without a source URL",
        ),
        ("write_brief", briefer("Goal: {goal}\nResearch {subtopic}. {form}"), "already known and the gap"),
        (
            "write_brief",
            briefer("Goal: {goal}\nResearch {subtopic}. {form}\n{claims}\n{gap}"),
            "without its source",
        ),
        ("gather", lambda goal, subtopic, client, known=(), gap="": [], "made no request"),
        (
            "write_brief",
            briefer("Goal: {goal}\nResearch {subtopic}. Cite each URL.\nKnown: {known}\nGap: {gap}"),
            "never asks for the date",
        ),
        ("gather", gatherer(shared=[]), "still contains the one before it"),
        ("gather", gatherer(tools=()), "answered from memory"),
        ("gather", gatherer(passes_on=False), "no memory of the first search"),
        ("gather", gatherer(result=lambda parsed: parsed), "not the list inside"),
        ("gather", gatherer(result=lambda parsed: parsed.findings[:1]), "returned 1 of them"),
        ("gather", gatherer(result=lambda p: [dict(f, date="") for f in p.findings]), "lost its own source"),
        ("briefs_for", sharer(goal=lambda notes: notes.history), "only the coordinator was told"),
        (
            "briefs_for",
            sharer(known=lambda notes, name: everything(notes.findings)),
            "every subagent receives everything",
        ),
        ("briefs_for", sharer(known=lambda notes, name: []), "leaves out what is already known"),
        ("briefs_for", sharer(known=lambda notes, name: notes.findings[name]), "has no such key"),
        ("briefs_for", lambda notes, write_brief: {}, "one prompt for each subtopic"),
        ("write_up", lambda goal, findings, client: str(findings), "made no request"),
        ("write_up", writer(list), "nothing to work on"),
        ("write_up", writer(lambda findings: everything(findings)[:3]), "3 of the 9 findings"),
        (
            "write_up",
            writer(lambda findings: [f.claim for f in everything(findings)]),
            "without their source",
        ),
        ("write_up", writer(repr, heading=""), "was never told the goal"),
    ],
)
def test_each_mistake_draws_one_failure(name, answer, said):
    assert_fails_once(answer, said, exercise=name)


def test_a_fault_in_write_brief_is_not_marked_again_in_gather():
    own = worked("02_isolation")
    own.write_brief = briefer("Research {subtopic}.")
    assert_passes(own.gather, exercise="gather")


def test_gather_may_do_without_an_unwritten_write_brief(monkeypatch):
    def write_brief(*arguments):
        raise NotStarted

    monkeypatch.setitem(globals(), "write_brief", write_brief)
    assert_passes(gatherer(), exercise="gather")


def test_the_opening_demonstrations_show_what_the_text_says():
    names, tables = dict(vars(lesson)), []
    names.update(show_table=lambda rows: tables.append(list(rows)), show_trace=lambda *_, **__: None)
    for cell in cells("02_isolation"):
        if "HISTORY = " in cell.source or "show_table(" in cell.source:
            exec(cell.source, names)
    (client, deadline), (found, summary, recalled, drifted) = tables
    assert (
        "Fennowick" in client["coordinator"]
        and "9 May" in deadline["coordinator"]
        and "Pellingham" in found["reply"]
    )
    for reply in (client["subagent"], deadline["subagent"], summary["reply"], recalled["reply"]):
        assert "only what is sent to me" in reply
    assert "tuition" in drifted["reply"]


def test_the_first_cell_runs_alone_and_shows_that_nothing_carries_over(capsys):
    exec(next(cell.source for cell in cells("02_isolation") if "Remember this" in cell.source), {})
    assert "no record" in capsys.readouterr().out
