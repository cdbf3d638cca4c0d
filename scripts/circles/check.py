"""Fails if the children of any one Rust module import each other in a circle.

Usage: python3 scripts/circles/check.py [CRATE_ROOT.rs ...]     (default: every lib.rs and main.rs that git sees)

`use` lines and inline paths both count, outside `#[cfg(test)]`. What a module's descendants import, it imports.
A re-export counts at the module that defines the item. A module and its own parent may use each other.
"""

import subprocess
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path

from rust_modules import Module, read_crate

# For each module, the siblings that it imports, each with the first place where it does.
Graph = dict[Module, dict[Module, str]]
# The look-ups under way, since globs may lead back to where they started.
Pending = frozenset[tuple[Module, str]]


def resolve(module: Module, path: tuple[str, ...], pending: Pending = frozenset()) -> tuple[Module, bool] | None:
    """The module of this crate where a path ends, and whether the path names that module or an item in it."""
    found: tuple[Module, bool] | None = (module, True)
    for name in path:
        if found is None or not found[1]:
            break
        here = found[0]
        if name == "crate":
            found = (here.lineage()[0], True)
        elif name == "super":
            found = (here.parent, True) if here.parent else None
        elif name != "self":
            found = look_up(here, name, module, pending)
    return found


def look_up(module: Module, name: str, asker: Module, pending: Pending) -> tuple[Module, bool] | None:
    if name in module.children:
        return module.children[name], True
    sees_private = module in asker.lineage()
    if name in module.items and (module.items[name] or sees_private):
        return module, False
    if (module, name) in pending:
        return None
    pending |= {(module, name)}
    visible = [entry for entry in module.imports if entry.public or sees_private]
    for entry in visible:
        if entry.name == name:
            return resolve(module, entry.target.path, pending)
    for entry in visible:
        if entry.name == "*":
            source = resolve(module, entry.target.path, pending)
            if source and source[1] and (found := look_up(source[0], name, module, pending)):
                return found
    is_imported = any(entry.name == name for entry in module.imports)
    return (module, False) if name in module.macro_arguments and name[0].isupper() and not is_imported else None


def imports(module: Module) -> Iterator[tuple[Module, int]]:
    """Each module that this one draws on, with the line."""
    for path, line in [entry.target for entry in module.imports] + module.mentions:
        # Each step counts: a path through a sibling's re-export needs that sibling too.
        for length in range(1, len(path) + 1):
            found = resolve(module, path[:length])
            # A lone word that is also the name of a module is a variable.
            if found and not (found[1] and len(path) == 1):
                yield found[0], line


def sibling_graph(crate: Module) -> Graph:
    graph: Graph = defaultdict(dict)
    for module in crate.walk():
        for target, line in imports(module):
            for ours, theirs in zip(module.lineage(), target.lineage(), strict=False):
                if ours is not theirs:
                    graph[ours].setdefault(theirs, f"{module.file}:{line}")
                    break
    return graph


def shortest_circle(graph: Graph, start: Module) -> list[Module] | None:
    routes, seen = deque([[start]]), {start}
    while routes:
        route = routes.popleft()
        for onward in graph[route[-1]]:
            if onward is start:
                return route
            if onward not in seen:
                seen.add(onward)
                routes.append([*route, onward])
    return None


def circles(root: Path) -> list[str]:
    """A description of the shortest circle through each module that lies on one."""
    crate = read_crate(root)
    graph = sibling_graph(crate)
    found: dict[frozenset[Module], str] = {}
    for module in crate.walk():
        if circle := shortest_circle(graph, module):
            steps = list(zip(circle, [*circle[1:], module], strict=True))
            lines = [f"{root}: {' -> '.join(member.name for member in [*circle, module])}"]
            lines += [f"    {graph[ours][theirs]}: {ours.name} uses {theirs.name}" for ours, theirs in steps]
            found.setdefault(frozenset(circle), "\n".join(lines))
    return list(found.values())


def crate_roots() -> list[Path]:
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*/lib.rs", "*/main.rs"]
    listed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return [root for root in map(Path, listed.splitlines()) if root.exists()]


def main() -> int:
    roots = [Path(argument) for argument in sys.argv[1:]] or crate_roots()
    if not roots:
        print("There is no crate here.", file=sys.stderr)
        return 2
    found = [circle for root in roots for circle in circles(root)]
    print(*found, f"Import circles in {len(roots)} crates: {len(found)}", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
