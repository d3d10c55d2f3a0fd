# %% [markdown]
# # Dynamic selection

# %% tags=["reference"]
from typing import Literal

from pydantic import BaseModel

from hubspoke import NotStarted, carry_over, check, connect, hint, reveal
from hubspoke.lab import HUB_MODEL

HUB_PROMPT = carry_over("HUB_PROMPT")


class Selection(BaseModel):
    agents: list[Literal["web_search", "document_analysis", "synthesis", "report"]]


# %% exercise="select_agents"
def select_agents(query: str, client) -> list[str]:
    ### BEGIN SOLUTION
    prompt = f"Query: {query}\nWhich subagents does this query need? Choose as few as will do, or none."
    reply = client.messages.parse(
        model=HUB_MODEL,
        max_tokens=2000,
        system=HUB_PROMPT,
        messages=[{"role": "user", "content": prompt}],
        output_format=Selection,
    )
    return reply.parsed_output.agents
    ### END SOLUTION


# %% check="select-by-need"
check(select_agents, "select-by-need")
