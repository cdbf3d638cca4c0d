//! The text encodings that editors and spreadsheets save in.

use encoding_rs::WINDOWS_1252;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    form: Form,
    byte_order_mark: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Form {
    #[default]
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    Windows1252,
}

impl Encoding {
    /// The text without its byte order mark, and how to write it the same way again.
    pub fn decode(bytes: &[u8]) -> Result<(String, Self), &'static str> {
        let utf16 = |big_endian| Form::Utf16 { big_endian };
        let (form, mark) = match bytes {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err("it is UTF-32; save it as UTF-8"),
            [0xef, 0xbb, 0xbf, ..] => (Form::Utf8, 3),
            [0xff, 0xfe, ..] => (utf16(false), 2),
            [0xfe, 0xff, ..] => (utf16(true), 2),
            [1..=255, 0, ..] => (utf16(false), 0),
            [0, 1..=255, ..] => (utf16(true), 0),
            _ if str::from_utf8(bytes).is_ok() => (Form::Utf8, 0),
            _ => (Form::Windows1252, 0),
        };
        let body = &bytes[mark..];
        let codec = match form {
            Form::Utf8 => encoding_rs::UTF_8,
            Form::Utf16 { big_endian: true } => encoding_rs::UTF_16BE,
            Form::Utf16 { big_endian: false } => encoding_rs::UTF_16LE,
            Form::Windows1252 => WINDOWS_1252,
        };
        let text = codec
            .decode_without_bom_handling_and_without_replacement(body)
            .ok_or("it is cut short or mixes text encodings; save it again as UTF-8")?;
        if text.contains('\0') {
            return Err("it is not text: it holds zero bytes");
        }
        Ok((text.into_owned(), Self { form, byte_order_mark: mark > 0 }))
    }

    pub fn is_windows_1252(self) -> bool {
        self.form == Form::Windows1252
    }

    /// `None` if the encoding lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = if self.byte_order_mark { format!("\u{feff}{text}") } else { text.to_string() };
        match self.form {
            Form::Utf8 => Some(text.into_bytes()),
            Form::Utf16 { big_endian } => {
                let bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Some(text.encode_utf16().flat_map(bytes).collect())
            }
            Form::Windows1252 => {
                let (bytes, _, lossy) = WINDOWS_1252.encode(&text);
                (!lossy).then(|| bytes.into_owned())
            }
        }
    }
}
