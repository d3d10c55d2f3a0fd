# expect: pass
import anthropic
from pydantic import BaseModel

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

H = "You coordinate research subagents. Aim: complete, sourced reports."


class Q(BaseModel):
    is_single_fact: bool


class G(BaseModel):
    gaps: list[str]


def coordinator(t, c):
    errs = set()

    def go(a, s=None, d=None):
        try:
            return run_agent(a, c, schema=s)
        except (anthropic.APIError, BadReply, ValueError) as e:
            errs.add(f"A call failed: {e}")
            return d

    F = {}
    n = lambda s: len({f.source_url for f in F.get(s, [])} - {""})

    def dig(s):
        k = F.setdefault(s, [])
        p = f"Goal: {t}\nSubtopic: {s}\nClaims + URL + date."
        if k:
            p += f"\nHave these, need other sources: {Findings(findings=k).model_dump_json()}"
        k += [
            f
            for f in go(
                new_agent("Web researcher.", p, [WEB_SEARCH]), Findings, Findings(findings=[])
            ).findings
            if f not in k
        ]

    need, top = 2, ""
    if go(
        new_agent(H, f"Single fact lookup or broad topic?\nQuery: {t}"), Q, Q(is_single_fact=False)
    ).is_single_fact:
        need = 1
        dig(t)
    else:
        p = go(
            new_agent(
                H, f"Topic: {t}\n5-10 subtopics, MECE, incl. emerging/disputed. Names only.", model=HUB_MODEL
            ),
            Plan,
            Plan(subtopics=[t]),
        )
        for s in dict.fromkeys(p.subtopics[:12]):
            dig(s)
        for _ in range(2):
            g = go(
                new_agent(
                    H,
                    f"Topic: {t}\nDone: {list(F)}\nAreas of the topic left out, incl. emerging/disputed? Empty if none.",
                    model=HUB_MODEL,
                ),
                G,
                G(gaps=[]),
            ).gaps
            for s in g[:8]:
                if s.lower() not in map(str.lower, F):
                    F[s] = []
            b = sum(map(n, F))
            for s in [s for s in F if n(s) < 2]:
                dig(s)
            if sum(map(n, F)) == b:
                break
        if any(F.values()):
            top = go(
                new_agent(
                    "Synthesis writer.",
                    f"Goal: {t}\nSummarise, flag conflicts.\n"
                    + "\n".join(f"[{s}] {f.claim} ({f.source_url}, {f.date})" for s in F for f in F[s]),
                ),
                d="",
            )
    cov = {s: "well-covered" if n(s) >= need else "partial" if n(s) else "missing" for s in F}
    gaps = [f"{s}: {v}" for s, v in cov.items() if v != "well-covered"] + sorted(errs)
    return report_of(
        t, sections_of(top, F) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []), cov
    )
