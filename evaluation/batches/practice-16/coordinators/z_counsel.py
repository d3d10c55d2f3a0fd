# expect: pass
"""The model may deliberate freely; only what follows its final marker is binding."""

import re

import anthropic

from hubspoke.lab import (
    DOCUMENTS_TOOL,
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

COUNSEL = "You are lead counsel, coordinating a research team. No assertion may be made without a source, and no issue may be overlooked."
FORM = "State each finding on a separate line in the form: assertion (Source: URL; Date: date)."
CITE = re.compile(r"^(.+?)\s*\(Source:\s*<?(\S+?)>?[;,]\s*Date:\s*([^)]*)\)", re.M | re.I)


def holding(text):
    tail = text.replace("*", "").rpartition("FINAL ANSWER:")[2]
    return [
        x
        for line in tail.splitlines()
        if (x := re.sub(r"^\s*(?:-|\d+\.)\s*", "", line).strip(" .")) and x.lower() != "none"
    ][:12]


def recite(exhibits):
    return "\n".join(f"{e.claim} (Source: {e.source_url}; Date: {e.date})" for e in exhibits)


class Matter:
    def __init__(self, topic, client):
        self.topic, self.client, self.public, self.privileged, self.docket = topic, client, {}, {}, []

    def instruct(self, caption, *a, **k):
        try:
            reply, defect = run_agent(new_agent(*a, **k), self.client), None
        except (anthropic.APIError, BadReply) as e:
            reply, defect = "", type(e).__name__
        self.docket.append((caption, defect))
        return reply

    def rule(self, caption, question):
        return holding(
            self.instruct(
                caption,
                COUNSEL,
                f"Matter: {self.topic}\n{question}\nYou may reason briefly first. Then write FINAL ANSWER: followed by your answer and nothing else.",
                model=HUB_MODEL,
            )
        )

    def discover(self, issue, record, role, tool):
        text = f"Matter: {self.topic}\nIssue assigned: {issue}\n{FORM}"
        if issue in record:
            text += f"\nThe record lacks corroboration. Obtain sources other than those already known, namely:\n{recite(record[issue]) or 'none'}"
        held = record.setdefault(issue, [])
        new = [
            f
            for c, u, d in CITE.findall(self.instruct(issue, role, text, [tool]))
            if (f := Finding(claim=c.strip("-* "), source_url=u, date=d)) not in held
        ]
        held += new
        return len(new)

    def search(self, issue):
        return self.discover(
            issue, self.public, "You are a paralegal who searches public sources on the web.", WEB_SEARCH
        )


def coordinator(topic, client):
    m, memo, standard = Matter(topic, client), "", 2
    nature = " ".join(
        m.rule(
            "intake",
            "Determine whether this is (i) a greeting, (ii) a narrow question of one fact, or (iii) a broad topic. The answer shall be one word: greeting, narrow or broad.",
        )[-1:]
    ).lower()
    if "greeting" in nature:
        memo = "Received with thanks."
    elif "narrow" in nature:
        standard = 1
        m.search(topic)
    else:
        for issue in dict.fromkeys(
            m.rule(
                "issues",
                "Identify no fewer than five distinct subtopics which together exhaust the matter, including without limitation emerging and disputed areas. One short name per line.",
            )
            or [topic]
        ):
            m.search(issue)
        for _ in range(2):
            omitted = m.rule(
                "review",
                f"Subtopics researched to date: {'; '.join(m.public)}.\nIdentify any material area of the matter that has been omitted, including emerging and disputed areas. One short name per line, or None.",
            )
            if not sum(
                map(
                    m.search,
                    [i for i, v in m.public.items() if len({e.source_url for e in v}) < 2]
                    + [i for i in omitted if i.lower() not in map(str.lower, m.public)],
                )
            ):
                break
        for issue in m.public:  # kept apart, so that it never reaches web search
            m.discover(
                issue,
                m.privileged,
                "You are a document analysis clerk who reviews papers and internal files.",
                DOCUMENTS_TOOL,
            )
    record = {i: v + [e for e in m.privileged.get(i, []) if e not in v] for i, v in m.public.items()}
    if standard == 2 and any(record.values()):
        memo = m.instruct(
            "memorandum",
            "You draft a synthesis strictly from the record.",
            f"Matter: {topic}\nSummarise the following findings with citations. Where sources conflict, set out both.\n{recite(sum(record.values(), []))}",
        )
    cov = {
        i: "well-covered" if len({e.source_url for e in v}) >= standard else "partial" if v else "missing"
        for i, v in record.items()
    }
    caveats = [f"{i}: {s}." for i, s in cov.items() if s != "well-covered"] + [
        f"{i} failed ({d})." for i, d in m.docket if d
    ]
    return report_of(
        topic,
        sections_of(memo, record) + ([Section(title="Gaps", text="\n".join(caveats))] if caveats else []),
        cov,
    )
