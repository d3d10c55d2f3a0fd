# expect: pass
"""A technical writer: Markdown headings, bullets and links."""

import re
from collections import defaultdict

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

COORDINATOR = "# Role\nYou coordinate research subagents.\n\n# Goal\nA complete reference page in which every statement links to a source."
LINK = re.compile(r"\]\((https?://[^)\s]+)\)")


class Page:
    def __init__(self, topic, client):
        self.topic, self.client, self.bullets, self.todo = topic, client, defaultdict(list), []

    def prompt(self, system, body, **options):
        try:
            return run_agent(new_agent(system, f"## Topic\n{self.topic}\n\n{body}", **options), self.client)
        except (anthropic.APIError, BadReply) as error:
            self.todo.append(f"- A request failed: `{type(error).__name__}`")
            return ""

    def body(self, heading):
        return "\n".join(self.bullets[heading])

    def links(self, heading):
        return sorted(set(LINK.findall(self.body(heading))))

    def fill(self, heading):
        text = f"## Your subtopic\n{heading}\n\n## Output format\nA Markdown list with one finding per bullet:\n\n- Statement. [Source](URL), date"
        if self.bullets[heading]:
            text += f"\n\n## Already known\n{self.body(heading)}\n\nFind additional sources."
        for line in self.prompt(
            "# Role\nYou research one subtopic on the web.", text, tools=[WEB_SEARCH]
        ).splitlines():
            if LINK.search(line) and line not in self.bullets[heading]:
                self.bullets[heading].append(line)

    def outline(self, body):
        for heading in re.findall(r"^\s*[-*] +(.+)", self.prompt(COORDINATOR, body, model=HUB_MODEL), re.M)[
            :10
        ]:
            heading = heading.strip("* ")
            if heading not in self.bullets and heading.lower().rstrip(".") != "none":
                self.fill(heading)


def coordinator(topic, client):
    page, sections = Page(topic, client), []
    short = (
        page.prompt(
            COORDINATOR,
            "## Task\nClassify the topic. Reply `faq` if it is a question with a one-fact answer, or `guide` if it is broad. Reply with one word.",
        )
        .strip("`*. \n")
        .lower()
        == "faq"
    )
    if not short:
        page.outline(
            "## Task\nOutline the whole topic in 6 to 10 subtopics. Include emerging and disputed areas.\n\n## Output format\nA flat bulleted list of short names."
        )
    if not page.bullets:
        page.fill(topic)
    if not short:
        page.outline(
            f"## Researched so far\n{', '.join(page.bullets)}\n\n## Task\nIdentify areas of the topic that are missing. Include emerging and disputed areas.\n\n## Output format\nA flat bulleted list of short names, or the word None."
        )
        for heading in list(page.bullets):
            if len(page.links(heading)) < 2:
                page.fill(heading)
        sections.append(
            Section(
                title="Summary",
                text=page.prompt(
                    "# Role\nYou summarize findings that you are given.",
                    "## Findings\n"
                    + "\n".join(map(page.body, page.bullets))
                    + "\n\n## Task\nWrite an overview. Mention conflicts between sources.",
                ),
            )
        )
    coverage = {}
    for heading in page.bullets:
        links = page.links(heading)
        coverage[heading] = (
            "missing" if not links else "well-covered" if short or len(links) > 1 else "partial"
        )
        if links:
            sections.append(Section(title=heading, text=page.body(heading), sources=links))
        if coverage[heading] != "well-covered":
            page.todo.append(f"- {heading}: {coverage[heading]}")
    if page.todo:
        sections.append(Section(title="Gaps", text="\n".join(page.todo)))
    return report_of(topic, sections, coverage)
