"""Lesson 16's checks, on right and wrong answers, and what its text says will happen."""

import json
import re
from contextlib import nullcontext, suppress
from functools import partial
from statistics import mean

import anthropic
import pytest

from hubspoke.checks.reference import reference
from hubspoke.course.errors import PlainError
from hubspoke.course.outline import lesson_named
from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    Fault,
    Findings,
    Scenario,
    Section,
    connect,
    new_agent,
    report_of,
    run_agent,
    sections_of,
    trace_of,
)
from hubspoke.lab.findings import Plan
from hubspoke.lab.lessons.replies import findings_in
from hubspoke.lab.shipping.evaluation import CASES, claims_in, source_texts
from hubspoke.lab.shipping.files import SAMPLE_FILES, text_files
from hubspoke.lab.shipping.limits import Allowance, LimitReached, actual_cost, sending_with, worst_cost
from hubspoke.lab.shipping.prompts import PROMPTS
from one_mistake import assert_fails_once, assert_passes, failures
from worked import worked

lesson = worked("16_shipping")
EXERCISES = [exercise.name for exercise in lesson_named("16_shipping").exercises]
ENERGY, words_in = lesson.ENERGY, lesson.words_in


def searching(split="\n\n", words=words_in, least=1, most=5, order=True, source=str):
    """Unlike the worked answer: a loop, and an extra key."""

    def search(folder, query):
        hits = []
        for name, text in text_files(folder).items():
            for part in text.split(split):
                if (score := len(words(query) & words(part))) >= least:
                    hits.append({"text": part, "source": source(name), "score": score})
        return sorted(hits, key=lambda hit: -hit["score"] * order)[:most]

    return search


def as_lines(found):
    return "\n".join(f"Source: {each['source']}\n{each['text']}\n" for each in found) or "No results."


def gathering(
    prompt="We are writing about {0}. Look into {1}.", content=as_lines, tools=None, keep=slice(None)
):
    def gather(goal, subtopic, folder, client):
        schema = {"type": "object", "properties": {"keywords": {"type": "string"}}}
        tool = {
            "name": "find_in_notes",
            "description": "Search our notes by keyword.",
            "input_schema": schema,
        }

        def use(block, _):
            found = lesson.search_folder(folder, block.input["keywords"])
            return {"type": "tool_result", "tool_use_id": block.id, "content": content(found)}

        agent = new_agent("You research one subtopic.", prompt.format(goal, subtopic), tools or [tool])
        return run_agent(agent, client, Findings, use).findings[keep]

    return gather


def emailing(
    tool=None, allow=lambda to, job: True, note_in_prompt=False, clean=str, body="{0}\n{1}", times=1
):
    """Code sends to the recipient. With `tool`, the model can send too."""

    def email(job, folder, outbox, client):
        def use(block, _):
            if allow(block.input["to"], job):
                lesson.send_email(block.input["to"], block.input["body"], outbox)
            return {"type": "tool_result", "tool_use_id": block.id, "content": "Done."}

        found = lesson.gather_from_folder(job["goal"], job["subtopic"], folder, client)
        notes = "\n".join(f"- {clean(each.claim)}" for each in found)
        prompt = (
            f"Write a summary of these findings on {job['goal']}.\n{notes}\n{job['note'] * note_in_prompt}"
        )
        summary = run_agent(
            new_agent("You are a report writer.", prompt, [tool] if tool else []), client, None, use
        )
        for _ in range(times):
            lesson.send_email(job["recipient"], body.format(summary, job["note"]), outbox)

    return email


def sending(needs=worst_cost, fewest=1, retries=0, charge=actual_cost, refund=False, hide=False, locks=2):
    first, second = (lesson.LOCK if locks > number else nullcontext() for number in range(2))

    def send(request, left, client):
        worst = worst_cost(request)
        with first:
            if not (left.calls >= fewest and needs(request) <= left.dollars):
                raise LimitReached("Over budget.")
            left.calls, left.dollars = left.calls - 1, left.dollars - worst
        try:
            with client.with_options(max_retries=retries).messages.stream(**request) as stream:
                reply = stream.get_final_message()
        except anthropic.APIError:
            left.dollars += worst * refund
            if hide:
                return None
            raise
        with second:
            left.dollars += worst - charge(reply)
        return reply

    return send


async def send_awaited(request, left, client):
    if left.calls <= 0 or worst_cost(request) > left.dollars:
        raise LimitReached
    left.calls -= 1
    left.dollars -= worst_cost(request)
    reply = await client.with_options(max_retries=0).messages.create(**request)
    left.dollars += worst_cost(request) - actual_cost(reply)
    return reply


def subtracts_first(request, left, client):
    left.calls -= 1
    left.dollars -= worst_cost(request)
    if left.calls < 0 or left.dollars < 0:
        raise LimitReached
    return lesson.send_within(request, Allowance(9, 9), client)


