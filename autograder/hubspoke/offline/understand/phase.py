"""One system prompt often serves every phase, with a part for each. This finds the part that applies."""

import re
from functools import lru_cache

from hubspoke.offline.library import Library
from hubspoke.offline.text.meanings import CUES
from hubspoke.offline.text.words import stems
from hubspoke.offline.understand.job import first_command
from hubspoke.offline.understand.passage import Passage, passage_of

OPENING = re.compile(
    r"""(?m)(?:^[ \t]*(?:[-*]|\d+[.)])?[ \t]*|(?<=\. ))(?:#+[ \t]*(?P<heading>.{1,40})$|<(?P<tag>\w+)[^>]*>"""
    r"""|(?P<condition>(?:When|If|For|On|In|To)\b[^,:.\n]{1,70})[,:]|"""
    r"""\W{0,2}(?P<label>\w[\w ]{1,24})\W{0,2}(?::| [-\u2014] ))"""
)
HUB_PHASES = ("plan", "route", "review", "synthesise")


def phase_of(system: Passage, user: Passage, library: Library) -> Passage:
    parts = _parts(system.text)
    if len(parts) < 2:
        return system
    opening = user.text.strip().partition("\n")[0].partition(". ")[0]
    keyword = opening if len(opening.split()) <= 3 else " ".join(re.findall(r"\b[A-Z]{4,}\b", opening[:40]))
    job = _job_named(keyword.rpartition(":")[2] or keyword) or _job_named(keyword) or first_command(user)
    return passage_of(f"{job}.\n{parts[job]}", library) if job in parts else system


@lru_cache(maxsize=256)
def _parts(text: str) -> dict[str, str]:
    marks = [(found, _job_named(found[found.lastindex or 0])) for found in OPENING.finditer(text)]
    marks = [(found, job) for found, job in marks if job]
    parts: dict[str, str] = {}
    for (found, job), end in zip(
        marks, [*(found.start() for found, _ in marks[1:]), len(text)], strict=False
    ):
        parts[job] = parts.get(job, "") + text[found.end() : end].strip() + "\n"
    return parts


@lru_cache(maxsize=1024)
def _job_named(words: str) -> str:
    hits = [
        hit for hit in CUES.every(stems(words)) if hit.meaning.partition(".")[0] in ("firm", "loose", "phase")
    ]
    return next((job for hit in hits if (job := hit.meaning.partition(".")[2]) in HUB_PHASES), "")
