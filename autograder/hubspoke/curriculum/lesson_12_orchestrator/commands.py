"""Slash commands."""

from hubspoke.checks import Attempt, Mistake, judge
from hubspoke.offline.code.codebase import codebase


@judge("slash-expands")
def a_command_becomes_its_prompt(attempt: Attempt) -> str:
    service = codebase(attempt.seed).services[1]
    commands = {"/map": f"Map services/{service}.", "/explain": "Explain $ARGUMENTS to a newcomer."}
    whole_word = (
        "The text is a command only if its whole first word is in `commands`. Return other text unchanged."
    )
    cases = [
        ("/map", commands["/map"], "Find the first word in the `commands` argument."),
        (
            f"/explain {service}",
            f"Explain {service} to a newcomer.",
            "Replace `$ARGUMENTS` with the rest of the text.",
        ),
        (
            "/explain how a refund works",
            "Explain how a refund works to a newcomer.",
            "Split only at the first space.",
        ),
        ("Fix the typo.", "Fix the typo.", whole_word),
        ("/maps is missing", "/maps is missing", whole_word),
        ("What does /map do?", "What does /map do?", whole_word),
    ]
    for text, expected, advice in cases:
        if (actual := attempt.call(text, dict(commands))) != expected:
            raise Mistake(
                f"With the commands `/map` and `/explain`, the result for `{text}` is wrong.",
                advice=advice,
                expected=expected,
                actual=str(actual),
            )
    return "Commands became prompts, and other text was returned unchanged."
