# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

EDITOR = (
    "You are the coordinator of a newsroom research team. You assign beats and make sure no angle is missed."
)


def file_copy(agent, client):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply):
        return ""


def links(text):
    return list(dict.fromkeys(re.findall(r"\]\((https?://[^\s)]+)\)", text)))


def beats(prompt, client):
    text = file_copy(new_agent(EDITOR, prompt, model=HUB_MODEL), client)
    return list(dict.fromkeys(b.strip() for b in re.findall(r"^## +(.+)$", text, re.M)))[:8]


def report_on(story, beat, notes, client):
    brief = f"We are researching {story}. Your beat is: {beat}.\nSend me short bullet points, each ending with a Markdown link to its source, like [publisher, date](url). If you find nothing, say so and give no links."
    if notes:
        brief += f"\nWe already have the notes below, but I need a second source.\n{notes}"
    copy = file_copy(
        new_agent("You are a reporter who searches the web. Never make up a source.", brief, [WEB_SEARCH]),
        client,
    )
    return (notes + "\n" + copy).strip() if set(links(copy)) - set(links(notes)) else notes


def coordinator(topic, client):
    size = file_copy(
        new_agent(
            EDITOR,
            f'Is "{topic}" a simple factual question or a broad research topic? Say only "simple" or "broad".',
        ),
        client,
    )
    if size.lower().strip(' *"\n').startswith("simple"):
        copy = report_on(topic, topic, "", client)
        return report_of(
            topic,
            [Section(title=topic, text=copy or "No answer could be found.", sources=links(copy))],
            {topic: "well-covered" if copy else "missing"},
        )
    notes = dict.fromkeys(
        beats(
            f"Topic: {topic}\nSplit this into six to eight subtopics that cover every angle, including emerging and controversial ones. Write each as a short Markdown heading (## Name) with nothing under it.",
            client,
        )
        or [topic],
        "",
    )
    for edition in range(3):
        thin = [b for b in notes if len(links(notes[b])) < 2]
        with ThreadPoolExecutor(5) as pool:
            notes.update(zip(thin, list(pool.map(lambda b: report_on(topic, b, notes[b], client), thin))))
        if edition == 0:
            for b in beats(
                f"Topic: {topic}\nAlready assigned: {', '.join(notes)}\nWhat parts of the topic are we missing? Think of emerging and controversial ones too. Write each as a short Markdown heading (## Name). If we have it all, write no headings.",
                client,
            ):
                notes.setdefault(b, "")
    lede = file_copy(
        new_agent(
            "You are a synthesis subagent. Work only from the notes.",
            f"We are researching {topic}. Summarise the notes and say where sources contradict each other.\n\n"
            + "\n\n".join(f"{b}\n{t}" for b, t in notes.items() if t),
        ),
        client,
    )
    coverage = {b: {0: "missing", 1: "partial"}.get(len(links(t)), "well-covered") for b, t in notes.items()}
    sections = [Section(title="Summary", text=lede)] + [
        Section(title=b, text=t, sources=links(t)) for b, t in notes.items() if t
    ]
    holes = [b for b in coverage if coverage[b] != "well-covered"]
    if holes:
        sections.append(
            Section(title="Gaps", text="Searches failed or could not confirm: " + ", ".join(holes))
        )
    return report_of(topic, sections, coverage)
