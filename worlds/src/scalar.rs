//! Numbers, flags and keywords as people type them.

use serde_json::Value as Json;
use unicode_normalization::UnicodeNormalization;

pub const DECIMAL_COMMA: &str = "write decimals with a point and thousands with no separator, as in 1200.5";

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Points,
    Count,
    /// A share or a factor.
    Share,
    Metres,
    Seconds,
    Degrees,
    Speed,
    TurnRate,
    Hertz,
    /// That of a brain's input, or of a test's figure.
    Input,
}

impl Unit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Points | Self::Count | Self::Share | Self::Input => "",
            Self::Metres => "m",
            Self::Seconds => "s",
            Self::Degrees => "deg",
            Self::Speed => "m/s",
            Self::TurnRate => "deg/s",
            Self::Hertz => "Hz",
        }
    }
}

pub enum NumberError {
    Comma,
    WrongUnit,
    NotANumber,
}

/// Reads `1.5`, `30%`, `250ms` or `90 deg` as a number of `unit`s.
pub fn number(text: &str, unit: Unit) -> Result<f64, NumberError> {
    let text: String = text.trim().chars().map(narrow).collect();
    if let Some(integer) = hex_or_octal(&text) {
        return Ok(integer);
    }
    let (digits, suffix) = text.split_at(numeric_prefix(&text));
    if !digits.contains(|c: char| c.is_ascii_digit()) {
        return Err(NumberError::NotANumber);
    }
    if suffix
        .strip_prefix([',', ' ', '\'', '\u{a0}', '\u{202f}'])
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    {
        return Err(NumberError::Comma);
    }
    let digits = digits.replace('_', "");
    let value: f64 = digits.parse().map_err(|_| NumberError::NotANumber)?;
    // Moving the point in the text keeps `7%` exactly equal to `0.07`.
    let shifted = |power: i32| format!("{digits}e{power}").parse().unwrap_or(value * 10_f64.powi(power));
    let value = match (unit, suffix.trim().to_lowercase().as_str()) {
        (_, "") | (Unit::Share, "x" | "×") | (Unit::Hertz, "hz" | "/s") => value,
        (Unit::Share, "%") | (Unit::Metres, "cm") => shifted(-2),
        (Unit::Seconds, "s" | "sec" | "secs" | "second" | "seconds") => value,
        (Unit::Seconds, "ms") | (Unit::Metres, "mm") => shifted(-3),
        (Unit::Seconds, "min") => value * 60.0,
        (Unit::Metres, "m") | (Unit::Speed, "m/s") | (Unit::TurnRate, "deg/s" | "°/s" | "deg" | "°") => {
            value
        }
        (Unit::Metres, "km") => shifted(3),
        (Unit::Degrees, "deg" | "°" | "degree" | "degrees") => value,
        (Unit::Degrees, "rad") => value.to_degrees(),
        (Unit::Input, "m" | "s") => value,
        (Unit::Input, "%") => shifted(-2),
        (Unit::Input, "ms") => shifted(-3),
        (_, suffix) if suffix.contains(|c: char| c.is_ascii_digit()) => return Err(NumberError::NotANumber),
        _ => return Err(NumberError::WrongUnit),
    };
    // Adding zero turns -0 into 0, which JSON would do later and change the battle's hash.
    if value.is_finite() { Ok(value + 0.0) } else { Err(NumberError::NotANumber) }
}

/// YAML 1.2's `0x50` and `0o14`. They take no unit, since the `c` of `cm` could be a digit.
pub fn hex_or_octal(text: &str) -> Option<f64> {
    let (prefix, digits) = text.strip_prefix(['+', '-']).unwrap_or(text).split_at_checked(2)?;
    let radix = match prefix {
        "0x" => 16,
        "0o" => 8,
        _ => return None,
    };
    let size = u128::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))? as f64;
    Some(if text.starts_with('-') { 0.0 - size } else { size })
}

/// The length of the part of `text` that could be a decimal number.
fn numeric_prefix(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_part = |index: usize| match bytes[index] {
        b'0'..=b'9' | b'.' | b'_' => true,
        b'+' | b'-' => index == 0 || matches!(bytes[index - 1], b'e' | b'E'),
        b'e' | b'E' => matches!(bytes.get(index + 1), Some(b'0'..=b'9' | b'+' | b'-')),
        _ => false,
    };
    (0..bytes.len()).find(|&index| !is_part(index)).unwrap_or(bytes.len())
}

pub fn flag(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// `#rrggbb` or `#rgb`; the `#` may be left out.
pub fn color(text: &str) -> Option<[u8; 3]> {
    let hex = text.trim().trim_start_matches('#');
    let digits: Vec<u8> =
        hex.chars().map(|c| c.to_digit(16).map(|digit| digit as u8)).collect::<Option<_>>()?;
    match digits[..] {
        [r, g, b] => Some([r * 17, g * 17, b * 17]),
        [a, b, c, d, e, f] => Some([a * 16 + b, c * 16 + d, e * 16 + f]),
        _ => None,
    }
}

/// The JSON for unquoted text that no key gives a type. It is a number only if that loses nothing.
pub fn guess(text: &str) -> Json {
    match (text, text.parse::<f64>()) {
        ("true", _) => Json::Bool(true),
        ("false", _) => Json::Bool(false),
        (_, Ok(number)) if number.is_finite() && number.to_string() == text => json_number(number),
        _ => Json::String(text.to_string()),
    }
}

/// A whole number is written with no decimal point.
pub fn json_number(number: f64) -> Json {
    const EXACT: f64 = (1_u64 << 53) as f64;
    if number.fract() == 0.0 && number.abs() <= EXACT {
        Json::from(number as i64)
    } else {
        Json::from(number)
    }
}

/// Whether `typed` is the keyword `word`, but for letter case, separators or another English spelling.
pub fn is_keyword(typed: &str, word: &str) -> bool {
    // A YAML 1.1 library that loads and saves a world turns the key `on` into `true`.
    const SPELLINGS: [(&str, &str); 5] = [
        ("armor", "armour"),
        ("defense", "defence"),
        ("center", "centre"),
        ("colour", "color"),
        ("true", "on"),
    ];
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' ')).map(|byte| byte.to_ascii_lowercase())
    }
    letters(typed).eq(letters(word))
        || (!typed.is_ascii() && letters(&folded(typed)).eq(letters(word)))
        || SPELLINGS.iter().any(|&(other, ours)| ours == word && typed.eq_ignore_ascii_case(other))
}

/// A name without what does not tell names apart: letter case, width, and how its accents are stored.
pub fn folded(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfkc().flat_map(char::to_lowercase).collect()
    }
}

pub fn same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { folded(a) == folded(b) }
}

/// The ASCII for a character that an East Asian keyboard or a word processor has typed.
pub fn narrow(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '！'..='～' => char::from_u32(c as u32 - ('！' as u32 - '!' as u32)).unwrap_or(c),
        _ => c,
    }
}
