//! Creatures from a spreadsheet.

use skirmish_worlds::{Error, World};

use crate::support::*;

const REST: &str = "name: T\nweapons: {axe: , bow: }\n";

fn table(csv: &str) -> Result<World, Error> {
    with_files(&format!("{REST}tables: stats.csv"), &[("stats.csv", csv)])
}

#[test]
fn a_table_as_any_spreadsheet_saves_it_gives_the_same_creatures() {
    let expected = battle(&world(&format!(
        "{REST}creatures:
  orc: {{health: 80, speed: 3.5, bravery: 0.6, weapons: [axe, bow], vision: {{radius: 9}}, peaceful: true}}
  chief: {{extends: orc, health: 1200}}"
    )));
    let saved = [
        "name,extends,health,speed,bravery,weapons,vision.radius,peaceful\norc,,80,3.5,0.6,\"axe, bow\",9,true\nchief,orc,1200\n",
        "\u{feff}Monster stats;;;\r\n;;;\r\nName;Extends;Health;Speed;Bravery;Weapons;Vision.Radius;Peaceful;\r\n\
         orc;;80;3,5;60%;axe, bow;9;TRUE;\r\n;;;\r\n\r\nchief;orc;1200;;;;;;\r\n",
        "sep=\t\nNotes\tname\textends\thealth (HP)\tspeed (m/s)\tbravery (%)\tweapons\tvision\tpeaceful\n\
         \"two\nlines\"\t orc \t\t80\t3.5\t60\t[axe, bow]\t{radius: 9}\t1\n# bosses\n\tchief\torc\t1200",
    ];
    for csv in saved {
        assert_eq!(battle(&loaded(table(csv))), expected, "{csv}");
    }
}

#[test]
fn the_world_overrides_its_table() {
    let world = loaded(with_files(
        "{tables: s.csv, creatures: {orc: {speed: 1}}}",
        &[("s.csv", "name,health,speed\norc,7,7")],
    ));
    assert_eq!((creature(&world, "orc").health, creature(&world, "orc").forms[0].speed), (7.0, 1.0));
}

#[test]
fn a_mistake_is_shown_at_its_cell() {
    let cases = [
        ("name,helth\norc,1", "stats.csv:1:6", "did you mean `health`?"),
        ("name,health,speed\r\n\r\norc,1,fast", "stats.csv:3:7", "takes a number"),
        ("name,speed\norc,\"3,5\"", "stats.csv:2:6", "decimal comma"),
        ("name,speed\norc,3,5", "stats.csv:2:7", "no heading"),
        ("name;health\norc;1.200", "stats.csv:2:5", "thousands separator"),
        ("name,weapons\norc,axe|bwo", "stats.csv:2:5", "did you mean `bow`?"),
        ("name,health\norc,1\norc,2", "stats.csv:3:1", "second row"),
        ("name,health,Health\norc,1", "stats.csv:1:13", "second column"),
        ("name,health\n,1", "stats.csv:2:1", "no name"),
        ("name,HP\norc,1", "stats.csv:1:6", "unknown column `HP`"),
        ("orc,1", "stats.csv:1:1", "no header"),
    ];
    for (csv, place, cause) in cases {
        refused(table(csv), &[place, cause]);
    }
}

#[test]
fn remarks_totals_and_headings_are_never_taken_in_silence() {
    let world = loaded(table("name,health,speed,Remarks\nBosses\norc,80,3,checked\nTotal,80,3"));
    assert_eq!(world.compiled().defs().creatures.len(), 2);
    let marked = world.warnings().iter().filter(|warning| &*warning.location.file == "stats.csv");
    assert_eq!(
        marked.map(|warning| &warning.location.text).collect::<Vec<_>>(),
        ["Remarks", "Bosses", "Total"]
    );
}
