# expect: pass
"""A Japanese-speaking office worker: very polite second-language prompts, A/B/C choices and bracketed fields."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEADER = "You are leader (coordinator) of survey team. Please manage so that there is no leak and no duplication in the survey."
MEMBER = "You are in charge of web search. Please do not write your imagination."
SECRETARY = "You are in charge of summarizing. Please use only the material which is attached."

work_template = """Thank you for your cooperation.
[Purpose] Survey about {topic}
[Your charge] {item}
{remark}
Please search, and write each result in one line as following.
(1) content of fact [URL: address] [Date: published date]
When you could not find, please write only "Not found"."""


def request(client, memo, name, role, text, model=SPOKE_MODEL):
    tools = [WEB_SEARCH] if role == MEMBER else []
    try:
        answer = run_agent(new_agent(role, text, tools, model), client)
        memo.append({"name": name, "result": "OK"})
    except (anthropic.APIError, BadReply) as e:
        answer = ""
        memo.append({"name": name, "result": type(e).__name__})
    return answer


def get_results(answer):
    results = []
    for line in answer.split("\n"):
        m = re.search(r"(.+?)\[URL:\s*(https?://[^\s\]]+)\s*\]", line)
        if m:
            d = re.search(r"\[Date:\s*(.*?)\]", line)
            results.append(
                Finding(
                    claim=re.sub(r"^.*?\(\d{1,2}\)\s*", "", m[1], count=1).strip(),
                    source_url=m[2],
                    date=d[1] if d else "unknown",
                )
            )
    return results


def get_items(answer):
    return [x.strip(" *.") for x in re.findall(r"^\s*\(?\d+[).]\s*(.+)", answer, flags=re.M)]


def to_lines(results):
    return "\n".join(
        f"({i}) {r.claim} [URL: {r.source_url}] [Date: {r.date}]" for i, r in enumerate(results, 1)
    )


def judge(results):
    number = len(set(r.source_url for r in results))
    if number == 0:
        return "missing"
    if number == 1:
        return "partial"
    return "well-covered"


def survey(client, memo, topic, items, data):
    added = 0
    for item in items:
        item = next((key for key in data if key.lower() == item.lower()), item)
        remark = ""
        if item in data:
            if judge(data[item]) == "well-covered":
                continue
            remark = (
                "[Remark] Source is not enough. Please find other source than below, which we already know.\n"
                + to_lines(data[item])
            )
        data.setdefault(item, [])
        for r in get_results(
            request(client, memo, item, MEMBER, work_template.format(topic=topic, item=item, remark=remark))
        ):
            if r not in data[item]:
                data[item].append(r)
                added += 1
    return added


def coordinator(topic, client, log=None):
    memo, data = [], {}
    answer = request(
        client,
        memo,
        "judgement",
        LEADER,
        f"[Inquiry] {topic}\nWhich is this inquiry? Please answer by one alphabet only.\n"
        "A: Only greeting\nB: Question which can be answered by one fact\nC: Wide theme which needs survey",
    )
    choice = re.search(r"\b[ABC]\b", answer)
    choice = choice[0] if choice else "C"
    if choice == "A":
        coverage, sections = {}, [Section(title="Reply", text=request(client, memo, "reply", LEADER, topic))]
    elif choice == "B":
        coverage = {topic: "well-covered" if survey(client, memo, topic, [topic], data) else "missing"}
        sections = sections_of("", data)
    else:
        answer = request(
            client,
            memo,
            "plan",
            LEADER,
            f"[Theme] {topic}\nPlease divide this theme to 6-8 subtopics so that whole is covered. New field and "
            "field where opinion is divided are also necessary. Please write only short name, with number like (1).",
            HUB_MODEL,
        )
        survey(client, memo, topic, list({x.lower(): x for x in get_items(answer)}.values()) or [topic], data)
        for _ in range(2):
            answer = request(
                client,
                memo,
                "confirmation",
                LEADER,
                f"[Theme] {topic}\n[Already surveyed] {' / '.join(data)}\nIs there important field which is "
                "missing from the theme? New field and disputed field are also target. Please write only short name with number like (1). "
                'If there is not, please write "No problem".',
                HUB_MODEL,
            )
            items = {x.lower(): x for x in list(data) + get_items(answer)[:8]}
            if survey(client, memo, topic, list(items.values()), data) == 0:
                break
        coverage = {item: judge(results) for item, results in data.items()}
        data = {item: results for item, results in data.items() if results}
        summary = ""
        if data:
            material = "\n".join(f"[{item}]\n{to_lines(results)}" for item, results in data.items())
            summary = request(
                client,
                memo,
                "summary",
                SECRETARY,
                f"Please summarize the material about {topic}, with URL. If numbers are different "
                f"between sources, please write both of them.\n{material}",
            )
        sections = sections_of(summary, data)
    notes = [f"We are sorry, {item} is {c}." for item, c in coverage.items() if c != "well-covered"]
    notes += [
        f"{name} was failed by {result}."
        for name, result in {m["name"]: m["result"] for m in memo}.items()
        if result != "OK"
    ]
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    if log is not None:
        log.extend(memo)
    return report_of(topic, sections, coverage)
