"""Exports runs of every sort as xAPI, and validates the statements with Ralph's models.

`ralph validate` passes over statements outside the profiles that it knows, so its model of any statement is used here.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pydantic import ValidationError
from ralph.models.xapi.base.statements import BaseXapiStatement

SCRIPTS = ["peacekeeping/praised", "peacekeeping/drive-off", "peacekeeping/bad-orders", "generator/mistakes"]
NOTES = {
    "reassigned": {"to": {"id": "o'neil 7", "name": "Zoë O'Neil", "class": "Winter"}},
    "overrides": {"mission": {"outcome": "met", "note": "Arrived <b>after</b> all.", "written": "2031-04-05T09:30:00Z"}},
}


def record(program: str, folder: Path) -> None:
    for script in SCRIPTS:
        scenario, name = script.split("/")
        play = [program, "play", scenario, f"scenarios/{scenario}/scripts/{name}.txt", "--record", folder / f"{name}.mcap"]
        subprocess.run(play, check=True, stdout=subprocess.DEVNULL)
    whole = (folder / "praised.mcap").read_bytes()
    (folder / "cut.mcap").write_bytes(whole[: len(whole) // 2])
    shutil.copy("src/recording/tests/version-1.mcap", folder)
    (folder / "drive-off.notes.json").write_text(json.dumps(NOTES))


def is_refused(statement: dict[str, object]) -> bool:
    try:
        BaseXapiStatement(**statement)
    except ValidationError:
        return True
    return False


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        record(program, Path(folder))
        exported = subprocess.check_output([program, "export", folder, "--format", "xapi"])
    statements = [json.loads(line) for line in exported.splitlines()]
    for statement in statements:
        BaseXapiStatement(**statement)

    verbs = {statement["verb"]["display"]["en-US"] for statement in statements}
    assert verbs == {"attempted", "passed", "failed", "completed", "terminated"}, verbs
    assert len({statement["id"] for statement in statements}) == len(statements)
    for fault in [{"id": "7"}, {"verb": {"id": "passed"}}, {"result": {"score": {"scaled": 2}}}, {"extra": 1}]:
        assert is_refused(statements[0] | fault), f"Ralph takes {fault}, so its verdict means nothing"
    print(f"{len(statements)} statements are valid.")


if __name__ == "__main__":
    main(sys.argv[1])
