//! Tables of weapons and attacks, and tables under a designer's own headings.

use std::fs;

use skirmish_worlds::{Error, World};

use crate::support::*;

fn table(settings: &str, csv: &str) -> Result<World, Error> {
    with_files(&format!("name: T\ntables: {{file: s.csv, {settings}}}"), &[("s.csv", csv)])
}

#[track_caller]
fn assert_same(outcome: Result<World, Error>, yaml: &str) {
    let from_table = loaded(outcome);
    assert_eq!(battle(&from_table), battle(&world(&format!("name: T\n{yaml}"))));
    assert_eq!(warnings_in(&from_table, "s.csv"), [""; 0]);
}

#[test]
fn headings_are_mapped_to_keys_or_left_out() {
    let columns = "columns: {Monster: name, hit points: health, Sight: vision.radius, Nerve: bravery (%),
      '# plates': spare_plates, ID: null, Speed: null, Pace (max): speed ()}";
    let csv = "Autumn pass\nID,Monster,\"Hit\nPoints\",Sight (cm),Nerve,# plates,Speed,Pace (max),weight\n\
               7,orc,80,900,60,2,fast,4,3";
    let orc = "{health: 80, vision: {radius: 9}, bravery: 0.6, spare_plates: 2, speed: 4, weight: 3}";
    assert_same(table(columns, csv), &format!("creatures: {{orc: {orc}}}"));
}

#[test]
fn a_row_can_be_a_weapon() {
    assert_same(
        table(
            "of: weapons, columns: {Dmg: attacks.slash.damage}",
            "Weapon,extends,droppable,Dmg,parry.window\nsabre,sword,no,31,0.12\nbuckler,,yes,,",
        ),
        "weapons:
  sabre: {extends: sword, droppable: false, attacks: {slash: {damage: 31}}, parry: {window: 0.12}}
  buckler: {droppable: true}",
    );
}

#[test]
fn a_row_can_be_an_attack_with_its_weapon() {
    let columns = "of: attacks, columns: {Item: weapon, Move: name, Reach: shape.sector.radius,
      Arc: shape.sector.angle, Startup (ms): windup}";
    let csv = "Item;Move;Damage;Reach;Arc;Startup (ms);shot.range\naxe;hit;20;1,5;90;250;\nsling;hit;5;;;;12\n\
               #axe;old;1;1;1;1;\nAxe;hew;30;2;60;600;";
    assert_same(
        table(columns, csv),
        "weapons:
  axe:
    attacks:
      hit: {damage: 20, shape: {sector: {radius: 1.5, angle: 90}}, windup: 0.25}
      hew: {damage: 30, shape: {sector: {radius: 2, angle: 60}}, windup: 0.6}
  sling: {attacks: {hit: {damage: 5, shot: {range: 12}}}}",
    );
}

#[test]
fn one_file_can_be_read_in_two_ways() {
    let yaml = "name: T\ntables:
  - {file: s.csv, of: weapons, columns: {attack: null, shot.range: null}}
  - {file: s.csv, of: attacks, columns: {droppable: null}}";
    assert_same(
        with_files(yaml, &[("s.csv", "weapon,droppable,attack,shot.range\nsling,yes,cast,12")]),
        "weapons: {sling: {droppable: true, attacks: {cast: {shot: {range: 12}}}}}",
    );
}

#[test]
fn a_mistake_is_shown_in_the_file_that_has_it() {
    let attacks = "of: attacks";
    let cases = [
        ("columns: {Hitpoints: health}", "Title\nname,Hit points\n", "world.yaml:2", "s.csv:2 has no column"),
        ("columns: {Monstr: name}", "Monster;HP\norc;1", "world.yaml:2", "did you mean `Monster`?"),
        ("columns: {Cost: null}", "name,Costs\norc,1", "world.yaml:2", "did you mean `Costs`?"),
        ("columns: {HP: health}", "", "world.yaml:2", "no column `HP`"),
        ("columns: {HP: helth}", "name,HP", "world.yaml:2", "did you mean `health`?"),
        ("columns: {HP: }", "name,HP", "world.yaml:2", "has nothing"),
        ("colums: {HP: health}", "name,HP", "world.yaml:2", "did you mean `columns`?"),
        ("of: atacks", "name", "world.yaml:2", "did you mean `attacks`?"),
        ("columns: {HP: health}", "name,HP\n\norc,lots", "s.csv:3:5", "takes a number"),
        ("columns: {HP: health}", "name,HP,health\norc,1,", "s.csv:1:9", "second column for `health`"),
        ("columns: {A: name, B: name}", "A,B\norc,rat", "s.csv:1:3", "second column for `name`"),
        ("of: weapons", "name,damage\naxe,3", "s.csv:1:6", "`attacks.NAME.damage`"),
        (attacks, "weapon,name,shot.range,droppable\nbow,a,9,yes", "s.csv:1:24", "`of: weapons`"),
        (attacks, "name,damage\nhit,3", "s.csv:1:1", "no `weapon` column"),
        (attacks, "weapon,name,shot.range\n,a,9", "s.csv:2:1", "no weapon"),
        (attacks, "weapon,name,shot.range\nbow,a,9\nBow,a,8", "s.csv:3:5", "second row"),
        (attacks, "weapon,name,shape.sector.radius\naxe,a,2", "s.csv:2:7", "needs `angle`"),
    ];
    for (settings, csv, place, cause) in cases {
        refused(table(settings, csv), &[place, cause]);
    }
    refused(World::parse("tables: [{of: weapons}]"), &["needs `file`"]);
    refused(World::parse("tables: [{file: gone.csv}]"), &["cannot read `gone.csv`"]);
}

#[test]
fn a_table_of_attacks_is_overridden_watched_and_never_edited() {
    let folder = Folder::new();
    let csv = b"weapon,name,Dmg,shot.range\nsling,cast,5,12\n\xeb\xf3\xea,loose,7,30";
    let yaml = "tables: {file: s.csv, of: attacks, columns: {Dmg: damage}, encoding: windows-1251}\n";
    let (sheet, path) = (folder.write("s.csv", csv), folder.write("w.yaml", yaml));
    let world = loaded(World::load(&path));
    assert_eq!(world.files(), [path.clone(), sheet.clone()]);
    assert_eq!(world.locate("weapons.лук.attacks.loose.damage").unwrap().line, 3);
    let change = set(&["weapons.лук.attacks.loose.damage=9"]);
    assert_eq!(attack(&loaded(world.with(&change)), "loose").damage, 9.0);
    let saved = loaded(world.write_back(&change));
    assert_eq!(battle(&saved), battle(&loaded(world.with(&change))));
    assert_eq!(fs::read(&sheet).unwrap(), csv);
    assert!(fs::read_to_string(&path).unwrap().starts_with(yaml));
    folder.write("s.csv", b"weapon,name,Dmg,shot.range\nsling,cast,6,12\n\xeb\xf3\xea,loose,7,30");
    let reloaded = loaded(saved.reload());
    assert_eq!((attack(&reloaded, "cast").damage, attack(&reloaded, "loose").damage), (6.0, 9.0));
    assert!(world.with(&set(&["tables.0.of=weapons"])).is_err());
}
