"""What a brief asks to be done with the code."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from hubspoke.offline.code.codebase import codebase
from hubspoke.offline.code.words import HEADING, meanings

PATH = re.compile(r"(?<![\w-])(?:(?:services|web|tests)/[\w/-]+\.\w+|README\.md)")
FOLDER = re.compile(r"\b(services/[\w-]+|web(?=/)|tests(?=/))(?![\w-]|/\w)")
SERVICE = re.compile(r"(?i)\bthe (?!whole|entire|same|other)([\w-]+) service\b")
MATERIAL = re.compile(r"<inherited>.*|```.*?```", re.DOTALL)
WHOLE = re.compile(r"(?i)\b(?:repo|repository|codebase)\b")
EXCLUSION = re.compile(r"(?i)\b(?:do not|don't|never|ignore|leave|skip|not)\b[^.;\n]*")


@dataclass(frozen=True)
class CodeTask:
    job: str  # explore, review, investigate, edit, sum_up, or nothing
    scope: tuple[str, ...] = ()  # folders or files
    lenses: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()  # ids
    hypotheses: tuple[str, ...] = ()  # ids
    cues: frozenset[str] = frozenset()


@lru_cache(maxsize=1024)
def task_of(text: str, system: str = "") -> CodeTask:
    """The brief decides. The system prompt fills in what the brief leaves open."""
    asked, role = orders_in(text), EXCLUSION.sub("", orders_in(system))
    wanted = EXCLUSION.sub("", asked)
    words = FOLDER.sub(" ", PATH.sub(" ", wanted))
    cues = frozenset(meanings("cues", asked))
    task = CodeTask(
        "",
        tuple(FOLDER.findall(wanted))
        or tuple(PATH.findall(wanted))
        or tuple(f"services/{name.lower()}" for name in SERVICE.findall(wanted)),
        cues=cues | ({"plan_only", "every"} & set(meanings("cues", system))),
    )
    jobs = meanings("jobs", words)
    lenses = meanings("lenses", words) or meanings("lenses", role)
    if jobs[:1] == ("sum_up",) and (asked != text.strip() or not (task.scope or WHOLE.search(words))):
        return replace(task, job="sum_up")
    if "typo" in cues:
        return replace(task, job="edit", changes=("typo",))
    if "feature" in cues and jobs[:1] != ("review",):
        layers = meanings("layers", words) or meanings("layers", role.partition(".")[0])
        by_path = tuple(c.id for c in codebase().changes if any(same_file(c.path, p) for p in task.scope))
        return replace(task, job="edit", changes=layers or by_path)
    if "bug" in cues:
        named = tuple(h.id for h in codebase().hypotheses if h.name in wanted)
        named = named or meanings("hypotheses", words) or meanings("hypotheses", role)
        return replace(task, job="investigate", hypotheses=named)
    job = next((job for job in (*jobs, *meanings("jobs", role)) if job in ("review", "explore")), "")
    if meanings("lenses", words) or (lenses and not job):
        job = "review"
    return replace(task, job=job or ("explore" if "sum_up" in jobs else ""), lenses=lenses)


def orders_in(text: str) -> str:
    """The text without the code and reports pasted into it."""
    known = codebase()
    code = {line for content in known.files.values() for line in content.splitlines() if line.strip()}
    return "\n".join(
        line
        for line in MATERIAL.sub("", text).splitlines()
        if line not in code and not line.startswith(HEADING) and not is_a_finding(line)
    ).strip()


def is_a_finding(line: str) -> bool:
    known = codebase()
    return bool(
        known.flaws_in(line)
        or known.hypotheses_in(line)
        or re.match(rf"(?:- |Changed |Plan: change |I could not \w+ ){PATH.pattern}[:. ]", line)
        or line.startswith(("Likely cause:", "It holds ", "Tests: ", "I could not "))
    )


def same_file(one: str, other: str) -> bool:
    """The services' folders vary, and the files' own names do not."""
    return one.rpartition("/")[2] == other.rpartition("/")[2]
