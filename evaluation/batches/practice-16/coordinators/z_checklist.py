# expect: pass
"""A teacher's class project: yes/no questions, a tick list, and Markdown links."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

TEACHER = "You coordinate a group research project. Full marks go to a report that covers everything and shows its sources."


def unticked(text):
    return list(dict.fromkeys(x.strip("* ") for x in re.findall(r"\[ \]\s*(.+)", text)))[:12]


def links(lines):
    return sorted({u.rstrip(".,") for line in lines for u in re.findall(r"https?://[^\s)\]>]+", line)})


def coordinator(topic, client):
    register, work = [], {}

    def ask(who, *a, **k):
        try:
            answer = run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as excuse:
            register.append((who, f"failed ({type(excuse).__name__})"))
            return ""
        register.append((who, "present"))
        return answer

    def yes(question):
        return (
            ask("sorting", TEACHER, f"{question} Answer yes or no.\n\nMessage: {topic}")
            .strip(" *\n")
            .lower()
            .startswith("yes")
        )

    def homework(part):
        sheet = f"Project title: {topic}\nYour part: {part}\nSearch the web. Write one bullet point per fact, and finish each bullet with a Markdown link to its source and the date, like this: [source](URL), date."
        if part in work:
            sheet += (
                "\nGood start, but we need at least two different sources. Find something new. So far we have:\n"
                + ("\n".join(work[part]) or "no facts")
            )
        done = work.setdefault(part, [])
        before = len(links(done))
        done += [
            x
            for x in ask(
                part, "You are a careful student researcher with web search.", sheet, [WEB_SEARCH]
            ).splitlines()
            if links([x]) and x not in done
        ]
        return len(links(done)) - before

    pass_mark, intro = 2, ""
    if yes("Is this message a question that one single fact would answer?"):
        pass_mark = 1
        homework(topic)
    elif yes("Is this message only a greeting or a thank-you?"):
        intro = ask("reply", TEACHER, topic)
    else:
        plan = ask(
            "plan",
            TEACHER,
            f"Project title: {topic}\nWrite a checklist of five to ten different subtopics that cover the whole project. Remember new and disputed areas! Short names only, each line starting with '- [ ] '.",
            model=HUB_MODEL,
        )
        for part in unticked(plan) or [topic]:
            homework(part)
        for _ in range(2):
            ticked = "\n".join(f"- [x] {p}" for p in work)
            marked = ask(
                "marking",
                TEACHER,
                f"Project title: {topic}\nWe have researched:\n{ticked}\nHave we left out any major area, including new or disputed ones? Add each as a short name on a line starting with '- [ ] '. If not, just say well done.",
                model=HUB_MODEL,
            )
            redo = [p for p in work if len(links(work[p])) < 2] + [
                p for p in unticked(marked) if p.lower() not in map(str.lower, work)
            ]
            if sum(map(homework, redo)) == 0:
                break
        if any(work.values()):
            intro = ask(
                "summary",
                "You combine classmates' findings into a summary.",
                f"Project title: {topic}\nSummarise these findings, keep the links, and compare any that disagree.\n"
                + "\n".join(sum(work.values(), [])),
            )
    marks = {
        p: "well-covered" if len(links(w)) >= pass_mark else "partial" if w else "missing"
        for p, w in work.items()
    }
    pages = [Section(title="Summary", text=intro)] if intro else []
    pages += [Section(title=p, text="\n".join(w), sources=links(w)) for p, w in work.items() if w]
    if comments := [
        f"{k}: {v}" for k, v in [*marks.items(), *register] if v not in ("well-covered", "present")
    ]:
        pages.append(Section(title="Gaps", text="\n".join(comments)))
    return report_of(topic, pages, marks)
