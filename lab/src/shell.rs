//! The words of the commands that reports print, ready to paste into this system's shell.

#[derive(Clone, Copy)]
enum Shell {
    Posix,
    /// PowerShell and `cmd`.
    Windows,
}

impl Shell {
    const HERE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    fn quote(self, word: &str) -> String {
        let plain = match self {
            Self::Posix => "-_./=+,:%@",
            Self::Windows => r"-_./=+:\",
        };
        if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || plain.contains(c)) {
            return word.into();
        }
        match self {
            Self::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            // PowerShell reads these even within double quotes, and no way to write them suits `cmd` too.
            Self::Windows if word.contains(['$', '`', '“', '”', '„']) => {
                let doubled = |c| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c)));
                format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
            }
            Self::Windows => {
                // A backslash escapes a quote, the closing one too, unless it is doubled.
                let backslashes = |part: &str| part.len() - part.trim_end_matches('\\').len();
                let quoted = |part| format!("\"{part}{}\"", "\\".repeat(backslashes(part)));
                word.split('"').map(quoted).collect()
            }
        }
    }
}

/// `--name value`. A value that looks like a flag itself is joined on with `=`.
pub(crate) fn flag(name: &str, value: &str) -> String {
    if value.starts_with('-') {
        Shell::HERE.quote(&format!("--{name}={value}"))
    } else {
        format!("--{name} {}", Shell::HERE.quote(value))
    }
}

/// A file's name as an argument.
pub fn file_argument(path: &str) -> String {
    Shell::HERE.quote(&if path.starts_with('-') { format!("./{path}") } else { path.into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_its_own_quotes() {
        for (word, posix, windows) in [
            ("a.b=1", "a.b=1", "a.b=1"),
            (r"worlds\a.yaml", r"'worlds\a.yaml'", r"worlds\a.yaml"),
            ("a=[1,2]", "'a=[1,2]'", r#""a=[1,2]""#),
            ("@a,b", "@a,b", r#""@a,b""#),
            ("it's", r"'it'\''s'", r#""it's""#),
            (r#"a={"b c": 1}"#, r#"'a={"b c": 1}'"#, r#""a={""b c"": 1}""#),
            (r"a\b c\", r"'a\b c\'", r#""a\b c\\""#),
            (r#"a="\"""#, r#"'a="\""'"#, r#""a=""\\""""""#),
            ("$it's", r"'$it'\''s'", "'$it''s'"),
        ] {
            assert_eq!([Shell::Posix, Shell::Windows].map(|shell| shell.quote(word)), [posix, windows]);
        }
    }
}
