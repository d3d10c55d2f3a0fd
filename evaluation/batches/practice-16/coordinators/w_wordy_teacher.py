# expect: pass
import re

import anthropic

from hubspoke.lab import (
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

COORDINATOR = """You are the coordinator of a group research project. Think of yourself as a teacher handing out
assignments: you do not do the reading yourself, but you make sure every part of the subject has somebody working
on it, and that nobody hands in a statement without saying where it came from."""

FIRST_LOOK = """Somebody has brought us the following request: "{topic}"

Some requests are narrow, meaning that one fact would fully answer them. Others are wide, and deserve a whole report.
Explain your thinking in a sentence or two, and then finish with a last line that reads either
"Final answer: narrow" or "Final answer: wide"."""

PLANNING = """Our subject is "{topic}". I would like you to divide it into at least five subtopics, and no more than ten.
Please resist the temptation to stop at the famous ones: the list should cover the whole subject, including areas
that are only just emerging and areas that people dispute. Write each on its own line, in the form
"Subtopic 1: name", and keep each name to a few words."""

ASSIGNMENT = """Our group is researching "{topic}". Your part, and your only part, is "{part}".
Please search the web and write down what you learn, one fact to a line. At the end of every line, show your source
in exactly this way: (Source: URL, Date: date). It is perfectly all right to tell me that you found nothing."""

MARKING = """Our subject is "{topic}", and so far the group has looked into these parts: {parts}.
Now step back and think about the subject itself rather than our list. Is there any area, perhaps an emerging or a
disputed one, that nobody was given? Write each on its own line in the form "Missing: name", keeping the name short.
If we have left nothing out, simply tell me that the work is complete."""

CITED = re.compile(r"^[\s\-*\d.]*?([A-Za-z\"'].*?)\s*\(Source:\s*(https?://\S+?),\s*Date:\s*([^)]*)\)", re.M)


def coordinator(topic, client):
    homework, remarks = {}, []

    def ask(agent):
        try:
            return run_agent(agent, client).replace("**", "")
        except (anthropic.APIError, BadReply) as error:
            remarks.append(
                f"One piece of work could not be finished because of an error ({type(error).__name__})."
            )
            return ""

    def written_out(part):
        return "\n".join(f"{f.claim} (Source: {f.source_url}, Date: {f.date})" for f in homework[part])

    def set_work(part):
        so_far = homework.setdefault(part, [])
        prompt = ASSIGNMENT.format(topic=topic, part=part)
        if so_far:
            prompt += (
                "\n\nWe already know the following, but one source is not enough, so please find another:\n"
                + written_out(part)
            )
        reply = ask(new_agent("You are a careful student who researches on the web.", prompt, [WEB_SEARCH]))
        for line in reply.splitlines():
            if match := CITED.search(line):
                claim = re.sub(r"^\s*(?:[-*]|\d+\.)\s+", "", line[: match.end(1)])
                finding = Finding(claim=claim, source_url=match[2], date=match[3])
                if finding not in so_far:
                    so_far.append(finding)

    def grade(part):
        sources = {f.source_url for f in homework[part]}
        return "well-covered" if len(sources) > 1 else "partial" if sources else "missing"

    if re.search(
        r"final answer:\s*narrow", ask(new_agent(COORDINATOR, FIRST_LOOK.format(topic=topic))), re.I
    ):
        set_work(topic)
        summary, coverage = "", {topic: "well-covered" if homework[topic] else "missing"}
    else:
        plan = ask(new_agent(COORDINATOR, PLANNING.format(topic=topic), model=HUB_MODEL))
        for part in dict.fromkeys(re.findall(r"Subtopic \d+:\s*(.+)", plan) or [topic]):
            set_work(part.strip())
        marking = ask(
            new_agent(COORDINATOR, MARKING.format(topic=topic, parts=", ".join(homework)), model=HUB_MODEL)
        )
        for part in re.findall(r"Missing:\s*(.+)", marking)[:8]:
            if part.strip().lower() not in map(str.lower, homework):
                set_work(part.strip())
        for part in homework:
            if grade(part) != "well-covered":
                set_work(part)
        coverage = {part: grade(part) for part in homework}
        summary = ask(
            new_agent(
                "You are the student who combines everybody's findings into one text.",
                f'Here is everything our group found about "{topic}". Please write a clear summary, and if two sources disagree, tell the reader about both.\n\n'
                + "\n".join(map(written_out, homework)),
            )
        )
    remarks += [
        f"Our coverage of {part} is {mark}." for part, mark in coverage.items() if mark != "well-covered"
    ]
    sections = sections_of(summary, homework)
    if remarks:
        sections.append(Section(title="Gaps", text=" ".join(dict.fromkeys(remarks))))
    return report_of(topic, sections, coverage)
