import pytest

from hubspoke.lab.agent_files import (
    MAX_BYTES,
    AgentFile,
    AgentFileError,
    load_agent,
    load_agents,
    parse_agent,
)

CLEAN = """---
name: café
description: Reads menus.
tools: Read, Grep
model: haiku
---

You read.
---
Briefly.
"""


def agent_with(lines):
    return parse_agent(f"---\nname: a\ndescription: b\n{lines}\n---\nc")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, ending):
    (tmp_path / "a.md").write_bytes(CLEAN.replace("\n", ending, 6).encode(encoding))
    expected = AgentFile("café", "Reads menus.", "You read.\n---\nBriefly.", ["Read", "Grep"], None, "haiku")
    assert load_agent(tmp_path / "a.md") == expected


@pytest.mark.parametrize("broken", ["", "\nnote: when: now"], ids=["yaml", "not yaml"])
@pytest.mark.parametrize(
    ("lines", "tools"),
    [
        ("tools: [Read, Grep]", ["Read", "Grep"]),
        ('tools: ["Read", "Grep"]', ["Read", "Grep"]),
        ("tools:\n  - Read\n  - Grep", ["Read", "Grep"]),
        ("tools:\n\t- Read\n\t- Grep", ["Read", "Grep"]),
        ("tools: Read Grep  # no more", ["Read", "Grep"]),
        ("tools: Agent(a, b), Bash(git log:*)", ["Agent(a, b)", "Bash(git log:*)"]),
        ("tools: []", []),
        ("tools:", []),
        ('tools: "*"', None),
        ("metadata:\n  tools: [Read]", None),
    ],
)
def test_tools_in_any_notation(lines, tools, broken):
    assert agent_with(lines + broken).tools == tools


def test_a_colon_in_the_description_is_kept():
    agent = parse_agent("---\nname: no\ndescription: Use it when: a test fails\nmodel: opus\n---\n")
    assert (agent.name, agent.description, agent.model) == ("no", "Use it when: a test fails", "opus")


@pytest.mark.parametrize("key", ["allowedTools", "allowed-tools", "allowed_tools", "Tools", "tool"])
def test_a_look_alike_key_is_pointed_out(key):
    agent = agent_with(f"{key}: Read")
    assert agent.may_use("Bash") and f"`{key}` is ignored, so this agent gets every tool" in agent.warnings[0]


def test_deny_lists():
    denied, misspelt = agent_with("disallowedTools: Bash"), agent_with("disallowed-tools: Bash")
    assert not denied.may_use("Bash") and denied.may_use("Edit") and not denied.warnings
    assert misspelt.may_use("Bash") and "forbids nothing" in misspelt.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# Agents", "no front matter"),
        ("\n---\nname: a\ndescription: b\n---\n", "start of the first line"),
        ("---\nname: a\nmetadata:\n  description: b\n---\n", "no `description`"),
        ("---\nname: a\ndescription: b\ntools: Read\ntools: Bash\n---\n", "`tools` twice"),
        ("---\nname: a\ndescription: b\ntools:\n  read: true\n---\n", "not a list"),
        ("-" * (MAX_BYTES + 1), "longer than"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(AgentFileError, match=cause):
        parse_agent(text)


def test_the_later_folder_wins_and_nothing_is_dropped_in_silence(tmp_path):
    files = {
        "home/one.md": CLEAN,
        "home/README.md": "# Mine",
        "project/deep/two.md": CLEAN.replace("haiku", "opus"),
    }
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    found = load_agents(tmp_path / "home", tmp_path / "project")
    assert [agent.model for agent in found.agents] == ["opus"]
    assert set(found.left_out) == {str(tmp_path / "home/one.md"), str(tmp_path / "home/README.md")}
    with pytest.raises(AgentFileError, match="no folder"):
        load_agents(tmp_path / "typo")
