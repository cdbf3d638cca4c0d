"""A report's JSON as flat tables."""

from collections.abc import Iterator
from typing import Any

Row = dict[str, Any]

# Of those that a report has, the first is its main table.
_LEADING = ("points", "stats", "figures", "checks", "tests", "creatures", "probes", "fates", "options", "values")


def tables_of(data: dict[str, Any]) -> dict[str, list[Row]]:
    """A table for the figures, and for each list of records."""
    found = {}
    for name in sorted(data, key=lambda name: _LEADING.index(name) if name in _LEADING else len(_LEADING)):
        value = data[name]
        if name == "figures":
            found[name] = list(_figure_rows(value))
        elif isinstance(value, list) and (value or name in _LEADING) and all(isinstance(it, dict) for it in value):
            found[name] = [row for record in value for row in _rows(name, record)]
    return found


def _rows(table: str, record: Row) -> Iterator[Row]:
    if table == "points":
        for figure in _figure_rows(record["figures"]):
            yield record["values"] | {"runs": record["runs"]} | figure
    elif table == "tests":
        for check in record["checks"]:
            yield {"world": record["world"], "test": record["name"], "runs": record["runs"]} | _flat(check)
    else:
        yield _flat(record)


def _figure_rows(figures: dict[str, Row]) -> Iterator[Row]:
    return ({"figure": name} | _flat(reading) for name, reading in figures.items())


def _flat(record: Row) -> Row:
    """`{"a": {"value": 1, "low": 0}}` gives the columns `a` and `a_low`. A battle's example gives its command."""
    row = {}
    for key, value in record.items():
        if not isinstance(value, dict):
            row[key] = value
        elif "view" in value:
            row[key] = value["view"]
        else:
            row |= {key if inner == "value" else f"{key}_{inner}": cell for inner, cell in _flat(value).items()}
    return row
