# expect: pass
"""A support technician: ticket-style prompts, yes/no questions, and replies as labelled lines."""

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

DISPATCH = "You are the dispatcher who coordinates a research queue. You open tickets for other agents and check nothing slips through."
FIELD = "You work web search tickets. Only log what you can back up with a link."
CLOSER = "You close out research jobs by summarizing the ticket notes. Do not add outside info."


def labelled(text):
    for line in (text or "").splitlines():
        hit = re.match(r"[\s\-\d.]*([A-Za-z]+)\s*:\s*(.*)", line.replace("**", ""))
        if hit:
            yield hit[1].upper(), hit[2].strip()


def parse_notes(text):
    records = []
    for label, value in labelled(text):
        if label == "FACT":
            records.append({"claim": value, "source_url": "", "date": ""})
        elif records and label == "SOURCE" and (link := re.search(r"https?://[^\s>\])]+", value)):
            records[-1]["source_url"] = link[0]
        elif records and label == "DATE":
            records[-1]["date"] = value
    return [Finding(**r) for r in records if r["source_url"]]


def print_notes(notes):
    return "\n\n".join(f"FACT: {n.claim}\nSOURCE: {n.source_url}\nDATE: {n.date}" for n in notes)


def submit(client, log, role, body, model=SPOKE_MODEL):
    try:
        text = run_agent(new_agent(role, body, [WEB_SEARCH] if role == FIELD else [], model), client)
    except (anthropic.APIError, BadReply) as e:
        log.append({"ticket": len(log) + 1, "status": "error", "detail": str(e)})
        return None
    log.append({"ticket": len(log) + 1, "status": "closed", "detail": body[:50]})
    return text


def work_ticket(client, log, topic, item, notes):
    body = f"Parent request: {topic}\nThis ticket: {item}\n\n"
    if notes:
        body += f"Reopened because we only have one source. Previous notes, do not resend:\n{print_notes(notes)}\n\n"
    body += "Use this template for every result:\nFACT: <what you found>\nSOURCE: <url>\nDATE: <date>\n\nIf there are no results just say NO RESULTS."
    text = submit(client, log, FIELD, body)
    return None if text is None else [n for n in parse_notes(text) if n not in notes]


def says_yes(text):
    return (text or "").strip(" *\n").lower().startswith("yes")


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    if says_yes(
        submit(
            client,
            log,
            DISPATCH,
            f"Request: {topic}\nIs this only a greeting or a thank you? Answer yes or no.",
        )
    ):
        return report_of(
            topic, [Section(title="Reply", text=submit(client, log, DISPATCH, topic) or "No problem.")], {}
        )
    if says_yes(
        submit(
            client,
            log,
            DISPATCH,
            f"Request: {topic}\nCan this be resolved by looking up a single fact? Answer yes or no.",
        )
    ):
        notes = work_ticket(client, log, topic, topic, [])
        if notes:
            return report_of(topic, sections_of("", {topic: notes}), {topic: "well-covered"})
        return report_of(
            topic,
            [Section(title="Gaps", text="Search error." if notes is None else "No results.")],
            {topic: "missing"},
        )

    queue, errored = {}, {}
    asks = [
        "Break it into 6-9 subtopics with no overlap and full coverage (include anything new or disputed).",
        "Tickets done so far: {done}\nCheck for major subtopics that never got a ticket, new or disputed ones as well. Say ALL CLEAR if there aren't any.",
        None,
    ]
    for number, ask in enumerate(asks):
        if ask:
            body = f"Request: {topic}\n{ask.format(done=', '.join(queue))}\nOne per line, formatted as\nSUBTOPIC: <short name>"
            for label, value in labelled(submit(client, log, DISPATCH, body, HUB_MODEL)):
                if (
                    label == "SUBTOPIC"
                    and value
                    and value.lower() not in [q.lower() for q in queue]
                    and len(queue) < 12
                ):
                    queue[value] = []
        if not queue:
            queue[topic] = []
        added = 0
        for item, notes in queue.items():
            if len({n.source_url for n in notes}) < 2:
                new = work_ticket(client, log, topic, item, notes)
                errored[item] = new is None
                notes.extend(new or [])
                added += len(new or [])
        if number and not added:
            break

    resolved = {item: notes for item, notes in queue.items() if notes}
    summary = ""
    if resolved:
        history = "\n\n".join(f"== {item} ==\n{print_notes(notes)}" for item, notes in resolved.items())
        summary = (
            submit(
                client,
                log,
                CLOSER,
                f"Parent request: {topic}\nSummarize the notes below and mention any mismatches between sources.\n\n{history}",
            )
            or ""
        )
    coverage = {
        item: ["missing", "partial", "well-covered"][min(2, len({n.source_url for n in notes}))]
        for item, notes in queue.items()
    }
    still_open = [
        f"{i} - {'search error' if errored[i] else 'needs more sources'}"
        for i in queue
        if coverage[i] != "well-covered"
    ]
    sections = sections_of(summary, resolved)
    if still_open:
        sections.append(Section(title="Gaps", text="\n".join(still_open)))
    return report_of(topic, sections, coverage)
