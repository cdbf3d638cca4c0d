"""The manual's code runs."""

import re
from pathlib import Path

from conftest import REPOSITORY


def test_the_blocks_of_the_manual_run_in_order() -> None:
    page = (REPOSITORY / "docs/python.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"```yaml\n# (\S+\.yaml)\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert blocks
    names: dict[str, object] = {}
    for number, block in enumerate(blocks, 1):
        exec(compile(block, f"block {number} of python.md", "exec"), names)
