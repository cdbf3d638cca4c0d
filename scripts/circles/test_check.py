"""Runs the check for import circles on tiny crates."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

# `a` uses `b`. Each test says what `b` does.
CRATE = {"lib.rs": "mod a; mod b;", "a.rs": "use crate::b::B; pub struct A; pub fn make() {}"}
CIRCLE = ["a -> b -> a"]


class Circles(unittest.TestCase):
    def circles(self, b: str, files: dict[str, str] | None = None) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            for name, source in (CRATE | {"b.rs": f"pub struct B; {b}"} | (files or {})).items():
                Path(folder, name).parent.mkdir(exist_ok=True)
                Path(folder, name).write_text(source, encoding="utf-8")
            command = [sys.executable, "-B", str(Path(__file__).with_name("check.py")), "lib.rs"]
            result = subprocess.run(command, cwd=folder, check=False, capture_output=True, text=True)
        found = [line.removeprefix("lib.rs: ") for line in result.stdout.splitlines() if " -> " in line]
        self.assertEqual((result.returncode, result.stderr), (1 if found else 0, ""))
        return found

    def test_one_way_imports_pass(self) -> None:
        self.assertEqual(self.circles("use std::fmt;"), [])

    def test_use_lines_and_inline_paths_count(self) -> None:
        for b in [
            "use crate::a::A;",
            "use super::{a::{self as other}};",
            "use crate::a::*;",
            "fn f<'x>(_: &'x u8) { let _ = '\"'; crate::a::make(); }",
            "fn f() { use crate::a::A; }",
            "mod inner { fn f() { super::super::a::make() } }",
        ]:
            with self.subTest(b):
                self.assertEqual(self.circles(b), CIRCLE)

    def test_a_re_export_counts_where_the_item_is_defined(self) -> None:
        for export in ["pub use a::A;", "pub use crate::a::*;", "use self::a::A;"]:
            for b in ["use crate::A;", "use super::*; fn f(_: A) {}"]:
                with self.subTest(export=export, b=b):
                    self.assertEqual(self.circles(b, {"lib.rs": f"mod a; mod b; {export}"}), CIRCLE)

    def test_an_item_that_a_macro_defines_counts(self) -> None:
        files = {"lib.rs": "mod a; mod b; pub use a::*;", "a.rs": "use crate::b::B; id!(UnitId);"}
        self.assertEqual(self.circles("use crate::UnitId;", files), CIRCLE)

    def test_a_glob_of_the_parent_counts_only_for_what_is_used(self) -> None:
        files = {"lib.rs": "mod a; mod b; pub use a::*;"}
        self.assertEqual(self.circles("use super::*; fn f(a: B) { a.make() }", files), [])

    def test_tests_comments_and_strings_do_not_count(self) -> None:
        quoted = '/* crate::a::A */ const S: [&str; 2] = ["crate::a::A", r#"" crate::a::A"#]; // crate::a::A'
        self.assertEqual(self.circles(quoted), [])
        tests = "#[cfg(test)] mod tests { use crate::a::A; } #[cfg(test)] use crate::{a::A};"
        self.assertEqual(self.circles(tests), [])
        self.assertEqual(self.circles(f"{tests} use crate::a::make;"), CIRCLE)

    def test_a_longer_circle_is_found(self) -> None:
        files = {"lib.rs": "mod a; mod b; mod c;", "c/mod.rs": "mod deep;", "c/deep.rs": "use crate::a::A;"}
        self.assertEqual(self.circles("use crate::c;", files), ["a -> b -> c -> a"])

    def test_the_children_of_an_inner_module_are_checked(self) -> None:
        files = {"b/x.rs": "use super::{B, y};", "b/y.rs": "use super::B;"}
        self.assertEqual(self.circles("mod x; mod y; use x::*;", files), [])
        self.assertEqual(self.circles("mod x; mod y;", files | {"b/y.rs": "use super::x;"}), ["x -> y -> x"])


if __name__ == "__main__":
    unittest.main()
