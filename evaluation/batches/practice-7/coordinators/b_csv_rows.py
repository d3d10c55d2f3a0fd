# expect: pass
"""A data analyst: asks for CSV, keeps one long table of rows, and groups it at the end."""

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

SYS_HUB = "You coordinate a data collection project. Subagents gather the data; you decide the categories and check them for completeness."
SYS_COLLECT = "You collect data points from the web. Each one needs a real URL."
SYS_SUMMARY = "You write up datasets in plain English, without going beyond the data."


def read_csv(text, header):
    """The rows after the header line, up to the end of the code block."""
    start = re.search(r"\s*,\s*".join(f'"?{h}"?' for h in header) + r"[ \t]*$", text, re.I | re.M)
    body = text[start.end() :] if start else re.sub(r"```\w*", "", text)
    rows = csv.reader(body.split("```")[0].strip().splitlines(), skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows if len(row) >= len(header)]


def read_categories(text):
    return [", ".join(row[1:]) for row in read_csv(text, ["id", "category"]) if row[0].isdigit()]


def read_points(text):
    for row in read_csv(text, ["claim", "url", "date"]):
        at = next((i for i, cell in enumerate(row) if re.match(r"\w+://", cell)), 0)
        if at:
            yield ", ".join(row[:at]), row[at], ", ".join(row[at + 1 :])


def to_csv(rows):
    return "claim,url,date\n" + "\n".join(
        ",".join('"' + c.replace('"', '""') + '"' for c in row[1:]) for row in rows
    )


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    table, categories, errors = [], [], {}

    def query(step, system, prompt, model=SPOKE_MODEL, tools=()):
        result = ""
        errors.pop(step, None)
        try:
            result = run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            errors[step] = str(e)
        log.append({"step": step, "error": errors.get(step, "")})
        return result

    def where(category):
        return [row for row in table if row[0] == category]

    def nunique(category):
        return len({row[2] for row in where(category)})

    def collect(category):
        prompt = f"Project: {topic}\nCategory: {category}\nCollect data points for this category. Output CSV in a code block with the header claim,url,date and quote every field. Header only if there is no data."
        if where(category):
            prompt += f"\n\nRows I already have are below. They share one url, so I need rows from other sources.\n{to_csv(where(category))}"
        for point in read_points(query(category, SYS_COLLECT, prompt, tools=[WEB_SEARCH])):
            if (category, *point) not in table:
                table.append((category, *point))

    def update(new):
        for category in new[:10]:
            if category and category.lower() not in [c.lower() for c in categories]:
                categories.append(category)
        for category in categories:
            if nunique(category) < 2:
                collect(category)

    label = query(
        "label",
        SYS_HUB,
        f"Label this input. 0 = greeting or thanks, 1 = question with a single factual answer, 2 = broad research topic. Output the digit only.\nInput: {topic}",
    )
    label = int((re.findall(r"\b[012]\b", label) or [2])[0])
    summary = ""
    if label == 0:
        summary = query("reply", SYS_HUB, topic)
    elif label == 1:
        update([topic])
    else:
        update(
            read_categories(
                query(
                    "categories",
                    SYS_HUB,
                    f"Project: {topic}\nSplit the subject into 6 to 9 subtopic categories with no overlap and nothing left over (emerging and disputed ones too). Output CSV with the header id,category and integer ids.",
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            n = len(table)
            update(
                read_categories(
                    query(
                        "QA",
                        SYS_HUB,
                        f"Project: {topic}\nExisting categories: {', '.join(categories)}\nWhich categories of the subject are missing, emerging and disputed ones too? Output just those as CSV with the header id,category and integer ids. No rows if it is complete.",
                        HUB_MODEL,
                    )
                )
            )
            if len(table) == n:
                break
        if table:
            data = "\n\n".join(f"# {c}\n{to_csv(where(c))}" for c in categories if where(c))
            summary = query(
                "summary",
                SYS_SUMMARY,
                f"Project: {topic}\nSummarize the findings below and point out rows whose values conflict.\n\n{data}",
            )

    grouped = {c: [Finding(claim=r[1], source_url=r[2], date=r[3]) for r in where(c)] for c in categories}
    bins = ["missing", "well-covered" if label == 1 else "partial", "well-covered"]
    coverage = {c: bins[min(nunique(c), 2)] for c in categories}
    sections = list(sections_of(summary, grouped)) if grouped else [Section(title="Reply", text=summary)]
    notes = [f"{c}: {s}, n_sources={nunique(c)}" for c, s in coverage.items() if s != "well-covered"]
    notes += [f"{step} failed: {e}" for step, e in errors.items()]
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
