import anthropic
from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, run_tool

WEB = {"type": "web_search_20260318", "name": "web_search"}


class Fact(BaseModel):
    claim: str
    url: str


class Facts(BaseModel):
    facts: list[Fact]


def txt(r):
    return "".join(b.text for b in r.content if b.type == "text").strip()


def ask(c, s, u, model=HUB_MODEL, **k):
    m = [{"role": "user", "content": u}]
    for _ in range(8):
        r = c.messages.create(model=model, max_tokens=4000, system=s, messages=m, **k)
        if r.stop_reason != "tool_use":
            break
        m += [
            {"role": "assistant", "content": r.content},
            {"role": "user", "content": [run_tool(b, c) for b in r.content if b.type == "tool_use"]},
        ]
    return txt(r)


def parse(c, s, u, f, model=HUB_MODEL, **k):
    return c.messages.parse(
        model=model,
        max_tokens=4000,
        system=s,
        messages=[{"role": "user", "content": u}],
        output_format=f,
        **k,
    ).parsed_output


def level(fs):
    return ["missing", "partial", "well-covered"][min(2, len({f["url"] for f in fs}))]


def show(fs):
    return "\n".join(f"- {f['claim']} ({f['url']})" for f in fs) or "(nothing)"


def report(topic, d, texts=None):
    cov = {a: level(fs) for a, fs in d.items()}
    return {
        "topic": topic,
        "sections": [
            {
                "title": a,
                "text": (texts or {}).get(a) or " ".join(f["claim"] for f in fs),
                "sources": sorted({f["url"] for f in fs}),
            }
            for a, fs in d.items()
            if fs
        ],
        "coverage": cov,
        "completeness": sum(v == "well-covered" for v in cov.values()) / max(1, len(cov)),
    }


S = """## Who you are
The lead investigator.
## Procedure
1. If one fact answers the user, call call_scout once and finish.
2. Otherwise list 6+ subtopics spanning the entire field, fringe and up-and-coming included, and call call_scout on each.
3. Look for holes, including areas your list forgot. Send a scout to the holes only. Give up on an area after two attempts.
4. Call call_analyst for every subtopic with evidence, then finish."""
T = [
    {
        "name": n,
        "description": x,
        "input_schema": {
            "type": "object",
            "properties": {"subtopic": {"type": "string"}},
            "required": ["subtopic"],
        },
    }
    for n, x in [
        ("call_scout", "A subagent that searches the web on one subtopic."),
        ("call_analyst", "A subagent that analyses the evidence gathered on one subtopic."),
    ]
]


def KIND(b):
    return "search" if b.name == "call_scout" else "analyst"


def coordinator(topic, client):
    d = {}
    t = {}
    tries = {}

    def do(kind, a):
        k = d.get(a, [])
        if kind == "search":
            d.setdefault(a, [])
            tries[a] = tries.get(a, 0) + 1
            if tries[a] > 2:
                return "Attempt limit reached; leave this area as it is."
            r = parse(
                client,
                "You are a search specialist. Cite a URL for each fact.",
                f"Overall question: {topic}\nFocus on: {a}"
                + (f"\nAlready found, so look elsewhere:\n{show(k)}" if k else ""),
                Facts,
                SPOKE_MODEL,
                tools=[WEB],
            )
            d[a] += [f.model_dump() for f in r.facts if f.model_dump() not in k]
            return f"{a}: {level(d[a])}\n{show(d[a])}"
        if not k:
            return "No findings to analyze."
        t[a] = ask(
            client,
            "You are an analysis specialist. Summarize what the findings show.",
            f"Overall question: {topic}\nFocus on: {a}\nFindings:\n{show(k)}",
            SPOKE_MODEL,
        )
        return t[a]

    m = [{"role": "user", "content": topic}]
    for _ in range(12):
        r = client.messages.create(model=HUB_MODEL, max_tokens=4000, system=S, tools=T, messages=m)
        if r.stop_reason != "tool_use":
            break
        out = []
        for b in r.content:
            if b.type != "tool_use":
                continue
            try:
                out.append(
                    {"type": "tool_result", "tool_use_id": b.id, "content": do(KIND(b), b.input["subtopic"])}
                )
            except anthropic.APIError as e:
                out.append({"type": "tool_result", "tool_use_id": b.id, "content": str(e), "is_error": True})
        m += [{"role": "assistant", "content": r.content}, {"role": "user", "content": out}]
    return report(topic, d, t)
