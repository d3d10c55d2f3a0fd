# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

COORDINATOR = "# Role\nYou are the coordinator of a research team.\n\n# Standards\nGood reports cover the whole topic, cite everything and admit gaps."
RESEARCHER = "# Role\nYou are a web researcher.\n\n# Output format\nMarkdown bullets only. End every bullet with an inline link: [publisher, date](url). If you find no sources, say so in one sentence."
WRITER = "# Role\nYou are a synthesis writer.\n\n# Rules\n- Use only the notes provided\n- Keep the links\n- When sources conflict, give both figures"


@dataclass
class Note:
    title: str
    body: str = ""

    @property
    def urls(self):
        return list(dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", self.body)))


def bullets(md):
    return [
        m.strip("* ") for m in re.findall(r"^\s*[-*•] +(.+)$", md, re.M) if m.strip("*. ").lower() != "none"
    ]


def coordinator(topic, client):
    notes, failures, sections = {}, {}, []

    def complete(label, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            failures[label] = str(e)
            return ""

    def fill(note):
        prompt = f"## Research goal\n{topic}\n\n## Your section\n{note.title}"
        if note.urls:
            prompt += f"\n\n## What we already have\n{note.body}\n\n## What is missing\nA second independent source."
        text = complete(note.title, RESEARCHER, prompt, [WEB_SEARCH])
        if "http" in text:
            note.body = f"{note.body}\n{text}".strip()

    def extend(titles):
        for t in titles:
            if len(notes) < 12:
                notes.setdefault(t.lower(), Note(t))
        thin = [n for n in notes.values() if len(n.urls) < 2 and n.title not in failures]
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(fill, thin))
        return thin

    label = complete(
        "routing",
        COORDINATOR,
        f"## Request\n{topic}\n\n## Task\nClassify the request. Reply with the label only:\n- `smalltalk`: nothing to look up\n- `lookup`: asks for one fact\n- `report`: a broad topic",
    ).lower()
    if "smalltalk" in label:
        return report_of(topic, [Section(title="Reply", text=complete("reply", COORDINATOR, topic))], {})
    quick = "lookup" in label
    if quick:
        extend([topic])
    else:
        extend(
            bullets(
                complete(
                    "outline",
                    COORDINATOR,
                    f"## Topic\n{topic}\n\n## Task\nDivide the topic into 6-9 distinct subtopics that cover all of it, including emerging and disputed areas.\n\n## Output format\nA flat markdown bullet list of short names, without descriptions.",
                    model=HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            done = "\n".join(f"- {n.title}" for n in notes.values())
            if not extend(
                bullets(
                    complete(
                        "review",
                        COORDINATOR,
                        f"## Topic\n{topic}\n\n## Researched so far\n{done}\n\n## Task\nList the major areas of the topic that are missing, including emerging and disputed ones.\n\n## Output format\nBullets with short names only, or the word None.",
                        model=HUB_MODEL,
                    )
                )
            ):
                break
        body = "\n\n".join(f"### {n.title}\n{n.body}" for n in notes.values() if n.urls)
        sections.append(
            Section(
                title="Summary",
                text=complete(
                    "summary",
                    WRITER,
                    f"## Goal\n{topic}\n\n## Notes\n{body}\n\n## Task\nWrite an executive summary.",
                ),
            )
        )
    sections += [Section(title=n.title, text=n.body, sources=n.urls) for n in notes.values() if n.urls]
    coverage = {
        n.title: "missing" if not n.urls else "well-covered" if quick or len(n.urls) > 1 else "partial"
        for n in notes.values()
    }
    gaps = [f"- {t}: {c}" for t, c in coverage.items() if c != "well-covered"] + [
        f"- {t} failed: {e}" for t, e in failures.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
