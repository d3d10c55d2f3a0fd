from hubspoke.checks import Mistake, judge


def expect(found, wanted):
    if found != wanted:
        raise Mistake(f"Expected {wanted}, got {found}.", advice="Work it out again.")


@judge("double-small")
def double_small(attempt):
    expect(attempt.call(2), 4)


@judge("double-any")
def double_any(attempt):
    expect(attempt.call(attempt.seed + 7), 2 * attempt.seed + 14)


@judge("answer")
def answer(attempt):
    expect(attempt.answer, 42)


@judge("halve")
def halve(attempt):
    expect(attempt.call(10), 5)
