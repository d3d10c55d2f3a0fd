"""What people leave in a notebook that must do nothing while it is marked."""

import builtins
import getpass
import socket
from itertools import count
from typing import Any, NoReturn

ANSWERS = 20  # then the input ends, so that a loop which keeps asking ends too
INSTALLERS = ("pip", "uv", "conda", "mamba", "micromamba")


def silence_prompts() -> None:
    """Nobody is at the keyboard: a question gets an empty answer."""
    asked = count()

    def answer(*_prompt: object, **_options: object) -> str:
        if next(asked) >= ANSWERS:
            raise EOFError("There is nobody to answer input() during marking.")
        return ""

    builtins.input = getpass.getpass = answer


def go_offline() -> None:
    """A client of the learner's own, with a key from the notebook or a .env file, must spend nothing."""

    def refuse(*_arguments: object, **_options: object) -> NoReturn:
        raise socket.gaierror(socket.EAI_FAIL, "There is no network during marking.")

    socket.getaddrinfo = refuse


def make_harmless(shell: Any) -> None:
    """Turn an IPython shell's installers and `!commands` into a remark, and silence prompts."""

    def not_run(*_arguments: object, **_options: object) -> None:
        print("(Commands and installers are not run during marking.)")

    for name in INSTALLERS:
        shell.register_magic_function(not_run, "line", name)
    shell.system = not_run
    shell.getoutput = lambda *_arguments, **_options: []
    silence_prompts()
