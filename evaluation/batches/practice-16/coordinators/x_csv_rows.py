# expect: pass
import csv
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

DRIVER = "You are the coordinator for a batch research job. Output feeds a parser, so no preamble."


def parse_names(text):
    return [
        n for n in (p.strip(' ."`') for p in text.replace("\n", ",").split(",")) if n and n.upper() != "N/A"
    ]


def parse_rows(text):
    for line in text.splitlines():
        row = next(csv.reader([line], skipinitialspace=True), [])
        at = next((i for i, cell in enumerate(row) if cell.startswith("http")), 0)
        if at:
            yield Finding(claim=", ".join(row[:at]), source_url=row[at].strip(), date=" ".join(row[at + 1 :]))


def to_csv(findings):
    return "\n".join('"{}",{},{}'.format(f.claim.replace('"', '""'), f.source_url, f.date) for f in findings)


def coordinator(topic, client):
    table, dead_letter, summary = {}, {}, ""

    def stage(name, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            dead_letter[name] = type(e).__name__
            return ""

    def extract(key):
        prompt = f"Study: {topic}\nSegment: {key}\nSearch for facts on this segment. Return CSV with the header claim,url,date and double-quote the claim. Header only if there are no results."
        if table[key]:
            prompt += f"\nRows we already have (we need other sources):\n{to_csv(table[key])}"
        return list(
            parse_rows(
                stage(key, "You are a web research agent that collects sourced data.", prompt, [WEB_SEARCH])
            )
        )

    def distinct(key):
        return len({f.source_url for f in table[key]})

    def load(keys):
        for k in keys:
            if k.lower() not in map(str.lower, table) and len(table) < 12:
                table[k] = []
        batch, inserted = [k for k in table if distinct(k) < 2 and k not in dead_letter], 0
        with ThreadPoolExecutor(8) as pool:
            for k, rows in zip(batch, pool.map(extract, batch)):
                new = [r for r in rows if r not in table[k]]
                table[k] += new
                inserted += len(new)
        return inserted

    tier = stage(
        "tiering",
        DRIVER,
        f"Input: {topic}\nRate the research required. 0 = none (greeting), 1 = a single fact, 2 = broad multi-part topic. Output the digit only.",
    )
    tier = next((c for c in tier if c in "012"), "2")
    if tier == "0":
        return report_of(topic, [Section(title="Reply", text="No research needed. Happy to help.")], {})
    if tier == "1":
        load([topic])
    else:
        load(
            parse_names(
                stage(
                    "plan",
                    DRIVER,
                    f"Topic: {topic}\nSegment this into 6 to 9 MECE subtopics, including emerging and disputed areas. Output a comma-separated list of short names (no commas inside a name).",
                    model=HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            if not load(
                parse_names(
                    stage(
                        "qa",
                        DRIVER,
                        f"Topic: {topic}\nSegments researched: {', '.join(table)}\nWhich major areas of the topic are missing, including emerging and disputed ones? Output a comma-separated list of short names, or N/A.",
                        model=HUB_MODEL,
                    )
                )
            ):
                break
        summary = stage(
            "summary",
            "You are an analyst who synthesizes collected data.",
            f"Study: {topic}\nclaim,url,date\n{to_csv(sum(table.values(), []))}\n\nSummarize in prose with citations. Flag figures that conflict.",
        )
    coverage = {
        k: "well-covered" if distinct(k) >= int(tier) else "partial" if table[k] else "missing" for k in table
    }
    gaps = [f"{k}: {c}" for k, c in coverage.items() if c != "well-covered"] + [
        f"{k} failed: {e}" for k, e in dead_letter.items()
    ]
    return report_of(
        topic,
        sections_of(summary, table) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
