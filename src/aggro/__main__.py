"""``python -m aggro`` is the ``aggro`` command."""

import sys

from aggro.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
