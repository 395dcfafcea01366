"""Classroom 50's entry point for PAM. It installs PAM's pinned dependencies, then grades the current folder."""

import importlib.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> int:
    bundle = Path(__file__).resolve().parent
    # Outside the checkout, and outside all that a confined program may read or write.
    with tempfile.TemporaryDirectory(prefix="pam-install-", dir=os.environ.get("RUNNER_TEMP") or None) as folder:
        python, target = sys.executable, os.path.join(folder, "packages")
        try:
            if importlib.util.find_spec("pip") is None:
                subprocess.run([python, "-I", "-m", "venv", "venv"], cwd=folder, check=True)
                python = os.path.join(folder, "venv", "bin", "python")
            options = ["--quiet", "--disable-pip-version-check", "--no-compile", "--no-deps", "--only-binary", ":all:"]
            wanted = ["--target", target, "--requirement", str(bundle / "pam" / "requirements.txt")]
            subprocess.run([python, "-I", "-m", "pip", "install", *options, *wanted], cwd=folder, check=True)
        except subprocess.CalledProcessError:
            print("::error title=PAM could not grade this::This is not your fault. PAM's dependencies did not install.")
            return 3
        sys.path[:0] = [str(bundle), target]
        from pam.platforms import classroom50

        return classroom50.main(bundle)


if __name__ == "__main__":
    sys.exit(main())
