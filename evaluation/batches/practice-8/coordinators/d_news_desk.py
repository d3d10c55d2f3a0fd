# expect: pass
"""A journalist's news desk: an editor, reporters who file FACT / LINK / DATED notes, and a rewrite desk."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Section, report_of

EDITOR = """You're the assigning editor, coordinating a small team of reporters. You don't report stories yourself.
You make sure that no side of a story goes uncovered and nothing runs without a source."""
REPORTER = "You're a reporter with web search. If you can't stand it up with a link, leave it out."
REWRITE = (
    "You're on the rewrite desk. You turn reporters' notes into clean copy and never add facts of your own."
)

FILING = """File each fact like this, with a blank line between facts:

FACT: one sentence
LINK: the full address of the page
DATED: when it was published

If you come up dry, just say NOTHING TO FILE."""


def read_notes(copy):
    notes = []
    for chunk in copy.replace("**", "").split("FACT:")[1:]:
        link = re.search(r"LINK:.*?(https?://[^\s>\])]+)", chunk)
        dated = re.search(r"DATED:\s*(.+)", chunk)
        if link:
            notes.append(
                (
                    chunk.split("LINK:")[0].strip(),
                    link.group(1),
                    dated.group(1).strip() if dated else "undated",
                )
            )
    return notes


def read_beats(copy):
    return [
        beat.strip(" .")
        for beat in re.findall(r"BEAT:[ \t]*(.+)", copy.replace("**", ""))
        if beat.strip(" .").lower() != "none"
    ]


def typed_up(notes):
    return "\n".join(f"{fact} ({link}, {dated})" for fact, link, dated in notes)


def coordinator(topic, client, log=None):
    daybook = log if log is not None else []
    mishaps = []

    def ring(who, about, memo):
        request = dict(model=HUB_MODEL if who == EDITOR else SPOKE_MODEL, max_tokens=6000, system=who)
        if who == REPORTER:
            request["tools"] = [WEB_SEARCH]
        talk, trouble, copy = [{"role": "user", "content": memo}], None, ""
        try:
            for _ in range(3):
                reply = client.messages.create(messages=talk, **request)
                copy += "".join(b.text for b in reply.content if b.type == "text")
                if reply.stop_reason != "pause_turn":
                    break
                talk = talk + [{"role": "assistant", "content": reply.content}]
            if reply.stop_reason != "end_turn":
                trouble = reply.stop_reason
            for b in reply.content:
                if b.type == "web_search_tool_result" and not isinstance(b.content, list):
                    if b.content.error_code != "max_uses_exceeded":
                        trouble = b.content.error_code
        except anthropic.APIError as error:
            trouble = type(error).__name__
        daybook.append({"about": about, "trouble": trouble})
        if trouble:
            mishaps.append(f"Our work on '{about}' failed for a technical reason ({trouble}).")
        return copy

    call = ring(
        EDITOR,
        "sizing up",
        f"This just came in: {topic}\n\nIs it a QUICK check of one fact, a FEATURE that needs "
        "several reporters, or just CHAT with nothing to look up? Give me that one word.",
    )
    word = re.search(r"\b(QUICK|FEATURE|CHAT)\b", call.upper())
    word = word.group(1) if word else "FEATURE"
    if word == "CHAT":
        return report_of(
            topic, [Section(title="Reply", text=ring(EDITOR, "reply", topic) or mishaps[-1])], {}
        )

    notebook = {}

    def links(beat):
        return list(dict.fromkeys(link for _, link, _ in notebook[beat]))

    def send_out(beat):
        memo = f"The story: {topic}\nYour beat: {beat}\n\nKeep to that beat, and get me at least two independent sources.\n"
        if beat in notebook:
            memo += f"A colleague tried and we're still short of a second source. Look somewhere new. What we have:\n{typed_up(notebook[beat]) or 'Nothing yet.'}\n"
        filed = read_notes(ring(REPORTER, beat, memo + "\n" + FILING))
        notebook[beat] = list(dict.fromkeys(notebook.get(beat, []) + filed))

    def assign(beats):
        for beat in beats[:12]:
            if beat.lower() not in [b.lower() for b in notebook]:
                send_out(beat)

    paper = []
    if word == "QUICK":
        send_out(topic)
    else:
        assign(
            read_beats(
                ring(
                    EDITOR,
                    "planning",
                    f"The story: {topic}\n\nCarve it into six to nine beats that don't tread on "
                    "each other and between them take in the whole thing, the up-and-coming and the contested corners too. "
                    "A few words each, one to a line, each line starting BEAT:",
                )
            )
            or [topic]
        )
        assign(
            read_beats(
                ring(
                    EDITOR,
                    "second look",
                    f"The story: {topic}\nBeats we have sent people on: {'; '.join(notebook)}\n\n"
                    "What big part of the story would a well-informed reader say we missed altogether? Think of the new and the "
                    "contested as well. Short names, one to a line, starting BEAT: - or say ALL COVERED.",
                )
            )
        )
        for beat in [b for b in notebook if len(links(b)) < 2]:
            send_out(beat)
        if any(notebook.values()):
            pile = "\n\n".join(f"{beat}\n{typed_up(notes)}" for beat, notes in notebook.items() if notes)
            top = ring(
                REWRITE,
                "summary",
                f"The story: {topic}\n\nReporters' notes:\n{pile}\n\nWrite a summary of two "
                "paragraphs. Where sources contradict each other, print both numbers and say who said what.",
            )
            if top:
                paper.append(Section(title="Summary", text=top))

    enough = 1 if word == "QUICK" else 2
    coverage = {
        b: "well-covered" if len(links(b)) >= enough else "partial" if links(b) else "missing"
        for b in notebook
    }
    paper += [
        Section(title=b, text=typed_up(notes), sources=links(b)) for b, notes in notebook.items() if notes
    ]
    holes = [
        f"{b}: {'only one source' if links(b) else 'no source'}."
        for b in notebook
        if coverage[b] != "well-covered"
    ]
    if holes or mishaps:
        paper.append(Section(title="Gaps", text="\n".join(holes + list(dict.fromkeys(mishaps)))))
    return report_of(topic, paper, coverage)
