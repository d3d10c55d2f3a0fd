# expect: pass
"""A business analyst who lives in spreadsheets: findings come back as CSV, and plans as numbered lists."""

import csv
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

MANAGER = "You are a project manager coordinating a team of research analysts. You scope the work and check it for completeness."
ANALYST = "You are a desk research analyst. You collect data points from the web and always record where each came from."
SENIOR = "You are a senior analyst. You combine the team's data into a management summary, without adding data of your own."


def read_numbered(text):
    return [item.strip(" *") for item in re.findall(r"^\s*\d+[.)]\s+(.+)$", text, re.M)][:12]


def read_csv(text):
    rows = []
    for line in text.splitlines():
        cells = [cell.strip() for cell in next(csv.reader([line], skipinitialspace=True), [])]
        for i, cell in enumerate(cells):
            if i > 0 and cell.startswith("http"):
                rows.append(
                    Finding(claim=", ".join(cells[:i]), source_url=cell, date=", ".join(cells[i + 1 :]))
                )
                break
    return rows


def count_sources(rows):
    return len(set(row.source_url for row in rows))


def ask(client, log, task, role, prompt, model=SPOKE_MODEL):
    tools = [WEB_SEARCH] if role == ANALYST else []
    try:
        answer = run_agent(new_agent(role, prompt, tools, model), client)
        log.append({"task": task, "status": "OK"})
        return answer
    except (anthropic.APIError, BadReply) as error:
        log.append({"task": task, "status": type(error).__name__})
        return ""


def fill_tab(client, log, topic, tab, rows):
    prompt = f"Project: {topic}\nCategory: {tab}\n\n"
    if rows:
        prompt += "The data points below are already collected. They come from one source only, so please find additional sources.\n"
        for row in rows:
            prompt += f"- {row.claim} ({row.source_url})\n"
    prompt += "\nPlease return your data as CSV with the header finding,source_url,date and put every field in double quotes. If there is no data, return the header only."
    added = 0
    for row in read_csv(ask(client, log, tab, ANALYST, prompt)):
        if row not in rows:
            rows.append(row)
            added += 1
    return added


def coordinator(topic, client, log=None):
    if log is None:
        log = []
    workbook = {}
    summary = ""

    # Step 1: size the request
    answer = ask(
        client,
        log,
        "Sizing",
        MANAGER,
        f"Request: {topic}\n\nWhich tier is this request?\n1 = greeting or thank-you, no work needed\n2 = one data point\n3 = full study of a broad topic\n\nAnswer with the number only.",
    )
    digit = re.search(r"[123]", answer)
    tier = digit.group() if digit else "3"
    if tier == "1":
        return report_of(topic, [Section(title="Reply", text=ask(client, log, "Reply", MANAGER, topic))], {})

    if tier == "2":
        workbook[topic] = []
        fill_tab(client, log, topic, topic, workbook[topic])
    else:
        # Step 2: first pass, then up to two rounds on the gaps
        for round_no in range(3):
            if round_no == 0:
                prompt = f"Project: {topic}\n\nPlease segment this into 6 to 10 categories that cover 100% of it with no double counting. Include emerging and disputed categories. Numbered list, category names only."
            else:
                prompt = f"Project: {topic}\nCategories to date: {', '.join(workbook)}\n\nPlease do a gap analysis against the full project scope, including emerging and disputed categories. Give any major missing categories as a numbered list, names only, or write N/A."
            for tab in read_numbered(ask(client, log, "Scoping", MANAGER, prompt, HUB_MODEL)):
                if tab.lower() not in ["n/a"] + [t.lower() for t in workbook]:
                    workbook[tab] = []
            if not workbook:
                workbook[topic] = []
            added = 0
            for tab, rows in workbook.items():
                if count_sources(rows) < 2:
                    added += fill_tab(client, log, topic, tab, rows)
            if round_no > 0 and added == 0:
                break
        # Step 3: summary
        data = "\n".join(
            f"{tab}: {r.claim} ({r.source_url}, {r.date})" for tab, rows in workbook.items() for r in rows
        )
        if data:
            summary = ask(
                client,
                log,
                "Summary",
                SENIOR,
                f"Project: {topic}\n\nPlease write the management summary. Highlight any figures that do not reconcile and show both sources.\n\nData:\n{data}",
            )

    coverage, gaps = {}, []
    for tab, rows in workbook.items():
        if count_sources(rows) >= 2 or (tier == "2" and rows):
            coverage[tab] = "well-covered"
        else:
            coverage[tab] = "partial" if rows else "missing"
            gaps.append(f"{tab}: {count_sources(rows)} source(s).")
    for task, status in {entry["task"]: entry["status"] for entry in log}.items():
        if status != "OK":
            gaps.append(f"{task}: could not be completed ({status}).")
    sections = list(sections_of(summary, workbook))
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
