"""Answering from the request's own context, which is all the memory there is."""

from hubspoke.offline.answer.content import Answer
from hubspoke.offline.text.data import vocabulary
from hubspoke.offline.text.meanings import say
from hubspoke.offline.text.words import stems
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.clause import Clause
from hubspoke.offline.understand.product import literal_reply

EMPTY_WORDS = frozenset(
    stems(" ".join(vocabulary("languages")["english"] + vocabulary("languages")["asking"]))
)


def recall(reading: Reading) -> Answer:
    if word := literal_reply(reading.user):
        return Answer("recall", remark=word, effort="nobody")
    asked = [
        clause
        for clause in reading.user.instructions
        if "recalls" in clause.cues or clause.text.endswith("?")
    ]
    if not asked or ("needs_nobody" in asked[-1].cues and "recalls" not in asked[-1].cues):
        return Answer(
            "recall", remark=say("welcome" if "thanks" in reading.user.cues else "greeting"), effort="nobody"
        )
    question = asked[-1]
    wanted = set(stems(question.text)) - EMPTY_WORDS
    sentences = [
        (f"{part.label.text}: " if part.label else "") + part.clause.text
        for passage in reading.passages
        for part in passage.placed
        if not part.is_label and not part.clause.text.endswith("?") and part.clause is not question
    ]
    overlap = {sentence: len(wanted.intersection(stems(sentence))) for sentence in sentences}
    best = max(overlap.values(), default=0)
    found = [sentence for sentence, shared in overlap.items() if shared == best > 0] or _whole(
        question, wanted, reading
    )
    return Answer(
        "recall",
        remark=" ".join(f"{text.rstrip('.')}." for text in found[:6]) or say("no_memory"),
        effort="nobody",
    )


def _whole(question: Clause, wanted: set[str], reading: Reading) -> list[str]:
    """For "what were you told?" and "what did you find?", which share no word with their answers."""
    if wanted:
        return []
    if {"instructions", "prompt", "role", "who"}.intersection(question.words):
        return [clause.text for clause in reading.system.instructions]
    if {"find", "found", "findings"}.intersection(question.words):
        return [fact.text for fact in reading.held]
    return list(reading.turns.replies[-1:] if "i" not in question.words else reading.turns.said[-2:-1])
