"""Full-length system prompts, with the reason for each part."""

from hubspoke.lab.views.table import show_table
from hubspoke.offline.library.data import data_beside

_PARTS = data_beside(__file__, "prompts")

PROMPTS = {agent: "\n\n".join(part["text"] for part in parts) for agent, parts in _PARTS.items()}


def show_prompt(agent: str) -> None:
    rows = ({"Part of the prompt": part["text"], "Why it is there": part["why"]} for part in _PARTS[agent])
    show_table(rows, f'PROMPTS["{agent}"]')
