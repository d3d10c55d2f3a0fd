# %% [markdown]
# # Coverage

# %% tags=["reference"]
from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal
from hubspoke.lab import HUB_MODEL, Finding

HUB_PROMPT = carry_over("HUB_PROMPT")


class Omissions(BaseModel):
    missing_areas: list[str]


# %% exercise="rate"
def rate(findings: list[Finding]) -> str:
    ### BEGIN SOLUTION
    sources = {finding.source_url for finding in findings if finding.source_url}
    if len(sources) >= 2:
        return "well-covered"
    return "partial" if sources else "missing"
    ### END SOLUTION


# %% check="rate-by-sources"
check(rate, "rate-by-sources")


# %% exercise="judge_coverage"
def judge_coverage(topic: str, findings: dict[str, list[Finding]], client, rate=rate) -> dict[str, str]:
    ### BEGIN SOLUTION
    prompt = (
        f"Topic: {topic}\nSubtopics researched so far: {', '.join(findings)}\n"
        "Review this list against the topic itself. Which major areas are missing, "
        "emerging and disputed ones included?"
    )
    reply = client.messages.parse(
        model=HUB_MODEL,
        max_tokens=2000,
        system=HUB_PROMPT,
        messages=[{"role": "user", "content": prompt}],
        output_format=Omissions,
    )
    unassigned = dict.fromkeys(reply.parsed_output.missing_areas, "missing")
    return unassigned | {subtopic: rate(found) for subtopic, found in findings.items()}
    ### END SOLUTION


# %% check="coverage-scope"
check(judge_coverage, "coverage-scope")
