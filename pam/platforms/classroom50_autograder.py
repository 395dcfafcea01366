"""Classroom 50's entry point for PAM. It installs PAM's pinned dependencies, then grades the current folder."""

import os
import sys

# The course's files lie beside this one, and may have any name, such as random.py. So this folder leaves the import
# path before anything else is imported. Python itself has already loaded `os` and `sys`.
if __name__ == "__main__":
    _here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != _here]

import importlib.util
import subprocess
import tempfile
from pathlib import Path


def _import_pam(bundle: Path) -> None:
    """Load the package by its place, since its folder is not on the import path."""
    spec = importlib.util.spec_from_file_location("pam", bundle / "pam" / "__init__.py")
    assert spec and spec.loader
    sys.modules["pam"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["pam"])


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
        sys.path.insert(0, target)
        _import_pam(bundle)
        from pam.platforms import classroom50

        return classroom50.main(bundle)


if __name__ == "__main__":
    sys.exit(main())
