import pytest

from hubspoke.checks.verdicts import verdicts
from hubspoke.lab import HUB_MODEL
from worked import worked


def send(text, client):
    return client.messages.create(
        model=HUB_MODEL, max_tokens=2000, messages=[{"role": "user", "content": text}]
    )


async def streamed(question, client):
    messages = [{"role": "user", "content": f"Please answer this. {question}"}]
    async with client.messages.stream(model=HUB_MODEL, max_tokens=2000, messages=messages) as stream:
        return await stream.get_final_text()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("answer", [worked("00_start").first_call, streamed])
def test_right_answers_pass(answer, seed):
    assert [verdict.status for verdict in verdicts(answer, "first-call", seed)] == ["passed"]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda question, client: "42", "made no request"),
        (lambda question, client: send(question, client), "not the text inside"),
        (lambda question, client: send(question, client).content, "not the text inside"),
        (lambda question, client: print(send(question, client)), "returned None"),
        (
            lambda question, client: send(question, client).stop_reason,
            "did not return what the model answered",
        ),
        (
            lambda question, client: str(send("When was Fennowick Bank founded?", client)),
            "does not contain that",
        ),
    ],
)
def test_each_mistake_has_its_message(answer, said):
    (verdict,) = verdicts(answer, "first-call")
    assert verdict.status == "failed" and said in verdict.message
