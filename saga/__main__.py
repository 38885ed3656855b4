"""`python -m saga` is the `saga` command."""

import sys

from saga.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
