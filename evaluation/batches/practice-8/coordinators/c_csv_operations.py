# expect: pass
"""An operations analyst: CSV from the searchers, semicolon lists from the hub, and a flat list of rows."""

import csv
import io

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

DISPATCH = "Your job is to coordinate research: split the workload, assign it, and make sure the finished report has no blind spots."
COLLECT = "Your job is to collect facts from the web. Your output is imported by a script, so keep to the requested format."
COMPILE = "Your job is to compile collected data into a summary. Do not go beyond the data."


def import_csv(text):
    records = []
    for line in text.splitlines():
        cells = [c.strip() for c in next(csv.reader([line], skipinitialspace=True), [])]
        at = next((i for i, c in enumerate(cells) if c.startswith("http")), 0)
        if at:  # unquoted commas in the claim push the url to the right
            records.append((", ".join(cells[:at]), cells[at], ", ".join(cells[at + 1 :])))
    return records


def export_csv(header, records):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([header, *records])
    return out.getvalue()


def split_list(text):
    lines = [line for line in text.splitlines() if line.strip(" `")]
    line = max(lines, key=lambda candidate: candidate.count(";"), default="")
    return [x.strip(" .*`") for x in line.split(";") if x.strip(" .*`").upper() not in ("", "NONE")]


def coordinator(topic, client, log=None):
    runlog = log if log is not None else []
    categories, sheet, issues, sections = [], [], [], []

    def step(name, system, prompt, model=SPOKE_MODEL):
        entry = {"step": name, "result": "OK"}
        runlog.append(entry)
        try:
            return run_agent(
                new_agent(system, prompt, [WEB_SEARCH] if system == COLLECT else [], model), client
            )
        except (anthropic.APIError, BadReply) as e:
            entry["result"] = type(e).__name__
            issues.append(f"{name}: request failed ({entry['result']})")
            return ""

    def rows_for(category):
        return [row[1:] for row in sheet if row[0] == category]

    def urls_for(category):
        return sorted({row[1] for row in rows_for(category)})

    def collect(category, rework=False):
        prompt = f"Project: {topic}\nCategory to research: {category}\n"
        if rework:
            prompt += (
                "This category is below our minimum of 2 sources. Add new sources only. Rows we hold:\n"
                + export_csv(["claim", "url", "date"], rows_for(category))
                + "\n"
            )
        prompt += "Output CSV with the header claim,url,date and double quotes around each field. Header only if nothing is found."
        for record in import_csv(step(category, COLLECT, prompt)):
            if (category, *record) not in sheet:
                sheet.append((category, *record))

    def add(names):
        for name in names:
            if name.lower() not in [c.lower() for c in categories]:
                categories.append(name)
                collect(name)

    code = step(
        "intake",
        DISPATCH,
        f"Request: {topic}\nReturn one code and nothing else: NO_ACTION for a greeting or thanks, "
        "SINGLE_FACT if one fact answers it, FULL_REPORT otherwise.",
    ).upper()
    minimum = 2
    if "NO_ACTION" in code:
        sections.append({"title": "Reply", "text": step("reply", DISPATCH, topic), "sources": []})
    elif "SINGLE_FACT" in code:
        minimum = 1
        add([topic])
    else:
        add(
            split_list(
                step(
                    "breakdown",
                    DISPATCH,
                    f"Project: {topic}\nList 6 to 8 non-overlapping subtopics that account for 100% of it, with emerging "
                    "and disputed areas counted in. Short names on a single line, separated by semicolons. No other text.",
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            size = len(sheet)
            for category in [c for c in categories if len(urls_for(c)) < 2]:
                collect(category, rework=True)
            add(
                split_list(
                    step(
                        "reconcile",
                        DISPATCH,
                        f"Project: {topic}\nCompleted: {'; '.join(categories)}\nWhich significant areas of the project are "
                        "not accounted for (emerging and disputed count)? Output only their short names on one line separated by semicolons, "
                        "or only the word NONE.",
                        HUB_MODEL,
                    )
                )[:8]
            )
            if len(sheet) == size:
                break
        if sheet:
            text = step(
                "compile",
                COMPILE,
                f"Project: {topic}\nSummarize the data below in plain prose with URLs. Mention any rows that conflict.\n\n"
                + export_csv(["category", "claim", "url", "date"], sheet),
            )
            sections.append({"title": "Summary", "text": text or "Not available.", "sources": []})

    coverage = {}
    for category in categories:
        urls = urls_for(category)
        coverage[category] = "well-covered" if len(urls) >= minimum else "partial" if urls else "missing"
        if urls:
            sections.append(
                {
                    "title": category,
                    "text": "\n".join("%s (%s, %s)" % r for r in rows_for(category)),
                    "sources": urls,
                }
            )
        if len(urls) < minimum:
            issues.append(f"{category}: {len(urls)} of {minimum} sources found")
    if issues:
        sections.append({"title": "Gaps", "text": "\n".join(issues), "sources": []})
    passed = [c for c in categories if coverage[c] == "well-covered"]
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": len(passed) / len(categories) if categories else 1.0,
    }
