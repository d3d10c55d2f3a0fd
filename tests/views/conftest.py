import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from hubspoke.lab.views.view import View


@pytest.fixture(scope="module")
def shell():
    yield InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}), user_ns={})
    InteractiveShell.clear_instance()


@pytest.fixture
def shown(shell):
    """Call a function as a notebook would, and give the one output that it shows."""
    shell.display_formatter.active_types = shell.display_formatter.format_types

    def call(function, *args, **kwargs):
        with capture_output() as captured:
            assert function(*args, **kwargs) is None
        (output,) = captured.outputs
        assert (captured.stdout, captured.stderr) == ("", "")
        call.data = output.data
        return View(output.data["text/html"], output.data["text/plain"])

    return call