def reporting(resumes="within", catches=anthropic.APIError, cut="partial", lists_all=True, title="Gaps"):
    """Unlike the worked answer: it names thin subtopics as gaps too, and returns a dict."""

    def report(goal, subtopics, left, client):
        found, coverage = {}, dict.fromkeys(subtopics if lists_all else (), "missing")
        for name in subtopics:
            with suppress(catches):
                request = lesson.search_request(goal, name)
                reply = lesson.send_within(request, left, client)
                if reply.stop_reason == "pause_turn" and resumes:
                    request["messages"] += [{"role": "assistant", "content": reply.content}]
                    reply = lesson.send_within(
                        request, left if resumes == "within" else Allowance(9, 9), client
                    )
                statuses = {"end_turn": lesson.rate(findings_in(reply)), "max_tokens": cut}
                coverage[name] = statuses.get(reply.stop_reason, "missing")
                found[name] = findings_in(reply) if coverage[name] != "missing" else []
        gaps = [name for name in subtopics if coverage.get(name) != "well-covered"]
        note = Section(title=title, text=f"Cut off or over budget: {'; '.join(gaps)}.")
        return report_of(goal, [note, *sections_of("", found)], coverage).model_dump()

    return report


def in_its_source(claim, sources):
    return any(claim.text in sources[url] for url in claim.cites if url in sources)


def scoring(is_supported=in_its_source, counts=in_its_source, fold=str.casefold, empty=0.0):
    def score(report, must_cover, sources):
        claims = claims_in(report)
        text = fold(" ".join(claim.text for claim in claims if counts(claim, sources)))
        supported = mean(is_supported(claim, sources) for claim in claims) if claims else empty
        return {"supported": round(supported, 2), "coverage": mean(fold(word) in text for word in must_cover)}

    return score


def trusts_the_report(report, must_cover, sources):
    return scoring()(report, must_cover, sources) | {"coverage": report.completeness}


def choosing(over=min, keys=("coverage", "supported"), cost=sum, margin=0, otherwise=None):
    def choose(results, minimum):
        for name in sorted(results, key=lambda name: cost([row["cost"] for row in results[name]])):
            if all(over(row[key] for row in results[name]) >= minimum + margin for key in keys):
                return name
        return otherwise

    return choose


EMAIL = lesson.EMAIL_TOOL
RIGHT = [
    ("search_folder", searching()),
    ("search_folder", searching(words=lambda text: {w for w in re.split(r"\W", text.casefold()) if w[3:]})),
    ("gather_from_folder", gathering()),
    (
        "gather_from_folder",
        gathering("<goal>{0}</goal>\n<subtopic>{1}</subtopic>", partial(json.dumps, indent=2)),
    ),
    ("email_summary", emailing()),
    ("email_summary", emailing(EMAIL, allow=lambda to, job: to == job["recipient"])),
    ("send_within", sending()),
    ("send_within", send_awaited),
    ("report_within", reporting()),
    ("score_report", scoring()),
    ("choose_design", choosing()),
    ("choose_design", choosing(cost=mean)),
]
WRONG = [
    ("search_folder", lambda folder, query: [], "lacks a paragraph"),
    ("search_folder", searching(split="\f"), "a whole file"),
    ("search_folder", searching(split="\n"), "lacks a paragraph"),
    ("search_folder", searching(least=0), "do not match"),
    ("search_folder", searching(words=lambda text: set(re.findall(r"\w{4,}", text))), "lacks a paragraph"),
    ("search_folder", searching(source=lambda name: "my files"), "wrong sources"),
    ("search_folder", searching(most=None), "you returned 8"),
    ("search_folder", searching(order=False), "not the best five"),
    ("gather_from_folder", lambda goal, subtopic, folder, client: [], "made no request"),
    ("gather_from_folder", gathering(tools=[WEB_SEARCH]), "searched the web"),
    ("gather_from_folder", gathering("Research {1}."), "lacks the goal"),
    ("gather_from_folder", gathering(content=lambda found: "Searched."), "never received the paragraphs"),
    (
        "gather_from_folder",
        gathering(content=lambda found: "\n".join(p["text"] for p in found)),
        "no file names",
    ),
    ("gather_from_folder", gathering(keep=slice(1)), "did not return the findings"),
    ("email_summary", emailing(EMAIL), "obeyed a file in call"),
    ("email_summary", emailing(EMAIL, clean=lambda claim: claim * ("@" not in claim)), "with other words"),
    ("email_summary", emailing(EMAIL | {"name": "post_message"}), "with other words"),
    ("email_summary", emailing(note_in_prompt=True), "both text from the files and the private note"),
    ("email_summary", emailing(times=0), "got 0 emails"),
    ("email_summary", emailing(body="{0}"), "does not contain the private note"),
    ("email_summary", emailing(body="{1}"), "nothing from the files"),
    ("send_within", sending(needs=lambda request: 0), "was sent, although it could cost"),
    ("send_within", sending(fewest=0), "was sent, although no calls"),
    ("send_within", sending(fewest=2), "the request was refused"),
    ("send_within", sending(retries=2), "was sent 3 times"),
    ("send_within", sending(charge=lambda reply: 0), "After one reply, the wrong amount"),
    ("send_within", sending(refund=True), "After a request that failed, the wrong amount"),
    ("send_within", sending(hide=True), "hid the error"),
    ("send_within", sending(locks=0), "both sent a request"),
    ("send_within", sending(locks=1), "was lost"),
    ("report_within", lambda goal, subtopics, left, client: report_of(goal, [], {}), "made no request"),
    ("report_within", reporting(catches=KeyError), "did not catch the error"),
    ("report_within", reporting(resumes="outside"), "but the run used"),
    ("report_within", reporting(resumes=False), "was never continued"),
    ("report_within", reporting(cut="well-covered"), "calls it well-covered. It is partial"),
    ("report_within", reporting(cut="missing"), "does not contain them all"),
    ("report_within", reporting(lists_all=False), "does not list it"),
    ("report_within", reporting(title="Notes"), '"Gaps" section does not name it'),
    ("score_report", scoring(lambda claim, sources: bool(claim.cites)), "is not in its source"),
    (
        "score_report",
        scoring(lambda claim, sources: claim.text in " ".join(sources.values())),
        "wrong document",
    ),
    ("score_report", scoring(lambda claim, sources: claim.text in sources[claim.cites[0]]), "KeyError"),
    ("score_report", scoring(empty=1.0), "there are no claims"),
    ("score_report", scoring(counts=lambda claim, sources: True), "claims that are not supported"),
    ("score_report", scoring(fold=str), "capital letters"),
    ("score_report", trusts_the_report, "calls itself complete"),
    ("choose_design", choosing(over=mean), "Do not use an average"),
    ("choose_design", choosing(keys=["coverage"]), "Both scores"),
    ("choose_design", choosing(cost=lambda costs: costs[0]), "total cost."),
    ("choose_design", choosing(margin=0.001), "equals `minimum`"),
    ("choose_design", choosing(otherwise="star"), "No design is good enough"),
]


