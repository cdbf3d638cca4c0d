//! However a world is saved or typed, it is the same battle.

use skirmish_worlds::{Loader, World};

use crate::{definitions::EVERYTHING, support::*};

#[test]
fn every_encoding_and_line_ending_gives_the_same_battle() {
    let text = EVERYTHING.replace("boss", "bœuf€");
    let marked = format!("\u{feff}{text}");
    let windows_1252 = text.chars().map(|c| match c {
        'œ' => 0x9c,
        '€' => 0x80,
        _ => c as u8,
    });
    let saved: [Vec<u8>; 10] = [
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        windows_1252.collect(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "  \n\n").into(),
        format!("%YAML 1.1\n---\n{text}...\n").into(),
        format!("---\n{text}---\n").into(),
    ];
    for (index, bytes) in saved.into_iter().enumerate() {
        assert_eq!(
            battle(&loaded(Loader::new().parse("w", bytes))),
            battle(&world(&text)),
            "variant {index}"
        );
    }
}

#[test]
fn units_quotes_and_letter_case_change_nothing() {
    let spellings = [
        ("time_limit: 30", "Time-Limit: 0.5 min"),
        ("tick_rate: 100", "tickRate: 100Hz"),
        ("rebound: 0.5", "rebound: '50 %'"),
        ("friendly_fire: false", "FRIENDLY_FIRE: No"),
        ("uniform", "Uniform"),
        ("armour: {partial", "armor: {partial"),
        ("size: [50, 40]", "size: [\"5e1\", +40.0m]"),
        ("window: 0.12", "window: 120ms"),
        ("direction: 90", "direction: 90deg"),
        ("offset: 180", "offset: 180°"),
        ("speed: 90", "speed: 90 m/s"),
        ("size: [1, 0.2]", "size: [1, 20cm]"),
        ("{damage: 0.3}", "{damage: 30%}"),
        ("-50%", "−0.5"),
        ("on: self", "true: self"),
        ("charges: 12", "ｃｈａｒｇｅｓ: １２"),
        ("charges: 12", "charges: 12.0"),
        ("weapons: [rifle]", "weapons: Rifle"),
        ("action: disengage", "action: DISENGAGE"),
        ("guard: true", "guard: {}"),
        ("color: \"#0f0\"", "color: '#00FF00'"),
        ("doctor:", "x-editor: {zoom: 2}\ndoctor:"),
    ];
    let clean = battle(&world(EVERYTHING));
    for (old, new) in spellings {
        assert!(EVERYTHING.contains(old), "{old}");
        assert_eq!(battle(&world(&EVERYTHING.replacen(old, new, 1))), clean, "{new}");
    }
}

#[test]
fn anchors_and_merge_keys_are_expanded() {
    let anchored =
        "anchors: [&eyes {radius: 7}, &slow {speed: 1, health: 5}, &tough {health: 500, weight: 3}]
creatures:
  a: {speed: 2, <<: [*tough, *slow], vision: *eyes}";
    let plain = "creatures: {a: {speed: 2, health: 500, weight: 3, vision: {radius: 7}}}";
    assert_eq!(battle(&world(anchored)), battle(&world(plain)));
}

#[test]
fn names_are_kept_as_typed_even_when_they_look_like_something_else() {
    let names = ["兵士", "جندي", "no", "007", "1e3", "true", "Mk. II", "a: b", "🐺", "#1", "\"q\""];
    let keys = names.map(|name| serde_json::to_string(name).unwrap());
    let spawns = keys.clone().map(|key| format!("{{creature: {key}}}")).join(", ");
    let original =
        world(&format!("creatures: {{{}: }}\nteams: {{t: {{spawn: [{spawns}]}}}}", keys.join(": , ")));
    assert_eq!(original.compiled().defs().unit_names(), names.map(|name| format!("{name}-1")));
    assert_eq!(battle(&world(&original.to_yaml())), battle(&original));
    assert_eq!(
        world("{creatures: {007: }, teams: {no: {spawn: {creature: 007}}}}").compiled().defs().unit_names(),
        ["007-1"]
    );
}

#[test]
fn json_with_tabs_in_a_folder_with_spaces_loads() {
    let original = world(EVERYTHING);
    let text = format!("{:#}", original.resolved()).replace("  ", "\t");
    assert_eq!(
        battle(&loaded(World::load(Folder::new().write("my worlds/w 1.json", text)))),
        battle(&original)
    );
}

#[test]
fn a_name_is_the_same_in_any_letter_case_and_however_its_accents_are_stored() {
    let world = world(
        "weapons: {épée: {attacks: {cut: {shot: {}, type: Brûlure}}}}
creatures:
  a: {weapons: [e\u{301}pe\u{301}e], resistances: {bru\u{302}lure: 1}}
  b: {extends: A, resistances: {BRÛLURE: 0.5}}",
    );
    assert_eq!(creature(&world, "b").resistances, [(attack(&world, "cut").damage_type, 0.5)]);
}

#[test]
fn hex_and_octal_integers_are_numbers() {
    let spellings = [
        ("0x50", 80.0),
        ("0o14", 12.0),
        ("0xfF", 255.0),
        ("0x1e3", 483.0),
        ("!!int 0x50", 80.0),
        ("'0x50'", 80.0),
        ("014", 14.0),
    ];
    for (text, health) in spellings {
        assert_eq!(creature(&world(&format!("creatures: {{a: {{health: {text}}}}}")), "a").health, health);
    }
    for text in ["0o8", "0x5g", "0x+5", "0x1.8", "-0x50", &format!("0x{}", "f".repeat(300))] {
        refused(World::parse(&format!("creatures: {{a: {{health: {text}}}}}")), &["`health`"]);
    }
    refused(World::parse("format: 0x2"), &["format 2"]);
    let changed = loaded(world("creatures: {a: {perception: 0x}}").with(&set(&["time_limit=0x10"])));
    assert_eq!(changed.get("time_limit").unwrap(), 16);
    assert_eq!(changed.get("creatures.a.perception").unwrap(), 0);
}

#[test]
fn a_name_that_looks_like_hex_stays_a_name() {
    let world = world(
        "creatures: {0x10: }
teams: {t: {spawn: {creature: 0x10, name: 0x50}}}
tests: {expect: {seconds: {max: 0x10}}, events: {never: {type: hit, target: 0x50, damage: 0x12}}}",
    );
    let test = &world.tests()[0];
    assert_eq!(world.compiled().defs().unit_names(), ["0x50"]);
    assert_eq!(test.expect[0].max, Some(16.0));
    assert_eq!((&test.events[0].fields[0].1, &test.events[0].fields[1].1), (&"0x50".into(), &18.into()));
}
