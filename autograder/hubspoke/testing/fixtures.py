"""The pytest plugin. It imports nothing heavy until a test asks for one of its fixtures."""

from itertools import count
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    import anthropic

    from hubspoke.offline.scenario import Scenario
    from hubspoke.offline.stand_in import OfflineModel


@pytest.fixture
def scenario() -> "Scenario":
    """A world in which nothing goes wrong. Parametrise or override `scenario` for another."""
    from hubspoke.offline.scenario import Scenario

    return Scenario()


@pytest.fixture
def max_requests() -> int:
    """A test that sends more fails, so a loop that never ends cannot hang the run."""
    return 300


@pytest.fixture
def _offline_model(scenario: "Scenario", max_requests: int) -> "OfflineModel":
    from hubspoke.offline.scenario import Scenario
    from hubspoke.offline.stand_in import OfflineModel

    if not isinstance(scenario, Scenario):
        raise TypeError(f"`scenario` must be a hubspoke.lab.Scenario, not a {type(scenario).__name__}.")
    numbers = count(1)

    def within_limit(_: object) -> None:
        if next(numbers) > max_requests:  # `except Exception` does not catch what this raises
            pytest.fail(f"The test was still sending requests after {max_requests}. Give every loop a limit.")

    return OfflineModel(scenario, within_limit, paced=True)


@pytest.fixture
def offline_client(_offline_model: "OfflineModel") -> "anthropic.Anthropic":
    """A client for `scenario`, with an empty trace."""
    from hubspoke.lab.client import client_for

    return client_for(_offline_model)


@pytest.fixture
def async_offline_client(_offline_model: "OfflineModel") -> "anthropic.AsyncAnthropic":
    """Like `offline_client`, and with the same trace."""
    from hubspoke.lab.client import client_for

    return client_for(_offline_model, asynchronous=True)
