"""`python -m hubspoke`, for where the `hubspoke` command is not on the PATH."""

import sys

from hubspoke.cli import main

if __name__ == "__main__":
    sys.exit(main())
