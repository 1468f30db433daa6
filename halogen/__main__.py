"""`python -m halogen`."""

import sys

from halogen.cli import main

if __name__ == "__main__":
    sys.exit(main())
