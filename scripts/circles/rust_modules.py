"""Reads a Rust crate into a tree of modules, each with the names that it defines, imports and mentions.

It works on tokens and expands no macros, so it needs no compiler.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

TOKEN = re.compile(
    r"""
    (?P<ignored> //[^\n]* | /\*.*?\*/
        | [bc]?r(?P<hashes>\#*)".*?"(?P=hashes) | [bc]?"(?:\\.|[^"\\])*"
        | b?'(?:\\.[^']*|[^'\\])' | '\w+ | r\# )
    | \w+ | :: | \S
    """,
    re.VERBOSE | re.DOTALL,
)
OPENING = ("(", "[", "{")
CLOSING = (")", "]", "}")
ITEM_KEYWORDS = ("const", "enum", "fn", "static", "struct", "trait", "type", "union")
TEST_ONLY = ["#", "[", "cfg", "(", "test", ")", "]"]


class Mention(NamedTuple):
    """A path such as `crate::tick::Ledger`, and the line that holds it."""

    path: tuple[str, ...]
    line: int


class Import(NamedTuple):
    """One leaf of a `use`. The name of a glob is `*`."""

    name: str
    target: Mention
    public: bool


@dataclass(eq=False)
class Module:
    name: str
    file: Path
    parent: "Module | None"
    children: dict[str, "Module"] = field(default_factory=dict)
    # Whether each name that is defined here is `pub` in any form.
    items: dict[str, bool] = field(default_factory=dict)
    # Names handed to a macro at the top of the module, which may well define them.
    macro_arguments: set[str] = field(default_factory=set)
    imports: list[Import] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)

    def lineage(self) -> list["Module"]:
        """The modules from the crate's root down to this one."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def walk(self) -> Iterator["Module"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


class Tokens:
    """A cursor in a source file, without its comments and literals."""

    def __init__(self, file: Path) -> None:
        source = file.read_text(encoding="utf-8")
        self.texts: list[str] = []
        self.lines: list[int] = []
        self.at = 0
        line, counted = 1, 0
        for match in TOKEN.finditer(source):
            line += source.count("\n", counted, match.start())
            counted = match.start()
            if not match["ignored"]:
                self.texts.append(match[0])
                self.lines.append(line)

    def peek(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.texts[at] if 0 <= at < len(self.texts) else ""

    def take(self) -> str:
        self.at += 1
        return self.peek(-1)

    def skip_group(self) -> None:
        """Skips one token, or a bracket with all that it holds."""
        if self.take() in OPENING:
            while self.peek() not in (*CLOSING, ""):
                self.skip_group()
            self.take()

    def skip_item(self) -> None:
        """Skips an item, a statement or a field."""
        has_keyword = False
        while self.peek() not in (*CLOSING, ""):
            token = self.peek()
            has_keyword |= token in (*ITEM_KEYWORDS, "impl", "let")
            self.skip_group()
            if token in (";", "{") or (token == "," and not has_keyword):
                return


def read_crate(root: Path) -> Module:
    crate = Module("crate", root, None)
    read_module(crate, Tokens(root), root.parent)
    return crate


def read_module(module: Module, tokens: Tokens, folder: Path) -> None:
    """Reads to the end of the file, or to the brace that closes an inline module."""
    depth, public, in_macro = 0, False, False
    while token := tokens.peek():
        if tokens.texts[tokens.at : tokens.at + len(TEST_ONLY)] == TEST_ONLY:
            tokens.skip_item()
        elif token == "pub":
            public = True
            tokens.take()
            if tokens.peek() == "(" and tokens.peek(1) in ("crate", "super", "in"):
                tokens.skip_group()
        elif token == "use" and tokens.peek(1) != "<":
            tokens.take()
            module.imports += read_use(tokens, (), public and depth == 0)
        elif token == "mod" and depth == 0:
            read_child(module, tokens, folder)
            public = False
        elif token.isidentifier() and tokens.peek(-1) not in (".", "::"):
            if depth == 0 and tokens.peek(-1) in ITEM_KEYWORDS:
                module.items[token] = public
            elif tokens.peek(-2) == "macro_rules":
                module.items[token] = True
            elif in_macro:
                module.macro_arguments.add(token)
            in_macro |= depth == 0 and tokens.peek(1) == "!" and token != "macro_rules"
            module.mentions.append(read_path(tokens))
        else:
            tokens.take()
            depth += (token in OPENING) - (token in CLOSING)
            if depth < 0:
                return
            if depth == 0 and token in (";", "}"):
                public = in_macro = False


def read_path(tokens: Tokens) -> Mention:
    line, path = tokens.lines[tokens.at], [tokens.take()]
    while tokens.peek() == "::" and tokens.peek(1).isidentifier():
        tokens.take()
        path.append(tokens.take())
    return Mention(tuple(path), line)


def read_use(tokens: Tokens, prefix: tuple[str, ...], public: bool) -> Iterator[Import]:
    line, token = tokens.lines[tokens.at], tokens.take()
    if token == "{":
        while tokens.peek() != "}":
            yield from read_use(tokens, prefix, public)
            if tokens.peek() == ",":
                tokens.take()
        tokens.take()
    elif token == "*":
        yield Import("*", Mention(prefix, line), public)
    elif token == "::":
        yield from read_use(tokens, prefix, public)
    elif tokens.peek() == "::":
        yield from read_use(tokens, (*prefix, token), public)
    else:
        path = prefix if token == "self" else (*prefix, token)
        name = path[-1]
        if tokens.peek() == "as":
            tokens.take()
            name = tokens.take()
        yield Import(name, Mention(path, line), public)


def read_child(parent: Module, tokens: Tokens, folder: Path) -> None:
    # What `#[path]` brings in is a file of its own elsewhere, and no part of this crate's layout.
    is_borrowed = [tokens.peek(back) for back in (-4, -3, -2, -1)] == ["[", "path", "=", "]"]
    tokens.take()
    name = tokens.take()
    file = parent.file
    if is_borrowed:
        tokens.take()
        parent.children[name] = Module(name, file, parent)
        return
    if tokens.take() == ";":
        file = folder / f"{name}.rs"
        if not file.exists():
            file = folder / name / "mod.rs"
        tokens = Tokens(file)
    parent.children[name] = Module(name, file, parent)
    read_module(parent.children[name], tokens, folder / name)