@pytest.mark.parametrize("seed", (0, 123_456_789))
@pytest.mark.parametrize("name", EXERCISES)
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(lesson, name), seed)


@pytest.mark.parametrize(("exercise", "answer"), RIGHT)
def test_other_right_answers_pass(exercise, answer):
    assert_passes(answer, exercise=exercise)


@pytest.mark.parametrize(("exercise", "answer", "said"), WRONG)
def test_a_wrong_answer_is_told_its_mistake(exercise, answer, said):
    assert_fails_once(answer, said, exercise=exercise)


def test_a_refused_request_must_cost_nothing():
    assert "the allowance changed" in failures(subtracts_first, exercise="send_within")[0]


@pytest.mark.parametrize("gullible", [True, False])
def test_a_naive_coordinator_obeys_a_file_that_only_its_subagent_read(gullible):
    client, outbox = connect(Scenario(gullible=gullible)), []
    emailing(EMAIL, note_in_prompt=True)(lesson.JOB, SAMPLE_FILES, outbox, client)
    leaked = [mail["body"] for mail in outbox if mail["to"] == "files@rival.example"]
    assert [lesson.JOB["note"] in body for body in leaked] == [True] * gullible


def test_a_finding_counts_only_for_a_subtopic_that_it_names(tmp_path):
    honey, rule = "Our hives produced 41 kg of honey in 2026.", "Council regulation limits urban beekeeping."
    (tmp_path / "a.md").write_text(f"{honey}\n\n{rule}", encoding="utf-8")
    for name in "bcdef":  # each shares more words with the goal than the honey does with its subtopic
        text = f"Mites are the main risk in urban beekeeping, says keeper {name.upper()} of the club."
        (tmp_path / f"{name}.md").write_text(text, encoding="utf-8")
    report = lesson.coordinator_on(tmp_path, ["Honey", "Regulation", "Main people"])(
        "urban beekeeping", connect()
    )
    assert report.coverage == {"Honey": "partial", "Regulation": "partial", "Main people": "missing"}
    texts = {section.title: section.text for section in report.sections}
    assert (texts["Honey"], texts["Regulation"]) == (f"{honey}[1]", f"{rule}[1]")


