"""Helpers that the notebooks of 0.1.0 gave to learners. Some of the answers here call them."""

from hubspoke.lab import SPOKE_MODEL, WEB_SEARCH, Findings, new_agent, run_agent


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def converse(system, brief, tools, client):
    return run_agent(new_agent(system, brief, tools), client)


def say(system, text, client, history=(), tools=()):
    messages = [*history, {"role": "user", "content": text}]
    return text_of(
        client.messages.create(
            model=SPOKE_MODEL, max_tokens=8000, system=system, messages=messages, tools=tools
        )
    )


def search(brief, client):
    agent = new_agent("You are a web search subagent.", brief, [WEB_SEARCH])
    return run_agent(agent, client, Findings).findings
