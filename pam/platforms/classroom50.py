"""Grade as Classroom 50's autograder: from the student's checkout, into `result.json` and `release-body.md`."""

import json
import os
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

from pam import files
from pam.errors import GraderError, UsageError
from pam.grading import Grader
from pam.platforms.templates import SETTINGS, WORD_LIST
from pam.reports import classroom, markdown, text, workflow

_RELEASE_BYTES = 120_000


def main(bundle: Path) -> int:
    """Exit status 0 whatever the score: anything else tells the platform that the grader failed."""
    config, word_list = (bundle / name if (bundle / name).exists() else None for name in (SETTINGS, WORD_LIST))
    try:
        result = Grader.load(config, word_list, None, 0).grade(Path.cwd())
        document = classroom.classroom50_result(result, os.environ, datetime.now(UTC))
        # The platform copies the release text into the job summary by itself.
        outputs = {
            "release-body.md": markdown.render(result, _RELEASE_BYTES),
            "result.json": json.dumps(document, indent=2),
        }
        for name, content in outputs.items():
            if os.path.isdir(name) and not os.path.islink(name):
                shutil.rmtree(name)
            files.replace(Path(name), content)
    except (UsageError, GraderError) as error:
        sys.stdout.write(workflow.command("error", f"This is not your fault. {error}", title=workflow.FAULT_TITLE))
        return 3
    log = workflow.annotations(result) + workflow.defused(text.render(result, colour=False))
    sys.stdout.buffer.write(log.encode())
    return 0
