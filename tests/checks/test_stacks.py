import subprocess
import sys

# Garbage that holds a thread-local, and a collection due at almost every allocation.
LOOKS_WHILE_COLLECTING = """
import gc, threading
from hubspoke.checks.running.threads import current_frames

def look(depth):
    return look(depth - 1) if depth else current_frames()

for threshold in range(1, 12):
    gc.set_threshold(threshold)
    for _ in range(200):
        garbage = [threading.local()]
        garbage.append(garbage)
        del garbage
        look(2)
print(gc.isenabled())
"""


def test_looking_at_threads_survives_a_collection():
    ran = subprocess.run(
        [sys.executable, "-c", LOOKS_WHILE_COLLECTING], capture_output=True, text=True, timeout=60
    )
    assert ran.stdout.strip() == "True"
