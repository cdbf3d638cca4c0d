//! Keeping users' text as text.

use std::fmt::{Display, Formatter, Result};

/// Text for the content or a quoted attribute of HTML, SVG or XML.
pub(crate) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        // In an attribute a bare line break would be read as a space.
        let escaped = quick_xml::escape::escape(self.0).replace('\n', "&#10;");
        // XML has no way to write most of these at all.
        f.write_str(
            &escaped.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_line_breaks_and_control_characters_are_all_made_safe() {
        let escaped = Escaped("<a b=\"&'\">\n\u{1b}兵").to_string();
        assert_eq!(escaped, "&lt;a b=&quot;&amp;&apos;&quot;&gt;&#10;\u{fffd}兵");
    }
}
