import re
from pathlib import Path
from string import Template

import pytest
import yaml

from asking import ENERGY, ask, findings_on
from hubspoke.lab import WEB_SEARCH

CASES = yaml.safe_load(Path(__file__).with_name("wordings.yaml").read_text(encoding="utf-8"))
MIXED = (
    f"## Solar power\n{findings_on('Solar power')}\n## Wind "
    f"power\n{findings_on('Wind power', 1)}\n## Tidal power\n(no results)"
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["ask"][:50])
def test_a_request_in_other_words(case):
    prompt = Template(case["ask"]).substitute(
        E=ENERGY, Q="What is the central bank's current interest rate?", MIXED=MIXED
    )
    reply = ask(prompt, case.get("role"), tools=[WEB_SEARCH] if case.get("search") else [])
    assert re.fullmatch(case["get"], reply, re.S), reply
