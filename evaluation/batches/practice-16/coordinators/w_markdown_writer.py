# expect: pass
"""Everything is Markdown, so that I can read the trace."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

COORDINATOR = "# Role\nYou coordinate a research team.\n\n# What good looks like\nThe report covers the entire topic and links to its sources."
BULLET = re.compile(r"^\s*[-*•]\s+(.+?)\s*$", re.M)
LINK = re.compile(r"\[[^\]]*\]\((https?://[^)\s]+)\)")


def coordinator(topic, client):
    pages, warnings = {}, set()

    def write(system, prompt, **options):
        try:
            return run_agent(new_agent(system, prompt, **options), client)
        except (anthropic.APIError, BadReply) as error:
            warnings.add(f"A step failed: {error}")
            return ""

    def links(title):
        return list(dict.fromkeys(LINK.findall(" ".join(pages[title]))))

    def body(title):
        return "\n".join(f"- {line}" for line in pages[title])

    def add_pages(markdown):
        titles = []
        for title in BULLET.findall(markdown.replace("**", ""))[:10]:
            if title.lower() not in map(str.lower, pages):
                pages[title] = []
                titles.append(title)
        return titles

    def research(title):
        prompt = f"## Goal\n{topic}\n\n## Your subtopic\n{title}\n\n## Format\nA bulleted list, one fact per bullet. End each bullet with a Markdown link to its source, like [title](url), and the date."
        if pages[title]:
            prompt += f"\n\n## Already known\n{body(title)}\n\nFind sources other than these."
        reply = write("# Role\nYou are a web search subagent.", prompt, tools=[WEB_SEARCH])
        pages[title] += [
            line for line in BULLET.findall(reply) if LINK.search(line) and line not in pages[title]
        ]

    def research_all(titles):
        with ThreadPoolExecutor(5) as pool:
            list(pool.map(research, titles))

    kind = write(
        COORDINATOR,
        f"## Query\n{topic}\n\n## Task\nIs the query a **fact** (one lookup answers it) or a **survey** (a broad topic)? Reply with only that word.",
    )
    is_fact, sections = kind.strip("*. \n").lower() == "fact", []
    if not is_fact:
        add_pages(
            write(
                COORDINATOR,
                f"## Topic\n{topic}\n\n## Task\nDivide the topic into 5–10 subtopics that cover all of it, including emerging and disputed areas. Reply with a flat bulleted list of short names.",
                model=HUB_MODEL,
            )
        )
    if not pages:
        pages[topic] = []
    research_all(list(pages))
    if not is_fact:
        toc = "\n".join(f"- {title}" for title in pages)
        research_all(
            add_pages(
                write(
                    COORDINATOR,
                    f'## Topic\n{topic}\n\n## Researched so far\n{toc}\n\n## Task\nList the areas of the topic that are still missing, including emerging and disputed ones, as bullets with short names. If none are, write "Nothing is missing" without a bullet.',
                    model=HUB_MODEL,
                )
            )
        )
        research_all([title for title in pages if len(links(title)) < 2])
        findings = "\n\n".join(f"### {title}\n{body(title)}" for title in pages)
        sections.append(
            Section(
                title="Summary",
                text=write(
                    "# Role\nYou are a synthesis subagent.",
                    f"## Goal\n{topic}\n\n## Findings\n{findings}\n\n## Task\nSummarize the findings. Note any conflicts.",
                ),
            )
        )
    sections += [Section(title=t, text=body(t), sources=links(t)) for t in pages if pages[t]]
    coverage = {
        t: "missing" if not pages[t] else "well-covered" if is_fact or len(links(t)) > 1 else "partial"
        for t in pages
    }
    gaps = [f"- {t}: {s}" for t, s in coverage.items() if s != "well-covered"] + [
        f"- {w}" for w in sorted(warnings)
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
