# expect: pass
"""Field ecologist: treats it as a sampling design, asks for CSV and keeps one long table of observations."""

import csv
import io

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

PI = "You act as principal investigator and coordinate a literature survey carried out by assistants. Aim for an unbiased, exhaustive sample of the subject."
ASSISTANT = "You are a research assistant conducting web searches. Record only what a source actually states."
COLUMNS = ["statement", "url", "date"]


def read_csv(text):
    rows = []
    for line in text.splitlines():
        cells = [c.strip() for c in next(csv.reader([line], skipinitialspace=True), [])]
        where = [i for i, c in enumerate(cells) if c.startswith(("http://", "https://"))]
        if where and where[0] > 0:
            i = where[0]
            rows.append(
                {"statement": ", ".join(cells[:i]), "url": cells[i], "date": ", ".join(cells[i + 1 :])}
            )
    return rows


def write_csv(rows, columns):
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return buffer.getvalue()


def semicolon_list(text):
    lines = [ln for ln in text.splitlines() if ln.strip(" `")]
    if not lines:
        return []
    line = max(lines, key=lambda ln: ln.count(";")).split(":")[-1]
    items = [x.strip(' ."*`') for x in line.split(";")]
    return [x for x in items if x and x.upper() not in ("NA", "N/A", "NONE") and len(x) < 90]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    obs, strata, lost = [], [], {}

    def query(label, system, prompt, model=SPOKE_MODEL, **extra):
        turns, blocks, problem = [{"role": "user", "content": prompt}], [], None
        try:
            for _ in range(4):
                r = client.messages.create(
                    model=model, system=system, messages=turns, max_tokens=6000, **extra
                )
                blocks += r.content
                if r.stop_reason != "pause_turn":
                    break
                turns = [*turns, {"role": "assistant", "content": r.content}]
            if r.stop_reason != "end_turn":
                problem, blocks = r.stop_reason, []
        except anthropic.APIError as err:
            problem, blocks = type(err).__name__, []
        for b in blocks:
            if (
                b.type == "web_search_tool_result"
                and not isinstance(b.content, list)
                and b.content.error_code != "max_uses_exceeded"
            ):
                problem = b.content.error_code
        lost[label] = problem
        log.append({"task": label, "problem": problem})
        return "".join(b.text if b.type == "text" else "\n" for b in blocks).strip()

    def subset(s):
        return [o for o in obs if o["subtopic"] == s]

    def n(s):
        return len({o["url"] for o in subset(s)})

    def sample(s, repeat=False):
        prompt = f"The survey concerns {topic}. You are assigned the subtopic: {s}\n"
        if repeat:
            prompt += "The sample is insufficient (fewer than two independent sources); further sources are required.\n"
            if subset(s):
                prompt += "Previously recorded, not to be duplicated:\n" + write_csv(subset(s), COLUMNS)
        prompt += "\nTabulate your findings as CSV with the header statement,url,date and with every field in double quotes. If there are no data, return the header alone."
        for row in read_csv(query(s, ASSISTANT, prompt, tools=[WEB_SEARCH])):
            if row | {"subtopic": s} not in obs:
                obs.append(row | {"subtopic": s})

    def extend(candidates):
        for s in candidates[:9]:
            if s.lower() not in map(str.lower, strata):
                strata.append(s)
                sample(s)

    design = query(
        "design",
        PI,
        f"Enquiry: {topic}\nWhich category does the enquiry fall into? (A) a courtesy requiring no information; (B) a request for a single fact; (C) a broad subject requiring a survey. Respond with the letter only.",
    )
    design = design.strip("*( ")[:1].upper()
    sections, coverage = [], {}
    if design == "A":
        sections.append({"title": "Response", "text": query("response", PI, topic), "sources": []})
    elif design == "B":
        extend([topic])
        coverage[topic] = "well-covered" if n(topic) else "missing"
    else:
        extend(
            semicolon_list(
                query(
                    "stratify",
                    PI,
                    f"Subject: {topic}\nPartition the subject into 6 to 8 non-overlapping subtopics that jointly exhaust it, not neglecting nascent or disputed ones. Give short names on a single line, separated by semicolons.",
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        extend(
            semicolon_list(
                query(
                    "bias check",
                    PI,
                    f"Subject: {topic}\nSubtopics sampled: {'; '.join(strata)}\nAssess the sample for omissions relative to the subject as a whole, nascent and disputed areas included. Name only the major omitted areas, on a single line separated by semicolons, or write NA.",
                    HUB_MODEL,
                )
            )
        )
        for _ in range(2):
            before = len(obs)
            for s in [s for s in strata if n(s) < 2]:
                sample(s, repeat=True)
            if len(obs) == before:  # accumulation curve has flattened
                break
        coverage = {s: ["missing", "partial", "well-covered"][min(n(s), 2)] for s in strata}
        if obs:
            abstract = query(
                "abstract",
                "You are a scientific writer. Draw no conclusion that the data do not support.",
                f"Write an abstract synthesising the following findings on {topic}. Report discrepant estimates side by side, without averaging.\n\n"
                + write_csv(obs, ["subtopic", *COLUMNS]),
            )
            sections.append({"title": "Summary", "text": abstract, "sources": []})
    for s in strata:
        if n(s):
            sections.append(
                {
                    "title": s,
                    "text": " ".join("{statement} ({url}, {date})".format(**o) for o in subset(s)),
                    "sources": sorted({o["url"] for o in subset(s)}),
                }
            )
    limits = [f"{s}: {c} (n = {n(s)})." for s, c in coverage.items() if c != "well-covered"]
    limits += [f"The request for '{k}' failed ({v})." for k, v in lost.items() if v]
    if limits:
        sections.append({"title": "Gaps", "text": "\n".join(limits), "sources": []})
    share = sum(c == "well-covered" for c in coverage.values()) / len(coverage) if coverage else 1.0
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": share}
