//! Files that are not Unicode. Nothing in their bytes says what they are, so a world states it or is warned.

use encoding_rs::{Encoding, UTF_8};

use crate::{
    report::{Report, USE_UNICODE},
    sources::{Source, Sources},
    tree::Span,
};

/// Warns at the first byte that is not UTF-8, if the file was taken for Windows-1252.
pub fn warn_if_assumed(source: &Source, file: Span, report: &Report) {
    if !source.encoding.is_windows_1252() {
        return;
    }
    let valid = str::from_utf8(&source.bytes()).err().map_or(0, |error| error.valid_up_to());
    // Each byte became one character.
    let (at, letter) = source.text.char_indices().nth(valid).unwrap_or_default();
    report.warn(
        file.to(at..at + letter.len_utf8()),
        "this file is not Unicode, so it is read as Windows-1252, which garbles text in any other encoding",
        USE_UNICODE,
    );
}

/// Reads a file's bytes again in the encoding that the world states. A byte order mark wins over that.
pub fn decode_as(
    stated: &'static Encoding,
    file: Span,
    sources: &mut Sources,
    report: &Report,
) -> std::io::Result<Option<Span>> {
    let original = sources.get(file).clone();
    let bytes = original.bytes();
    let (text, used, is_malformed) = stated.decode(&bytes);
    let first = |is_it: fn(char) -> bool| {
        text.char_indices()
            .find(|(_, letter)| is_it(*letter))
            .map_or(0..0, |(at, letter)| at..at + letter.len_utf8())
    };
    let decoded = sources.add_reading(file, text.to_string())?;
    sources.stated.push(file.file);
    if is_malformed {
        report.error_with(
            decoded.to(first(|letter| letter == char::REPLACEMENT_CHARACTER)),
            format!("this is not valid {}", used.name()),
            "correct the table's `encoding`, or save it as UTF-8",
        );
        return Ok(None);
    }
    if used != UTF_8 && !bytes.is_ascii() && str::from_utf8(&bytes).is_ok() {
        report.warn(
            decoded.to(first(|letter| !letter.is_ascii())),
            format!("this file is read as {}, as the world states, but it is valid UTF-8", used.name()),
            "if it has been saved as UTF-8, remove the table's `encoding`",
        );
    }
    Ok(Some(decoded))
}
