"""How long some cells take a careful reader whose second language is English. The rates are assumed."""

import re

from hubspoke.lab.questions.bank import questions

WORDS_A_MINUTE = 120
LINES_A_MINUTE = 15  # of given code: to read it, run it and look at its output
MINUTES_A_QUESTION = 2  # the exam's own pace
LABEL = re.compile(r"\*(?:Easy|Medium|Hard), (\d+) minutes\.\*")


def minutes_for(cells):
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    code = "\n".join(c.source for c in cells if c.cell_type == "code" and "nbgrader" not in c.metadata)
    asked = sum(len(questions(name)) for name in re.findall(r'^ask\("(\w+)"\)', code, re.MULTILINE))
    return (
        len(text.split()) / WORDS_A_MINUTE
        + sum(bool(line.strip()) for line in code.splitlines()) / LINES_A_MINUTE
        + sum(map(int, LABEL.findall(text)))
        + asked * MINUTES_A_QUESTION
    )
