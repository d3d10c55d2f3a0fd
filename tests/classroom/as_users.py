"""Act as users who exist only for the length of a forked process.

Everything is imported first, since this Python may be installed where those users cannot read it.
"""

import logging
import os
import pwd
import sys
import traceback
import warnings

from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import default
from traitlets.config import LoggingConfigurable
from traitlets.config.loader import PyFileConfigLoader

USERS = {"teacher": 61001, "ada": 61002, "bo": 61003}


def as_user(name, folder, action):
    """Returns whether it worked. The machine's own accounts are not touched."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # about other threads
        child = os.fork()
    if child:
        return os.waitpid(child, 0)[1] == 0
    try:
        names = {number: user for user, number in USERS.items()}
        pwd.getpwuid = lambda uid: pwd.struct_passwd((names[uid], "x", uid, uid, "", str(folder), ""))
        os.setgroups([])
        os.setgid(USERS[name])
        os.setuid(USERS[name])
        os.umask(0o022)
        os.environ["HOME"] = str(folder)
        os.chdir(folder)
        action()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        sys.stderr.flush()
    finally:
        os._exit(1)


def exchange(name, folder, step, assignment):
    """As `nbgrader STEP ASSIGNMENT` in that folder, with the settings that are there."""

    def run():
        config = PyFileConfigLoader(str(folder / "nbgrader_config.py")).load_config()
        parent = LoggingConfigurable(config=config, log=logging.getLogger("exchange"))
        layout = CourseDirectory(parent=parent, assignment_id=assignment)
        getattr(default, f"Exchange{step}")(
            coursedir=layout, authenticator=Authenticator(parent=parent), parent=parent
        ).start()

    assert as_user(name, folder, run), f"{step} failed for {name}"


def give(folder, name):
    for path in (folder, *folder.rglob("*")):
        os.lchown(path, USERS[name], USERS[name])
    folder.chmod(0o700)
