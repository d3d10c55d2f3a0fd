# expect: pass
"""A data analyst who asks for CSV and keeps the findings in an in-memory SQLite table."""

import csv
import sqlite3

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

MANAGER = "You manage and coordinate a data collection project. You decide the categories, and collectors fill them."
COLLECTOR = "You collect data points from the web. Your output is loaded straight into a database."
ANALYST = "You are an analyst who summarises a dataset in words, without going outside it."


def csv_rows(text):
    lines = [line.strip() for line in text.splitlines() if line.strip() and "```" not in line]
    return [[cell.strip() for cell in next(csv.reader([line], skipinitialspace=True))] for line in lines]


def categories(text):
    return [row[1] for row in csv_rows(text) if len(row) >= 2 and row[0].isdigit() and row[1]]


def observations(text):
    return [
        (row[0], row[1], ", ".join(row[2:]))
        for row in csv_rows(text)
        if len(row) >= 3 and row[1].startswith("http")
    ]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    issues = []
    db = sqlite3.connect(":memory:")
    db.executescript(
        "create table cat(name text collate nocase unique);"
        "create table obs(cat, date, url, statement, unique(cat, url, statement));"
    )

    def job(name, agent):
        try:
            text, error = run_agent(agent, client), None
        except (anthropic.APIError, BadReply) as exc:
            text, error = "", type(exc).__name__
            issues.append(f"Job '{name}' errored with {error}.")
        log.append({"job": name, "error": error})
        return text

    def counts():
        return dict(
            db.execute(
                "select name, count(distinct url) from cat left join obs on obs.cat = name group by name order by cat.rowid"
            )
        )

    def export(name):
        return "\n".join(
            f"{s} ({u}, {d})"
            for d, u, s in db.execute("select date, url, statement from obs where cat = ?", [name])
        )

    def collect(name, backfill=False):
        spec = (
            f"Project: {topic}\nCategory: {name}\n\nSearch for data points in this category, from 2+ sites. Output CSV only, "
            "with the header date,url,statement. ISO dates. Double-quote the statement. Header alone if there's no data."
        )
        if backfill:
            spec += f"\n\nThis is a backfill: the category is under the 2-source minimum, so we need other sites. Loaded already:\n{export(name) or '0 rows'}"
        rows = observations(job(name, new_agent(COLLECTOR, spec, [WEB_SEARCH])))
        db.executemany("insert or ignore into obs values (?, ?, ?, ?)", [(name, *row) for row in rows])

    def load(names):
        for name in names[:12]:
            if db.execute("insert or ignore into cat values (?)", [name]).rowcount:
                collect(name)

    size = job(
        "sizing",
        new_agent(
            MANAGER,
            f"Request: {topic}\n\nHow many collectors does this need? 0 if it isn't a request for information, "
            "1 if it's a single fact, 6 if it's a broad subject. Output the digit only.",
        ),
    )
    size = next((int(ch) for ch in size if ch.isdigit()), 6)
    sections = []
    if size == 0:
        sections.append(Section(title="Reply", text=job("reply", new_agent(MANAGER, topic))))
    elif size == 1:
        load([topic])
    else:
        load(
            categories(
                job(
                    "categories",
                    new_agent(
                        MANAGER,
                        f"Project: {topic}\n\nSegment this into 6-10 categories with no double counting and "
                        "nothing left over. Small, new or arguable segments count too. Short labels. Output CSV only, header id,category, ids from 1.",
                        model=HUB_MODEL,
                    ),
                )
            )
            or [topic]
        )
        load(
            categories(
                job(
                    "QA",
                    new_agent(
                        MANAGER,
                        f"Project: {topic}\nCategories loaded: {', '.join(counts())}\n\nQA check: which segments of the "
                        "project's subject are missing from that list, counting new or arguable ones? Output CSV only, header id,category, "
                        "ids from 1, and no rows if it passes.",
                        model=HUB_MODEL,
                    ),
                )
            )
        )
        for name, n in counts().items():
            if n < 2:
                collect(name, backfill=True)
        data = "\n\n".join(f"{name}\n{export(name)}" for name, n in counts().items() if n)
        if data and (
            text := job(
                "readout",
                new_agent(
                    ANALYST,
                    f"Project: {topic}\n\n{data}\n\nSummarise the key takeaways, and call out numbers that don't reconcile across sources.",
                ),
            )
        ):
            sections.append(Section(title="Summary", text=text))

    coverage = {}
    for name, n in counts().items():
        coverage[name] = "well-covered" if n >= min(size, 2) else "partial" if n else "missing"
        if n:
            urls = [u for (u,) in db.execute("select distinct url from obs where cat = ?", [name])]
            sections.append(Section(title=name, text=export(name), sources=urls))
        if coverage[name] != "well-covered":
            issues.append(f"{name}: n={n} sources.")
    db.close()
    if issues:
        sections.append(Section(title="Gaps", text="\n".join(issues)))
    return report_of(topic, sections, coverage)
