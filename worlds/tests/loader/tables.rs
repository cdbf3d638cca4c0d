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
        ("name,health\norc,\"1,200\"", "stats.csv:2:6", "thousands separator"),
        ("name,vision.offset\norc,\"-100,200\"", "stats.csv:2:6", "thousands separator"),
        ("name,health\norc,\"1,200,000\"", "stats.csv:2:6", "thousands separator"),
        ("name,speed\norc,\"3, 5\"", "stats.csv:2:6", "`3, 5`"),
        ("name,speed\norc,\"1,2,3\"", "stats.csv:2:6", "`1,2,3`"),
        ("name,notes,speed\norc,\"a \"\"fast\"\"\none\",fast", "stats.csv:3:6", "takes a number"),
        (",name\n0,orc\nboss,rat", "stats.csv:3:1", "no heading"),
        ("name,,health\norc,0,1", "stats.csv:2:5", "no heading"),
        ("color,name,health\n#c03020,orc,25O", "stats.csv:2:13", "`health`"),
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

fn healths(world: &World) -> Vec<(&str, f32)> {
    world.compiled().defs().creatures.iter().map(|one| (one.name.as_str(), one.health)).collect()
}

#[test]
fn colours_decimal_commas_and_row_numbers_are_read_as_they_are_meant() {
    let saved = [
        "color,name,health\n,orc,80\n#c03020,rat,3.5",
        "color,name,health\n#bad,orc,80\n\"#C03020\",rat,3.5",
        "notes,name,health\n,orc,80\n#c03020,rat,3.5",
        "name,health\norc,0x50\nrat,\"3,5\"",
        "name\thealth\norc\t80.000\nrat\t3,5",
        "name|health (HP)\norc|0o120\nrat|3,5000",
        ",name,health\n0,orc,80\n1,,\n7,rat,3.5",
        "\"\",\"name\",\"health\"\n\"1\",\"orc\",80\n\"2\",\"rat\",3.5",
        "Unnamed: 0,name,health\n0,orc,80\n1,rat,3.5",
        ",Unnamed: 0.1,Unnamed: 0,name,health\n0,0,0,orc,80\n1,1,1,rat,3.5",
    ];
    for csv in saved {
        let world = loaded(table(csv));
        assert_eq!(healths(&world), [("orc", 80.0), ("rat", 3.5)], "{csv}");
        assert_eq!(warnings_in(&world, "stats.csv"), [""; 0], "{csv}");
    }
    let world = loaded(table("color,name,bravery (%)\n#c03020,orc,0x32"));
    assert_eq!(world.get("creatures.orc.color").unwrap(), "#c03020");
    assert_eq!(world.get("creatures.orc.bravery").unwrap(), 0.5);
}

#[test]
fn a_comment_is_skipped_and_pointed_out_only_if_it_could_be_data() {
    let (by_name, by_color) = ("name,health,notes\norc,80", "color,name,health\n,orc,80");
    let cases = [
        (by_name, "# bosses", false),
        (by_name, "#bosses,,", false),
        (by_name, "#rat,12,too weak", false),
        (by_name, "#facade,12,", false),
        (by_name, "#1 check these, then the rest", false),
        (by_name, "```", false),
        (by_name, "#1 fan,12,", true),
        (by_name, "#REF!,12,", true),
        (by_name, "`rat`,12,", true),
        (by_color, "#bad", false),
        (by_color, "#decade,,", false),
        (by_color, "# c03020,rat,12", false),
        (by_color, "##c03020,rat,12", false),
        (by_color, "#,rat,12", false),
        (by_color, "#todo, rats, bats", false),
        (by_color, "#add, more rats, later", true),
        (by_color, "#c0302,rat,12", true),
        (by_color, "#c03020,,12", true),
        ("#,name,health\n1,orc,80", "#2,rat,12", true),
        ("#,name,health\n1,orc,80", "#100200,rat,12", true),
    ];
    for (start, row, is_doubtful) in cases {
        let world = loaded(table(&format!("{start}\n{row}")));
        let warnings = warnings_in(&world, "stats.csv");
        assert_eq!(healths(&world), [("orc", 80.0)], "{row}");
        assert_eq!(warnings.len(), usize::from(is_doubtful), "{row}");
        assert!(warnings.iter().all(|one| one.starts_with("stats.csv:3:1") && one.contains("for a comment")));
    }
}

#[test]
fn a_quote_that_swallows_rows_is_refused_where_it_opens() {
    let cases = [
        ("name,health,notes\norc,80,\"big and slow\nthug,250,\n", "2:8"),
        ("name,health,notes\norc,80,\"big\nthug,250,\"fast\"\n", "2:8"),
        ("name,health,notes\norc,80,\"big\nthug,250,\"\"\n", "2:8"),
        ("name,notes,health\norc,\"big,80", "2:5"),
        ("name;health\n\n# see;\"below\nthug;250", "3:7"),
        ("name,health,\"notes\norc,80,", "1:13"),
        ("\"Monsters\nname,health\norc,80", "1:1"),
    ];
    for (csv, place) in cases {
        for line_end in ["\n", "\r\n", "\r"] {
            refused(table(&csv.replace('\n', line_end)), &[&format!("stats.csv:{place}"), "never closed"]);
        }
    }
}

#[test]
fn other_quotes_load_with_a_warning_if_they_may_be_strays() {
    let cases = [
        ("name,health,notes\norc,80,\"big\nthug,250,6 ft 2\"\n", Some("look like rows")),
        ("name,health,notes\norc,80,\"\nthug,250,\"\n", Some("look like rows")),
        ("notes,name,health\n\"big,thug,250\nsmall\",orc,80", Some("look like rows")),
        ("name,health,notes,comment\norc,80,\"big,\"slow\"", Some("runs into")),
        ("name,health,notes\norc,80,\"big\n", Some("never closed")),
        ("name,health,notes\norc,80,\"big,\nslow, dim, and \"\"loud\"\"\" \n", None),
        ("name,notes,health\norc,\"big, slow\nand dim\",80", None),
        ("name,health,notes\norc,80,\"Big\" Jim is 6'2\"", None),
    ];
    for (csv, expected) in cases {
        let world = loaded(table(csv));
        let warnings = warnings_in(&world, "stats.csv");
        assert_eq!(healths(&world), [("orc", 80.0)], "{csv}");
        assert_eq!(warnings.len(), expected.iter().len(), "{csv}");
        assert!(
            warnings
                .iter()
                .zip(expected)
                .all(|(one, part)| one.starts_with("stats.csv:2:") && one.contains(part))
        );
    }
}

#[test]
fn no_jumble_of_quotes_and_delimiters_panics() {
    const PIECES: [&str; 7] = ["\"", ",", "\r", "\n", "é", "#", " "];
    for code in 0..PIECES.len().pow(4) {
        let jumble: String =
            (0..4).map(|place| PIECES[code / PIECES.len().pow(place) % PIECES.len()]).collect();
        for csv in [format!("name,health\n{jumble}"), format!("\u{feff}\u{feff}{jumble}name\n\"é\"\u{1a}")] {
            // The missing file ends each load once the table is read, which keeps this quick.
            assert!(with_files("tables: [s.csv, gone.csv]", &[("s.csv", &csv)]).is_err());
        }
    }
}
