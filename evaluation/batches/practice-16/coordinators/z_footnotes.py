# expect: pass
"""A historian's habits: an outline of chapters, prose, and numbered notes."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

EDITOR = (
    "You are the general editor of a collaborative study, and coordinate the research of its contributors."
)
URL = re.compile(r"https?://[^\s)\]>,;]+")


def chapters(text):
    return list(dict.fromkeys(h.strip("* ") for h in re.findall(r"^##\s+(.+)$", text, re.M)))[:12]


class Volume:
    def __init__(self, subject, client):
        self.subject, self.client, self.drafts, self.letters = subject, client, {}, []

    def write_to(self, whom, *a, **k):
        try:
            reply, mishap = run_agent(new_agent(*a, **k), self.client), None
        except (anthropic.APIError, BadReply) as e:
            reply, mishap = "", type(e).__name__
        self.letters.append((whom, mishap))
        return reply

    def authorities(self, title):
        return sorted({u.rstrip(".") for u in URL.findall(self.drafts.get(title, ""))})

    def commission(self, title):
        letter = (
            f"Our study concerns {self.subject}; your portion of it is {title}. Please search the web and set down what you find "
            "in a paragraph, marking each claim with a note such as [1]. Close with a list headed References, giving for each note its URL and date."
        )
        if title in self.drafts:
            letter += f"\n\nWhat we have so far rests on too few sources, and I should be glad of others:\n{self.drafts[title] or 'Nothing has been found.'}"
        before = set(self.authorities(title))
        self.drafts.setdefault(title, "")
        essay = self.write_to(
            title,
            "You are a research assistant who searches the web and cites scrupulously.",
            letter,
            [WEB_SEARCH],
        )
        fresh = {u.rstrip(".") for u in URL.findall(essay)} - before
        if fresh:
            self.drafts[title] = f"{self.drafts[title]}\n\n{essay}".strip()
        return bool(fresh)

    def compile(self):
        outline = self.write_to(
            "outline",
            EDITOR,
            f"The subject is {self.subject}. Propose between five and ten chapters which, without overlapping, treat the whole of it, not neglecting what is recent or disputed. Give each as a brief Markdown heading beginning with ##, and nothing more.",
            model=HUB_MODEL,
        )
        for title in chapters(outline) or [self.subject]:
            self.commission(title)
        for _ in range(2):
            wanting = self.write_to(
                "review",
                EDITOR,
                f"The subject is {self.subject}. We have researched: {'; '.join(self.drafts)}. What important parts of the subject, recent or disputed ones among them, have we left out? Give each as a brief heading beginning with ##. If there are none, use no headings.",
                model=HUB_MODEL,
            )
            todo = [t for t in self.drafts if len(self.authorities(t)) < 2] + [
                t for t in chapters(wanting) if t.lower() not in map(str.lower, self.drafts)
            ]
            if not any([self.commission(t) for t in todo]):
                break
        body = "\n\n".join(f"{t}\n{d}" for t, d in self.drafts.items() if d)
        return body and self.write_to(
            "preface",
            "You synthesise the findings of others, adding nothing.",
            f"Write a summary of these findings on {self.subject}, citing URLs and observing where the sources contradict one another.\n\n{body}",
        )


def coordinator(topic, client):
    v = Volume(topic, client)
    reading = v.write_to(
        "enquiry",
        EDITOR,
        f"An enquiry has arrived: {topic}\nIs it a mere greeting, a question of a single fact, or a subject for extended research? Answer with one word: greeting, fact or research.",
    ).lower()
    need, preface = 2, ""
    if "greeting" in reading:
        preface = v.write_to("reply", EDITOR, topic)
    elif "fact" in reading:
        need = 1
        v.commission(topic)
    else:
        preface = v.compile()
    cov = {
        t: "well-covered" if len(v.authorities(t)) >= need else "partial" if d else "missing"
        for t, d in v.drafts.items()
    }
    lacunae = "\n".join(
        [f"{t}: {s}." for t, s in cov.items() if s != "well-covered"]
        + [f"The work on {t} failed ({m})." for t, m in v.letters if m]
    )
    parts = [("Summary", preface), *v.drafts.items(), ("Gaps", lacunae)]
    return report_of(topic, [Section(title=t, text=x, sources=v.authorities(t)) for t, x in parts if x], cov)
