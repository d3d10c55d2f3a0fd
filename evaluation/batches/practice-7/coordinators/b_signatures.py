# expect: pass
"""An ML researcher from DSPy: declarative signatures compiled to prompts with field markers, parsed back."""

import ast
import json
import re
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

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


class Signature(NamedTuple):
    objective: str
    outputs: dict
    model: str = SPOKE_MODEL
    tools: tuple = ()


Classify = Signature(
    "As coordinator of a research pipeline, classify the query.",
    {"label": "one of: chitchat, factoid, open_ended"},
)
Respond = Signature(
    "As coordinator of a research pipeline, acknowledge the message.", {"response": "one sentence"}
)
Decompose = Signature(
    "As coordinator of a research pipeline, decompose the topic into subtopics with maximal recall, long-tail (emerging, disputed) areas included.",
    {"subtopics": "JSON list of 6 to 9 short, distinct strings"},
    HUB_MODEL,
)
FindOmissions = Signature(
    "As coordinator of a research pipeline, find areas of the topic, long-tail (emerging, disputed) ones included, that the covered subtopics miss.",
    {"missing_subtopics": "JSON list of short strings, possibly empty"},
    HUB_MODEL,
)
Retrieve = Signature(
    "Search the web for evidence on the subtopic, in the context of the topic. If known_evidence is given, retrieve new sources.",
    {"evidence": "JSON list of objects with keys claim, source_url, date; empty if nothing is retrieved"},
    tools=(WEB_SEARCH,),
)
Synthesize = Signature(
    "Synthesize the evidence into a faithful summary of the topic.",
    {"summary": "a paragraph", "conflicts": "where sources disagree, or N/A"},
)


def parse_fields(text, outputs):
    pieces = re.split(r"\[\[ ## (\w+) ## \]\]", text)
    fields = {k: v.strip() for k, v in zip(pieces[1::2], pieces[2::2])} or {next(iter(outputs)): text.strip()}
    for name, description in outputs.items():
        if description.startswith("JSON list"):
            raw = fields.get(name, "")
            raw = raw[raw.index("[") : raw.rindex("]") + 1]
            try:
                fields[name] = json.loads(raw, strict=False)
            except ValueError:
                fields[name] = list(ast.literal_eval(raw))
    return fields


class Program:
    def __init__(self, topic, client, history):
        self.topic, self.client, self.history = topic, client, history
        self.evidence, self.exceptions = {}, {}

    def predict(self, key, sig, **inputs):
        spec = "\n".join(f"- `{name}`: {description}" for name, description in sig.outputs.items())
        system = f"{sig.objective}\n\nYour output fields are:\n{spec}"
        user = "".join(
            f"[[ ## {k} ## ]]\n{v if isinstance(v, str) else json.dumps(v)}\n\n"
            for k, v in inputs.items()
            if v
        )
        user += "Respond with the output fields, each under its marker: " + ", ".join(
            f"[[ ## {k} ## ]]" for k in sig.outputs
        )
        try:
            out = parse_fields(
                run_agent(new_agent(system, user, list(sig.tools), sig.model), self.client), sig.outputs
            )
            self.exceptions.pop(key, None)
        except (anthropic.APIError, BadReply, ValueError, SyntaxError) as exc:
            out, self.exceptions[key] = {}, f"{type(exc).__name__}: {exc}"
        self.history.append({"module": key, "ok": bool(out)})
        return out

    def support(self, sub):
        return len({e["source_url"] for e in self.evidence[sub]})

    def retrieve(self, sub):
        known, gain = self.evidence[sub], 0
        need = "a second independent source" if known else ""
        for e in self.predict(
            sub, Retrieve, topic=self.topic, subtopic=sub, known_evidence=known, still_missing=need
        ).get("evidence", []):
            if isinstance(e, dict) and e.get("claim") and e.get("source_url"):
                e = {k: str(e.get(k) or "") for k in ("claim", "source_url", "date")}
                if e not in known:
                    known.append(e)
                    gain += 1
        return gain

    def hop(self, subs):
        for sub in map(str, subs[:9]):
            if sub.lower() not in {s.lower() for s in self.evidence}:
                self.evidence[sub] = []
        with ThreadPoolExecutor(8) as pool:
            return sum(pool.map(self.retrieve, [s for s in self.evidence if self.support(s) < 2]))


def coordinator(topic, client, log=None):
    p = Program(topic, client, [] if log is None else log)
    label = p.predict("classify", Classify, query=topic).get("label", "").lower()
    k, out = 2, {}
    if "chitchat" in label:
        sections = [
            Section(title="Reply", text=p.predict("respond", Respond, message=topic).get("response", ""))
        ]
    else:
        if "factoid" in label:
            k = 1
            p.hop([topic])
        else:
            p.hop(p.predict("decompose", Decompose, topic=topic).get("subtopics") or [topic])
            for _ in range(2):
                if not p.hop(
                    p.predict(
                        "omissions", FindOmissions, topic=topic, covered_subtopics=list(p.evidence)
                    ).get("missing_subtopics", [])
                ):
                    break
            if any(p.evidence.values()):
                out = p.predict("synthesize", Synthesize, topic=topic, evidence=p.evidence)
        sections = list(
            sections_of(
                out.get("summary", ""), {s: [Finding(**e) for e in es] for s, es in p.evidence.items()}
            )
        )
        if out.get("conflicts", "").strip(" .") not in ("", "N/A"):
            sections.append(Section(title="Conflicts", text=out["conflicts"]))
    coverage = {
        s: "well-covered" if p.support(s) >= k else "partial" if p.support(s) else "missing"
        for s in p.evidence
    }
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{m} failed with {x}" for m, x in p.exceptions.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
