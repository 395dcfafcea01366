"""`python -m pam`."""

import sys

from pam.cli import main

sys.exit(main())
