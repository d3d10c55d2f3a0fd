# expect: pass
"""Line templates with prefixes and pipes."""

from collections import defaultdict

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, report_of, sections_of

CONTROL = "You are the coordinator of a research job. Your output is read by a script, so follow the line format exactly."


def send(client, model, system, text, **kw):
    reply = client.messages.create(
        model=model, system=system, max_tokens=5000, messages=[{"role": "user", "content": text}], **kw
    )
    return "".join(b.text for b in reply.content if b.type == "text")


def rows(prefix, text):
    return [line.split(prefix, 1)[1].strip() for line in text.splitlines() if prefix in line]


def fetch(client, topic, part, table):
    text = f"GOAL: {topic}\nTASK: research {part}\n"
    for f in table[part]:
        text += f"KNOWN: {f.claim} ({f.source_url})\n"
    if table[part]:
        text += "GAP: need a source other than the known one\n"
    text += "Write each result on a new line as\nFACT: <claim> | <url> | <date>\nWrite NOTHING FOUND if there are no sources."
    try:
        reply = send(client, SPOKE_MODEL, "You are a web search worker.", text, tools=[WEB_SEARCH])
    except anthropic.APIError:
        return
    for row in rows("FACT:", reply):
        cells = [c.strip() for c in row.rsplit("|", 2)]
        if len(cells) == 3 and cells[1].startswith("http"):
            table[part].append(Finding(claim=cells[0], source_url=cells[1], date=cells[2]))


def grades(table):
    levels = ["missing", "partial", "well-covered"]
    return {p: levels[min(2, len({f.source_url for f in fs}))] for p, fs in table.items()}


def coordinator(topic, client):
    table = defaultdict(list)
    mode = send(
        client,
        SPOKE_MODEL,
        CONTROL,
        f"QUERY: {topic}\nReply MODE: LOOKUP if one fact answers it, otherwise MODE: SURVEY",
    )
    if "LOOKUP" in mode:
        fetch(client, topic, topic, table)
        return report_of(topic, sections_of("", table), grades(table))
    parts = rows(
        "PART:",
        send(
            client,
            HUB_MODEL,
            CONTROL,
            f"TOPIC: {topic}\nSplit it into 6+ distinct parts that cover everything, emerging and disputed areas too. One per line:\nPART: <short name>",
        ),
    )
    passes = 0
    while parts and passes < 3:
        passes += 1
        for part in parts:
            fetch(client, topic, part, table)
        review = send(
            client,
            HUB_MODEL,
            CONTROL,
            f"TOPIC: {topic}\nRESEARCHED: {'; '.join(table)}\nFor each area of the topic that is not researched (emerging and disputed too) write\nMISSING: <short name>\nIf there is none write only COMPLETE",
        )
        for part in rows("MISSING:", review):
            table.setdefault(part, [])
        parts = [p for p, g in grades(table).items() if g != "well-covered"]
    dump = "\n".join(f"{p} | {f.claim} | {f.source_url} | {f.date}" for p in table for f in table[p])
    summary = send(
        client,
        SPOKE_MODEL,
        "You are a synthesis worker.",
        f"GOAL: {topic}\nSummarise these findings in prose.\n{dump}",
    )
    return report_of(topic, sections_of(summary, table), grades(table))
