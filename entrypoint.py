"""The container action's entry point."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent))  # Isolated mode leaves this folder off the path.
    from pam.platforms.github_actions import main

    sys.exit(main())
