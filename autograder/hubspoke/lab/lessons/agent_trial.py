"""An agent file, tried on the made-up repository without the Agent SDK."""

from anthropic import Anthropic

from hubspoke.lab.agent_files import AgentFile
from hubspoke.lab.code_agent import work
from hubspoke.lab.workspace import Workspace

COUNTERPARTS = {
    "Glob": "list_files",
    "Read": "read_file",
    "Grep": "search_code",
    "Edit": "edit_file",
    "Write": "write_file",
}


def try_agent(agent: AgentFile, brief: str, workspace: Workspace, client: Anthropic) -> str:
    """Its report, from the small model with its prompt and the course's counterparts of its tools."""
    tools = [ours for theirs, ours in COUNTERPARTS.items() if agent.may_use(theirs)]
    return work(brief, workspace, client, system=agent.prompt or "You are a subagent.", tools=tools)
