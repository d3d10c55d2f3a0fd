# expect: pass
"""A data scientist: subagents return CSV, everything lands in one long table, and coverage is a group-by."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

SYS = dict(
    pi="You coordinate a literature survey. Your concern is sampling bias: the strata have to span the whole population of interest.",
    collector="You collect data from the web. No imputation: only observations that you can trace to a page.",
    analyst="You are the analyst who synthesises a dataset of sourced claims into prose.",
)


def read_rows(text):
    rows = []
    for line in text.splitlines():
        cells = next(csv.reader([line], skipinitialspace=True), [])
        at = next((i for i, c in enumerate(cells) if c.strip().startswith(("http://", "https://"))), 0)
        if at:
            rows.append((", ".join(cells[:at]), cells[at].strip(), " ".join(cells[at + 1 :])))
    return rows


def read_vector(text):
    lines = [x for x in (text or "").splitlines() if x.strip() and not x.startswith("```")]
    cells = next(csv.reader(lines[-1:], skipinitialspace=True), [])
    return [c.strip(" .") for c in cells if c.strip(" .").upper() not in ("", "NA", "N/A")]


def to_csv(header, rows):
    buf = io.StringIO()
    csv.writer(buf, lineterminator="\n").writerows([header, *rows])
    return buf.getvalue()


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    df, strata, errs = [], [], {}  # df columns: stratum, claim, url, date

    def q(who, prompt, model=SPOKE_MODEL):
        try:
            out = run_agent(
                new_agent(SYS[who], prompt, [WEB_SEARCH] if who == "collector" else [], model), client
            )
        except (anthropic.APIError, BadReply) as e:
            log.append(dict(agent=who, ok=False, error=str(e)))
            return None
        log.append(dict(agent=who, ok=True, error=""))
        return out

    def subset(s):
        return [r[1:] for r in df if r[0] == s]

    def nunique(s):
        return len({r[1] for r in subset(s)})

    def collect(s):
        p = f"Study question: {topic}\nStratum to sample: {s}\n"
        p += "Output CSV with header claim,url,date and one row per observation, fields double-quoted. Header only if there is no data."
        if subset(s):
            p += "\nn=1 source so far (rows below). Need new sources, no duplicates.\n" + to_csv(
                ["claim", "url", "date"], subset(s)
            )
        out = q("collector", p)
        errs[s] = out is None
        return [(s, *r) for r in read_rows(out or "")]

    def run_batch(batch):
        n0 = len(df)
        with ThreadPoolExecutor(8) as ex:
            new = sum(ex.map(collect, batch), [])
        df[:] = dict.fromkeys(df + new)
        return len(df) - n0

    def extend(names):
        for n in names:
            if n.lower() not in [s.lower() for s in strata] and len(strata) < 12:
                strata.append(n)

    label = q(
        "pi",
        f"Label the input. 0 = small talk, 1 = single-fact question, 2 = broad research topic. Output the digit only.\nInput: {topic}",
    )
    label = next((c for c in label or "" if c in "012"), "2")
    if label == "0":
        return dict(
            topic=topic,
            sections=[dict(title="Reply", text=q("pi", topic) or "OK.", sources=[])],
            coverage={},
            completeness=1.0,
        )

    if label == "2":
        p = f"Study question: {topic}\nStratify it into 6-9 mutually exclusive, collectively exhaustive subtopics, long tail included (emerging, disputed). "
        extend(
            read_vector(
                q(
                    "pi",
                    p + "Output one comma-separated line of short labels with no commas inside a label.",
                    HUB_MODEL,
                )
            )
        )
    if not strata:
        extend([topic])
    run_batch(strata)
    if label == "2":
        p = f"Study question: {topic}\nSampled so far: {', '.join(strata)}\nWhich major subtopics, emerging or disputed too, are absent from the sample? "
        extend(read_vector(q("pi", p + "Just a comma-separated line of short labels, or NA.", HUB_MODEL)))
        for _ in range(2):
            if not run_batch([s for s in strata if nunique(s) < 2]):
                break

    cov = {
        s: "well-covered" if nunique(s) >= int(label) else "partial" if nunique(s) else "missing"
        for s in strata
    }
    secs = [
        dict(
            title=s,
            text="\n".join("- {} ({}; {})".format(*r) for r in subset(s)),
            sources=sorted({r[1] for r in subset(s)}),
        )
        for s in strata
        if subset(s)
    ]
    if label == "2" and df:
        p = f"Study question: {topic}\nWrite the abstract for this dataset. Where estimates differ across sources report each, never the mean.\n\n"
        abstract = q("analyst", p + to_csv(["stratum", "claim", "url", "date"], df))
        secs.insert(0, dict(title="Summary", text=abstract or "The summary step failed.", sources=[]))
    low = [
        f"{s}: {nunique(s)} source(s)" + (", collection failed" if errs[s] else "")
        for s in strata
        if cov[s] != "well-covered"
    ]
    if low:
        secs.append(dict(title="Gaps", text="\n".join(low), sources=[]))
    return dict(topic=topic, sections=secs, coverage=cov, completeness=(len(cov) - len(low)) / len(cov))
