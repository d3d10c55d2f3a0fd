"""An IPython shell that runs cells as Jupyter would, without a kernel around it."""

import re
import sys
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets import Instance
from traitlets.config import Config

from hubspoke.marking.outputs import Outputs

# Where IPython's own syntax can be: at the start of a line, after `=`, or a `?` that ends one.
_MAY_BE_MAGIC = re.compile(r"^\s*[%!?,;/]|=\s*[%!]|\?\s*(#|$)")


class Transformer(TransformerManager):
    def do_token_transforms(self, lines: list[str]) -> Any:
        """Splitting a cell into tokens takes longer than running it."""
        if not any(map(_MAY_BE_MAGIC.search, lines)):
            return lines
        return super().do_token_transforms(lines)  # type: ignore[no-untyped-call]


class Publisher(DisplayPublisher):
    def publish(self, data: Any, *_arguments: Any, **_options: Any) -> None:
        shell().outputs.display(data)

    def clear_output(self, wait: bool = False) -> None:
        """Everything stays, for whoever reads the feedback."""


class LastValueHook(DisplayHook):
    def write_output_prompt(self) -> None:
        """A notebook shows the number beside the output, not in it."""

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        shell().outputs.display(format_dict, output_type="execute_result", execution_count=None)

    def finish_displayhook(self) -> None:
        self._is_active = False


class Shell(InteractiveShell):
    outputs: Outputs
    input_transformer_manager = Instance(Transformer, ())

    async def run(self, source: str) -> None:
        """Inside one running loop, as in Jupyter: `await` works in a cell, and `asyncio.run` does not."""
        try:
            cell = self.transform_cell(source)  # type: ignore[no-untyped-call]
            await self.run_cell_async(source, store_history=True, transformed_cell=cell)
            self.events.trigger("post_execute")
        except BaseException as error:
            self.outputs.error(error)

    def showtraceback(self, *_arguments: Any, **_options: Any) -> None:
        if error := sys.exception():
            self.outputs.error(error)

    showsyntaxerror = showindentationerror = showtraceback

    def _format_exception_for_storage(self, *_arguments: Any, **_options: Any) -> dict[str, Any]:
        """Nobody reads the history, and IPython's full traceback can take a second of a cell's time."""
        return {}

    def enable_gui(self, gui: Any = None) -> None:
        """`%matplotlib inline` asks for this."""

    def ask_exit(self) -> None:
        """`exit()` ends nothing, so that the checks below it still run."""


def shell() -> Shell:
    """The one shell of this process. It keeps no history, so it has no thread and can be forked."""
    config = Config({"HistoryManager": {"enabled": False}})
    return Shell.instance(config=config, display_pub_class=Publisher, displayhook_class=LastValueHook)
