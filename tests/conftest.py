"""No test, and no process that a test starts, may see a real key or a developer's own settings."""

import os

for name in list(os.environ):
    if name.upper().startswith(("ANTHROPIC_", "CLAUDE_", "HUBSPOKE_")):
        del os.environ[name]
