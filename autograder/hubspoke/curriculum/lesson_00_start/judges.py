"""One first call."""

from hubspoke.checks import CLIENT, Attempt, Mistake, judge
from hubspoke.checks.common.one_agent import first_request, holds, returns_the_reply, sent
from hubspoke.checks.common.worlds import invented


@judge("first-call")
def the_question_is_sent_and_the_answer_returned(attempt: Attempt) -> str:
    topic, scenario = invented(attempt)
    question = topic.lookups[0].question
    run = attempt.run(scenario, question, CLIENT)
    call = first_request(run)
    if not holds(sent(call), question):
        raise Mistake(
            f'The check asked "{question}", but call {call.number} does not contain that question.',
            advice="Send the `question` parameter as the content of the user message.",
            at=call,
        )
    returns_the_reply(run)
    return f'The check asked "{question}", and you returned the model\'s answer.'
