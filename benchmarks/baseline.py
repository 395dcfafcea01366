"""The baseline: 20 games of eight guesses with pexpect's defaults, where the original marker's time goes."""

import sys
from pathlib import Path

import pexpect

for _ in range(20):
    child = pexpect.spawn(sys.executable, [sys.argv[1]], cwd=Path(__file__).resolve().parent.parent)
    guesses = list("eaionrtl")
    while guesses and child.expect_exact([pexpect.EOF, "Please enter your next guess: "]):
        child.sendline(guesses.pop(0))
    child.close()
