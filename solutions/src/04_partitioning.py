# %% [markdown]
# # Partitioning

# %% tags=["reference"]
from concurrent.futures import ThreadPoolExecutor

from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal
from hubspoke.lab import HUB_MODEL, Finding

HUB_PROMPT = carry_over("HUB_PROMPT")
gather = carry_over("gather")


class Plan(BaseModel):
    subtopics: list[str]


# %% exercise="plan_subtopics"
def plan_subtopics(topic: str, client) -> list[str]:
    ### BEGIN SOLUTION
    prompt = (
        f"Topic: {topic}\nDivide it into at least 5 distinct subtopics that together cover "
        "its full breadth, including emerging and disputed areas."
    )
    reply = client.messages.parse(
        model=HUB_MODEL,
        max_tokens=2000,
        system=HUB_PROMPT,
        messages=[{"role": "user", "content": prompt}],
        output_format=Plan,
    )
    return reply.parsed_output.subtopics
    ### END SOLUTION


# %% check="plan-broad"
check(plan_subtopics, "plan-broad")


# %% exercise="fan_out"
def fan_out(goal: str, subtopics: list[str], client) -> dict[str, list[Finding]]:
    ### BEGIN SOLUTION
    with ThreadPoolExecutor(max_workers=8) as pool:
        jobs = {subtopic: pool.submit(gather, goal, subtopic, client) for subtopic in subtopics}
    return {subtopic: job.result() for subtopic, job in jobs.items()}
    ### END SOLUTION


# %% check="fan-out-slices"
check(fan_out, "fan-out-slices")
