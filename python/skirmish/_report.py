"""The answer to a question of the lab."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native
from ._tables import Row, tables_of
from ._world import warn

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, repr=False)
class Report:
    """The answer to a question of the lab. Printing it gives what the command line prints."""

    data: dict[str, Any]
    """What `--json` prints."""
    tables: dict[str, list[Row]]
    """The same as flat rows, by the table's name. The first is the main one."""
    passed: bool
    """False where the command line would exit with 1: a failed test, a finding, or a search that found nothing."""
    text: str
    html: str = field(compare=False)
    """A page that needs no other file."""
    yaml: str | None
    """The overrides that `train` found, or the world that `shrink` did."""

    def to_pandas(self, table: str | None = None) -> "pandas.DataFrame":
        """One of the `tables`, by default the main one."""
        try:
            import pandas
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError("`to_pandas` needs pandas; `tables` has the same rows without it") from error
        name = next(iter(self.tables), None) if table is None else table
        if name is None:
            raise _native.Error("this report has no table; see its `data`")
        if name not in self.tables:
            raise _native.Error(f"this report has no table called `{name}`; it has {list(self.tables)}")
        return pandas.DataFrame(self.tables[name])

    def __repr__(self) -> str:
        return self.text


def report_of(answer: _native.Report, leading: dict[str, list[Row]] | None = None) -> Report:
    warn(answer.warnings())
    data = json.loads(answer.json())
    tables = (leading or {}) | tables_of(data)
    return Report(data, tables, answer.passed(), answer.text(), answer.html(), answer.yaml)
