# expect: pass
# I teach, so I show an example in each prompt. The plan is a checklist which the coordinator marks.
import re
from concurrent.futures import ThreadPoolExecutor, as_completed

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

TEACHER = "You are the coordinator of a group research project. Make sure every part of the topic has someone working on it."
SORT = """Sort the message into HELLO, QUICK or PROJECT. Reply with the label only.

Examples:
"Good morning!" -> HELLO
"How tall is Ben Nevis?" -> QUICK
"the causes of the First World War" -> PROJECT

Message: {}"""
CITED = re.compile(r"^(.+?)\s*\(Source:\s*(https?://[^\s,;]+)[,;]?\s*([^)]*)\)", re.M)


def unticked(text):
    return [name.strip("* ") for name in re.findall(r"\[ \]\s*(.+)", text)]


def sentences(facts):
    return "\n".join(f"{f.claim} (Source: {f.source_url}, {f.date})" for f in facts)


def coordinator(topic, client):
    folder, absent = {}, {}

    def set_task(name, role, task, tools=(), model=SPOKE_MODEL):
        absent.pop(name, None)
        try:
            return run_agent(new_agent(role, task, list(tools), model), client)
        except (anthropic.APIError, BadReply) as problem:
            absent[name] = type(problem).__name__
            return ""

    def homework(part, second_go):
        task = (
            f"Our project is about: {topic}\nYour part is: {part}\nWrite each fact you find on its own line, in this pattern:\n"
            "The fact in one sentence. (Source: URL, date)"
        )
        if second_go:
            task += (
                "\nWe need at least two different sources, so please find new ones. Here is what we know already:\n"
                + sentences(folder[part])
            )
        reply = set_task(part, "You are a careful researcher who uses web search.", task, [WEB_SEARCH])
        return [Finding(claim=c.lstrip("-* "), source_url=u, date=d) for c, u, d in CITED.findall(reply)]

    def lesson(parts):
        old, learned = set(folder), False
        for part in parts:
            folder.setdefault(part, [])
        with ThreadPoolExecutor(6) as pool:
            jobs = {pool.submit(homework, p, p in old): p for p in parts}
            for job in as_completed(jobs):
                for fact in job.result():
                    if fact not in folder[jobs[job]]:
                        folder[jobs[job]].append(fact)
                        learned = True
        return learned

    def mark(part, pass_mark=2):
        score = len({f.source_url for f in folder[part]})
        return "well-covered" if score >= pass_mark else "partial" if score else "missing"

    label = (
        re.findall("HELLO|QUICK|PROJECT", set_task("sorting", TEACHER, SORT.format(topic)).upper())
        or ["PROJECT"]
    )[-1]
    if label == "HELLO":
        return report_of(topic, [Section(title="Reply", text=set_task("reply", TEACHER, topic))], {})
    summary = ""
    if label == "QUICK":
        lesson([topic])
    else:
        plan = set_task(
            "planning",
            TEACHER,
            f"Topic: {topic}\nMake a checklist of five to ten different subtopics that cover the whole topic, "
            "including emerging and disputed areas. Write each line like this:\n- [ ] Short name",
            model=HUB_MODEL,
        )
        lesson(list(dict.fromkeys(unticked(plan)))[:12] or [topic])
        for _ in range(2):
            ticked = "\n".join(f"- [x] {part}" for part in folder)
            more = set_task(
                "checking",
                TEACHER,
                f"Topic: {topic}\nWe have researched:\n{ticked}\nAre any big areas missing, including emerging "
                "or disputed ones? Add each as an unticked line (- [ ] Short name), or reply ALL DONE.",
                model=HUB_MODEL,
            )
            more = [m for m in dict.fromkeys(unticked(more)) if m.lower() not in map(str.lower, folder)][
                : 12 - len(folder)
            ]
            if not lesson([p for p in folder if mark(p) != "well-covered"] + more):
                break
        if any(folder.values()):
            summary = set_task(
                "summary",
                "You are a synthesis writer. Use only the facts you are given.",
                f"Our project is about: {topic}\n"
                "Write a clear summary, and explain where sources disagree.\n"
                + sentences(sum(folder.values(), [])),
            )
    coverage = {p: mark(p, 1 if label == "QUICK" else 2) for p in folder}
    to_do = [f"{p} is {m}." for p, m in coverage.items() if m != "well-covered"] + [
        f"The task on {n} failed ({e})." for n, e in absent.items()
    ]
    return report_of(
        topic,
        sections_of(summary, folder) + ([Section(title="Gaps", text="\n".join(to_do))] if to_do else []),
        coverage,
    )
