"""The image's entry point: the action or, given arguments, the `pam` command."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent))  # Isolated mode leaves this folder off the path.
    if sys.argv[1:]:
        from pam.cli import container

        sys.exit(container.main(sys.argv[1:]))

    from pam.platforms.github_actions import main

    sys.exit(main())
