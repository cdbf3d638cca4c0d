//! The system's fonts, for the letters that the viewer's own lack. They are looked for only once one is needed.

use std::{collections::BTreeSet, sync::LazyLock};

use ab_glyph::{Font, FontRef};
use egui::{
    Context, Event, FontData, FontFamily, Id,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use fontdb::{Database, FaceInfo, Style, Weight};
use serde_json::Value;
use skirmish_trace::Header;

use crate::theme;

static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// Makes every name of a battle readable, from the next frame on.
pub fn cover_names(ctx: &Context, header: &Header) {
    let teams = header.teams.iter().map(|it| it.name).chain(header.creatures.iter().map(|it| it.name));
    let names = teams
        .chain(header.units.iter().map(|it| it.name))
        .chain(header.brains.iter().map(|it| it.source.file));
    let mut texts: Vec<&str> = names.map(|name| name.as_str()).chain([header.name.as_str()]).collect();
    gather(&header.world, &mut texts);
    cover(ctx, texts);
}

fn gather<'a>(value: &'a Value, texts: &mut Vec<&'a str>) {
    match value {
        Value::String(text) => texts.push(text),
        Value::Array(items) => items.iter().for_each(|item| gather(item, texts)),
        Value::Object(map) => map.iter().for_each(|(key, value)| {
            texts.push(key);
            gather(value, texts);
        }),
        _ => {}
    }
}

/// The same for what was typed or pasted in this frame.
pub fn cover_typing(ctx: &Context) {
    let typed = |event: &Event| {
        if let Event::Text(text) | Event::Paste(text) = event { Some(text.clone()) } else { None }
    };
    let texts: Vec<String> = ctx.input(|input| input.events.iter().filter_map(typed).collect());
    cover(ctx, texts.iter().map(String::as_str));
}

/// The same for any text.
pub fn cover<'a>(ctx: &Context, texts: impl IntoIterator<Item = &'a str>) {
    let letters =
        texts.into_iter().filter(|text| !text.is_ascii()).flat_map(str::chars).filter(|it| !it.is_ascii());
    let mut missing: Vec<char> = ctx.data_mut(|data| {
        let tried = data.get_temp_mut_or_default::<BTreeSet<char>>(Id::new("letters"));
        letters.filter(|&letter| tried.insert(letter)).collect()
    });
    missing.retain(|&letter| !ctx.fonts(|fonts| fonts.has_glyph(&theme::plain(13.0), letter)));
    if missing.is_empty() {
        return;
    }
    let mut faces: Vec<&FaceInfo> = SYSTEM.faces().collect();
    faces.sort_by_key(|face| {
        let is_serif = face.post_script_name.contains("Serif");
        (face.style != Style::Normal, face.weight.0.abs_diff(Weight::NORMAL.0), face.monospaced, is_serif)
    });
    for face in faces {
        if let Some(Some(data)) =
            SYSTEM.with_face_data(face.id, |bytes, index| take_letters(bytes, index, &mut missing))
        {
            let families = [FontFamily::Proportional, FontFamily::Monospace, theme::bold(1.0).family];
            let last_resort = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            ctx.add_font(FontInsert::new(&face.post_script_name, data, families.map(last_resort).to_vec()));
        }
        if missing.is_empty() {
            break;
        }
    }
}

/// A font, if it can draw some of the `missing` letters, which then are no longer.
fn take_letters(bytes: &[u8], index: u32, missing: &mut Vec<char>) -> Option<FontData> {
    let (font, before) = (FontRef::try_from_slice_and_index(bytes, index).ok()?, missing.len());
    missing.retain(|&letter| font.glyph_id(letter).0 == 0 || font.outline(font.glyph_id(letter)).is_none());
    (missing.len() < before).then(|| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
}
