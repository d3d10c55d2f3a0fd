import pytest

from hubspoke.course.errors import PlainError
from hubspoke.lab import new_agent
from hubspoke.lab.shipping.limits import worst_cost


def test_a_model_with_no_price_is_named():
    with pytest.raises(PlainError, match="no price for the model 'claude-haiku'"):
        worst_cost(new_agent("You search.", "Tidal power", model="claude-haiku"))