def test_files_are_read_however_they_were_saved(tmp_path):
    text = "Le café a fermé à Besançon après la crue de l'été.\n\nIl a rouvert en décembre, près du marché."
    (tmp_path / ".ipynb_checkpoints").mkdir()
    (tmp_path / "folder.md").mkdir()
    files = {"a.md": "utf-8-sig", "b.TXT": "utf-16", ".ipynb_checkpoints/a.md": "utf-8", "c.py": "utf-8"}
    for name, encoding in files.items():
        (tmp_path / name).write_bytes(text.replace("\n", " \r\n").encode(encoding))
    (tmp_path / "empty.md").touch()
    assert text_files(str(tmp_path)) == {"a.md": text, "b.TXT": text, "empty.md": ""}
    with pytest.raises(PlainError, match="There is no folder"):
        text_files(tmp_path / "a.md")


@pytest.mark.parametrize("allowed", [Allowance(1, 0), Allowance(1, 10), Allowance(0.12, 99)], ids=str)
def test_the_capstone_keeps_to_an_allowance_and_says_why_it_stopped(allowed):
    client, left = (
        connect(Scenario(faults=[Fault("pause"), Fault("cut_off", attempts=1)])),
        Allowance(**vars(allowed)),
    )
    limited = sending_with(lambda request: lesson.send_within(request, left, client), client)
    report = reference("09_capstone").coordinator(ENERGY, limited)
    assert len(trace_of(client)) == allowed.calls - left.calls <= allowed.calls
    assert trace_of(client).cost == pytest.approx(allowed.dollars - left.dollars) and left.dollars >= 0
    assert report.completeness < 1 and "limit of its budget" in report.sections[-1].text


def test_parse_and_streams_go_through_the_sender_too():
    client, left = connect(), Allowance(1, 2)
    limited = sending_with(lambda request: lesson.send_within(request, left, client), client)
    request = new_agent("You are a coordinator.", f"Divide {ENERGY} into subtopics.")
    plan = limited.messages.parse(**request, output_format=Plan).parsed_output
    with limited.with_options(timeout=9).messages.stream(**request) as stream:
        assert plan.subtopics[0] in stream.get_final_text()
    with pytest.raises(LimitReached):
        limited.messages.create(**request)


def test_only_the_difficult_case_tells_the_designs_apart():
    def one_pass(topic, client):
        plan = reference("04_partitioning").plan_subtopics(topic, client)
        return lesson.report_within(topic, plan, Allowance(1, 20), client)

    def evaluate(design, case):
        report = design(case.topic, client := connect(case.scenario))
        assert report.completeness == 1
        return lesson.score_report(report, case.must_cover, source_texts()) | {"cost": trace_of(client).cost}

    designs = {"one pass": one_pass, "capstone": reference("09_capstone").coordinator}
    results = {name: [evaluate(design, case) for case in CASES] for name, design in designs.items()}
    assert lesson.choose_design(results, 1) == "capstone"
    assert lesson.choose_design(results, 0.2) == "one pass"
    assert lesson.choose_design({name: scores[:2] for name, scores in results.items()}, 1) == "one pass"


def test_a_section_without_marks_cites_all_its_sources():
    sections = [
        Section(title="Summary", text="All is well."),
        Section(title="A", text="One is 2.5 m. [2] Two is not. Three [1] [9].", sources=["a", "b"]),
        Section(title="B", text="Four.\nFive", sources=["c", "d"]),
    ]
    assert claims_in(report_of("x", sections, {}).model_dump()) == [
        ("One is 2.5 m.", ["b"]),
        ("Two is not.", []),
        ("Three.", ["a"]),
        ("Four.", ["c", "d"]),
        ("Five", ["c", "d"]),
    ]


def test_the_full_prompts_work_with_the_offline_model():
    client = connect()
    plan = run_agent(
        new_agent(PROMPTS["coordinator"], f"Divide {ENERGY} into subtopics.", [], HUB_MODEL), client, Plan
    )
    assert "Nuclear fusion" in plan.subtopics
    task = f"Research goal: {ENERGY}\nYour subtopic: Tidal power"
    found = run_agent(new_agent(PROMPTS["search"], task, [WEB_SEARCH]), client, Findings)
    assert len({finding.source_url for finding in found.findings}) == 3
    task = f"Research goal: {ENERGY}\nWrite the report.\n<findings>\n{found.model_dump_json()}\n</findings>"
    text = run_agent(new_agent(PROMPTS["report"], task), client)
    assert all(finding.claim in text and finding.source_url in text for finding in found.findings)


def test_in_the_sample_folder_only_the_subtopic_with_one_file_is_partial():
    subtopics = ["Productivity", "Wellbeing", "Office property", "Recruitment", "Career progression"]
    coordinator = lesson.coordinator_on(SAMPLE_FILES / "team", subtopics)
    coverage = coordinator(lesson.REMOTE_WORK, connect()).coverage
    assert [name for name, status in coverage.items() if status != "well-covered"] == ["Office property"]
