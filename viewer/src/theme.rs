//! Fonts, colours and the look of widgets.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, RichText, Stroke,
    TextStyle, Visuals, vec2,
};

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const VOID: Color32 = hex(0x0c0f14);
pub const GROUND: Color32 = hex(0x171c25);
pub const PANEL: Color32 = hex(0x14181f);
pub const CARD: Color32 = hex(0x1d232d);
pub const RAISED: Color32 = hex(0x29313e);
pub const LINE: Color32 = hex(0x2c3442);
pub const WALL: Color32 = hex(0x586377);
pub const TEXT: Color32 = hex(0xdde3ec);
pub const MUTED: Color32 = hex(0x919cad);
pub const WHITE: Color32 = Color32::WHITE;
pub const ACCENT: Color32 = hex(0x7cc4f0);
pub const GOLD: Color32 = hex(0xffd24a);
pub const SILVER: Color32 = hex(0xe4ecf5);
pub const GOOD: Color32 = hex(0x3fc9a0);
pub const BAD: Color32 = hex(0xff7a55);
pub const GHOST: Color32 = hex(0xc9a8f5);

/// Okabe and Ito's colours, which stay apart under every common colour blindness.
const SAFE: [Color32; 8] = [
    hex(0x56b4e9),
    hex(0xe69f00),
    hex(0x00b386),
    hex(0xcc79a7),
    hex(0xf0e442),
    hex(0xe8641b),
    hex(0x3d7fd6),
    hex(0xb8c0cc),
];

const SAFE_NAMES: [&str; 6] = ["blue", "orange", "green", "purple", "yellow", "red"];

/// A colour for each team. One that is named after a colour gets it, and the others take what is left.
pub fn team_colors(names: &[&str]) -> Vec<Color32> {
    let own = |name: &str| SAFE_NAMES.iter().position(|color| name.eq_ignore_ascii_case(color));
    let mut left = (0..SAFE.len()).filter(|&index| names.iter().all(|name| own(name) != Some(index))).cycle();
    names.iter().map(|name| SAFE[own(name).or_else(|| left.next()).unwrap_or(0)]).collect()
}

/// Paul Tol's "light" and "muted" schemes, also made for colour-blind readers.
const SERIES: [Color32; 14] = [
    hex(0xee8866),
    hex(0x77aadd),
    hex(0xeedd88),
    hex(0x44bb99),
    hex(0xffaabb),
    hex(0x99ddff),
    hex(0xaa4499),
    hex(0xbbcc33),
    hex(0x7a6fd0),
    hex(0xcc6677),
    hex(0x999933),
    hex(0x2f9a55),
    hex(0xdddddd),
    hex(0x8a93a3),
];

pub fn series_color(index: usize) -> Color32 {
    // Later rounds of the same hues are darker, then paler.
    let (towards, share) = [(WHITE, 0.0), (VOID, 0.35), (WHITE, 0.45)][index / SERIES.len() % 3];
    mix(SERIES[index % SERIES.len()], towards, share)
}

pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// `color` at this share of its opacity.
pub fn fade(color: Color32, opacity: f32) -> Color32 {
    color.gamma_multiply(opacity.clamp(0.0, 1.0))
}

pub fn mix(from: Color32, to: Color32, share: f32) -> Color32 {
    from.lerp_to_gamma(to, share.clamp(0.0, 1.0))
}

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(13.0)).color(WHITE)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(MUTED)
}

pub fn small(text: impl Into<String>) -> RichText {
    muted(text).size(11.5)
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(FontFamily, &str, &'static [u8]); 2] = [
        (FontFamily::Proportional, "Inter", include_bytes!("../fonts/Inter-Regular.otf")),
        (bold(1.0).family, "Inter SemiBold", include_bytes!("../fonts/Inter-SemiBold.otf")),
    ];
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, plain(11.0)),
            (TextStyle::Body, plain(13.0)),
            (TextStyle::Button, plain(13.0)),
            (TextStyle::Heading, bold(16.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.menu_margin = Margin::same(8);
        style.spacing.window_margin = Margin::same(14);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        style.animation_time = 0.0;
        style.visuals = visuals();
    });
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    visuals.panel_fill = PANEL;
    visuals.window_fill = CARD;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.extreme_bg_color = VOID;
    visuals.faint_bg_color = CARD;
    visuals.selection.bg_fill = hex(0x24506e);
    visuals.selection.stroke = Stroke::new(0.0, WHITE);
    visuals.hyperlink_color = ACCENT;
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, RAISED, TEXT),
        (&mut widgets.hovered, hex(0x384356), WHITE),
        (&mut widgets.active, hex(0x44526a), WHITE),
        (&mut widgets.open, hex(0x384356), WHITE),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        state.fg_stroke.color = text;
        state.bg_stroke = Stroke::NONE;
        state.corner_radius = CornerRadius::same(4);
        state.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    visuals
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_team_named_after_a_colour_has_it_and_no_other_team_does() {
        assert_eq!(team_colors(&["red", "wolves", "Blue"]), [SAFE[5], SAFE[1], SAFE[0]]);
    }
}
