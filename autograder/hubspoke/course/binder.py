"""Binder is a shared public server that keeps nothing."""

import os

TITLE = "Binder forgets your work after about ten idle minutes"
KEEP = "Before you leave, save your notebooks and run this in a new cell:"
BRING_BACK = "Next time, drag that file into the list on the left and run:"
DOWNLOAD = "from hubspoke import download_work; download_work()"
RESTORE = "from hubspoke import restore_work; restore_work()"
THEN = 'If JupyterLab then says "File Changed", choose Reload from Disk to see your restored work.'


def on_binder() -> bool:
    return any(name.startswith("BINDER_") for name in os.environ)


def say_that_it_forgets() -> None:
    if not on_binder():
        return
    from hubspoke.course import display  # it would be most of the time that `import hubspoke` takes

    if hasattr(display.shell(), "kernel") and not display.is_marking():
        pieces = [KEEP, DOWNLOAD, BRING_BACK, RESTORE]
        display.show("\n".join([TITLE, *pieces, THEN]), "hint.html", title=TITLE, pieces=pieces, after=THEN)
