# expect: pass
"""A data analyst: pydantic schemas, and every observation in one SQLite table that is queried for coverage."""

import json
import sqlite3
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import DOCUMENTS_TOOL, HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent


class Sizing(BaseModel):
    query_type: Literal["no_data_needed", "single_data_point", "full_study"]


class Segments(BaseModel):
    segments: list[str]


class BlindSpots(BaseModel):
    blind_spots: list[str]


class Observation(BaseModel):
    observation: str
    source: str
    as_of: str


class Extract(BaseModel):
    rows: list[Observation]


class Readout(BaseModel):
    executive_summary: str
    discrepancies: list[str]


HEAD = "You head an insights team and coordinate its analysts. Segmentations must be MECE and data gaps must be disclosed."
FEEDS = {
    "web": ("You are a desk research analyst who collects evidence from the public web.", WEB_SEARCH),
    "internal": ("You are a document analyst who extracts evidence from internal files.", DOCUMENTS_TOOL),
}


def coordinator(topic, client, log=None):
    audit = [] if log is None else log
    db = sqlite3.connect(":memory:")
    db.executescript("""create table segment(name text primary key collate nocase);
        create table obs(segment, feed, observation, source, as_of, unique(segment, observation, source, as_of));""")
    caveats, sections = [], []

    def job(step, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        try:
            out = run_agent(
                new_agent(system, prompt, list(tools), model),
                client,
                **({"schema": schema} if schema else {}),
            )
            audit.append({"step": step, "status": "ok"})
            return out
        except (anthropic.APIError, BadReply, ValidationError) as e:
            audit.append({"step": step, "status": type(e).__name__})
            caveats.append(f"Step '{step}' failed ({type(e).__name__}).")

    def rows(segment, feed="%"):
        found = db.execute(
            "select observation, source, as_of from obs where segment=? and feed like ?", (segment, feed)
        )
        return [dict(zip(("observation", "source", "as_of"), r)) for r in found]

    def counts():
        return dict(
            db.execute(
                "select name, count(distinct source) from segment left join obs on obs.segment = name "
                "group by name order by min(segment.rowid)"
            ).fetchall()
        )

    def pull(segment, feed, top_up=False):
        prompt = f"Business question: {topic}\nSegment: {segment}\nReturn one row per observation, with source URL and as-of date. No estimates."
        if top_up:
            prompt += f"\nThis segment is under-sourced. Find additional sources beyond the existing rows: {json.dumps(rows(segment, 'web'))}"
        out = job(f"{feed}: {segment}", FEEDS[feed][0], prompt, Extract, [FEEDS[feed][1]])
        db.executemany(
            "insert or ignore into obs values (?,?,?,?,?)",
            [
                (segment, feed, r.observation, r.source, r.as_of)
                for r in (out.rows if out else [])
                if r.source
            ],
        )

    def load(names, feeds=("web", "internal")):
        for name in map(str.strip, names):
            if db.execute("insert or ignore into segment values (?)", (name,)).rowcount:
                for feed in feeds:
                    pull(name, feed)

    sizing = job("sizing", HEAD, f"Incoming query: {topic}\nWhat type of query is this?", Sizing)
    kind = sizing.query_type if sizing else "full_study"
    if kind == "no_data_needed":
        sections.append({"title": "Response", "text": job("response", HEAD, topic) or "", "sources": []})
    elif kind == "single_data_point":
        load([topic], ["web"])
    else:
        cut = job(
            "segmentation",
            HEAD,
            f"Business question: {topic}\nSegment it into 5 to 8 short-named subtopics, mutually exclusive "
            "and collectively exhaustive. Do not drop emerging or borderline categories.",
            Segments,
            model=HUB_MODEL,
        )
        load(cut.segments if cut and cut.segments else [topic])
        for _ in range(2):
            baseline = db.execute("select count(*) from obs").fetchone()
            for name, n in counts().items():
                if n < 2:
                    pull(name, "web", top_up=True)
            qa = job(
                "scope QA",
                HEAD,
                f"Business question: {topic}\nSegments analysed: {json.dumps(list(counts()))}\nList material areas "
                "of the question that fall outside these segments (emerging and borderline count), if any.",
                BlindSpots,
                model=HUB_MODEL,
            )
            load(qa.blind_spots[:8] if qa else [])
            if db.execute("select count(*) from obs").fetchone() == baseline:
                break
        data = {name: rows(name) for name, n in counts().items() if n}
        readout = data and job(
            "readout",
            "You are a synthesis analyst. Use the supplied dataset only.",
            f"Business question: {topic}\nDataset: {json.dumps(data)}\nProduce an executive summary. Flag figures "
            "that disagree, with both sources; never average them.",
            Readout,
        )
        if readout:
            sections.append({"title": "Executive summary", "text": readout.executive_summary, "sources": []})
            if readout.discrepancies:
                sections.append(
                    {"title": "Conflicting figures", "text": "\n".join(readout.discrepancies), "sources": []}
                )

    target, coverage = 1 if kind == "single_data_point" else 2, {}
    for name, n in counts().items():
        coverage[name] = "well-covered" if n >= target else "partial" if n else "missing"
        if n < target:
            caveats.append(f"{name}: n={n} sources, below the target of {target}.")
        if n:
            sections.append(
                {
                    "title": name,
                    "sources": sorted({r["source"] for r in rows(name)}),
                    "text": "\n".join("- {observation} ({source}, {as_of})".format(**r) for r in rows(name)),
                }
            )
    db.close()
    if caveats:
        sections.append({"title": "Data gaps", "text": "\n".join(caveats), "sources": []})
    share = sum(v == "well-covered" for v in coverage.values()) / len(coverage) if coverage else 1.0
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": share}
