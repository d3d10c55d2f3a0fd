import pytest

from one_mistake import assert_fails_once, assert_passes, judged
from worked import worked

LESSON = worked("13_agent_sdk")
FILE, STRICT = LESSON.REVIEWER_FILE, LESSON.STRICT_HUB
SWITCHES = {"env": STRICT["env"]}


def definitions(order=lambda personal, project: personal + project, change=lambda fields: fields):
    def definitions(personal, project):
        found = {}
        for agent in order(personal, project):
            fields = {"description": agent.description, "prompt": agent.prompt, "model": agent.model}
            found[agent.name] = change(
                fields | {"tools": agent.tools, "disallowedTools": agent.disallowed_tools}
            )
        return found

    return definitions


def merges(personal, project):
    found = LESSON.definitions(personal, [])
    for name, fields in LESSON.definitions([], project).items():
        found[name] = found.get(name, {}) | {key: value for key, value in fields.items() if value is not None}
    return found


def with_variable(name, value):
    return STRICT | {"env": STRICT["env"] | {f"CLAUDE_CODE_{name}": value}}


WRONG = [
    ("REVIEWER_FILE", "\n" + FILE, "directly after the opening quotes"),
    ("REVIEWER_FILE", FILE.replace("tools:", "allowedTools:"), "`allowedTools` is ignored"),
    ("REVIEWER_FILE", FILE.replace("tools: Read, Glob, Grep\n", ""), "so the agent gets every tool"),
    (
        "REVIEWER_FILE",
        FILE.replace("tools: Read, Glob, Grep", "disallowedTools: Edit"),
        "every tool except Edit",
    ),
    ("REVIEWER_FILE", FILE.replace("Grep", "Bash"), "`Bash` is not one of"),
    ("REVIEWER_FILE", FILE.replace("Read, Glob, Grep", "Read"), "cannot both find files and read"),
    ("REVIEWER_FILE", FILE.replace("model: haiku\n", ""), "the coordinator's model"),
    ("REVIEWER_FILE", FILE.replace("description", "about"), "no `description`"),
    ("REVIEWER_FILE", FILE.replace("for performance", "for security"), "found 0 of the 2"),
    ("REVIEWER_FILE", FILE.replace(" for performance", ""), "found 1 of the 2"),
    ("definitions", definitions(lambda personal, project: project + personal), "has the personal agent"),
    ("definitions", definitions(lambda personal, project: project), "one entry for each name"),
    ("definitions", merges, "the personal agent's model"),
    ("definitions", definitions(change=lambda f: {k: v for k, v in f.items() if v}), "gives it every tool"),
    ("definitions", definitions(change=lambda f: f | {"tools": f["tools"] or []}), "with no tools"),
    ("definitions", definitions(change=lambda f: f | {"disallowedTools": None}), "that its file denies"),
    ("definitions", definitions(change=lambda f: f | {"name": "x"}), "has no `name`"),
    ("STRICT_HUB", SWITCHES | {"allowed_tools": STRICT["tools"]}, "only skips the request for permission"),
    ("STRICT_HUB", SWITCHES | {"disallowed_tools": ["Edit", "SendMessage"]}, "does not name is still there"),
    ("STRICT_HUB", SWITCHES | {"tools": ["Agent"]}, "cannot both find and read files"),
    ("STRICT_HUB", SWITCHES | {"tools": ["Read", "Glob"]}, "cannot delegate"),
    (
        "STRICT_HUB",
        SWITCHES | {"tools": [*STRICT["tools"], "SendMessage"]},
        "`SendMessage` is still available",
    ),
    ("STRICT_HUB", {"tools": STRICT["tools"]}, "a fork can still copy"),
    ("STRICT_HUB", with_variable("FORK_SUBAGENT", 0), "not a string"),
    ("STRICT_HUB", with_variable("MAX_SUBAGENT_SPAWN_DEPTH", "2"), "not exactly one level"),
    ("STRICT_HUB", {"tools": STRICT["tools"], **STRICT["env"]}, "is not valid"),
]
RIGHT = {
    "REVIEWER_FILE": """---
name: "reviewer"
description: Use it when: pages are slow
tools:
  - Grep
  - Read
model: claude-haiku-5-5
---
Hunt for bottlenecks. Ignore security.""",
    "definitions": definitions(change=lambda f: {k: v for k, v in f.items() if v is not None}),
    "STRICT_HUB": SWITCHES | {"tools": ["Task", "Read", "Glob", "Edit"], "disallowed_tools": ["Edit"]},
}


@pytest.mark.parametrize("seed", [0, 1, 20])
@pytest.mark.parametrize("name", RIGHT)
def test_the_worked_answers_pass(name, seed):
    assert_passes(getattr(LESSON, name), seed, exercise=name)


@pytest.mark.parametrize("name", RIGHT)
def test_other_right_answers_pass(name):
    assert_passes(RIGHT[name], exercise=name)


@pytest.mark.parametrize(("name", "answer", "message"), WRONG, ids=[case[2] for case in WRONG])
def test_one_mistake_draws_one_failure(name, answer, message):
    assert_fails_once(answer, message, exercise=name)


@pytest.mark.parametrize(("name", "answer"), [("REVIEWER_FILE", ""), ("STRICT_HUB", {})])
def test_an_empty_answer_earns_nothing(name, answer):
    assert sum(v.points for v in judged(answer, exercise=name)) == 0
