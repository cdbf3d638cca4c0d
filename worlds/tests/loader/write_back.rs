//! Edits change the value and nothing else.

use std::fs;

use skirmish_worlds::{Loader, Override, World};

use crate::{definitions::EVERYTHING, support::*};

#[track_caller]
fn edited(text: &str, changes: &[&str]) -> String {
    let folder = Folder::new();
    let path = folder.write(if text.starts_with("{\"") { "w.json" } else { "w.yaml" }, text);
    let before = loaded(World::load(&path));
    let saved = loaded(before.write_back(&set(changes)));
    assert_eq!(battle(&saved), battle(&loaded(before.with(&set(changes)))));
    assert_eq!(battle(&saved), battle(&loaded(World::load(&path))));
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 1);
    let text = fs::read_to_string(path).unwrap();
    serde_yaml::from_str::<serde_yaml::Value>(&text).unwrap();
    text
}

const WORLD: &str = "# Top
creatures:
  a:
    Health: \"100\"   # tough
    vision: &eyes {radius: 7, angle: 90}

  b:
    extends: a  # child
  c: {vision: *eyes}
  d:
teams:
  t:
    spawn:
    - {creature: a, at: [1, 2]}  # first
    - creature: b
      at: [3, 4]
# End";

#[test]
fn each_kind_of_edit_touches_only_its_own_text() {
    let cases = [
        ("creatures.a.health=80", "\"100\"", "80"),
        ("creatures.b.health=80", "# child", "# child\n    health: 80"),
        ("creatures.b.vision.radius=3", "# child", "# child\n    vision: {radius: 3}"),
        ("creatures.b.health=null", "# child", "# child\n    health: null"),
        ("creatures.a.health=null", "    Health: \"100\"   # tough\n", ""),
        ("creatures.c.speed=1", "*eyes}", "*eyes, speed: 1}"),
        ("creatures.c.vision.angle=10", "*eyes", "{<<: *eyes, angle: 10}"),
        ("creatures.d.speed=1", "  d:", "  d: {speed: 1}"),
        ("teams.t.spawn.1.at=[3, 5.5]", "4]", "5.5]"),
        ("teams.t.spawn.0.at=null", ", at: [1, 2]", ""),
        ("teams.t.spawn.1.count=2", "4]", "4]\n      count: 2"),
        ("teams.t.spawn.+={creature: c}", "4]", "4]\n    - {creature: c}"),
        ("teams.t.spawn.0=null", "    - {creature: a, at: [1, 2]}  # first\n", ""),
        ("teams.t.spawn.1=null", "    - creature: b\n      at: [3, 4]\n", ""),
        ("teams.t.spawn=[{creature: a, at: [1, 9]}, {creature: b, at: [3, 4]}]", "2]", "9]"),
        ("statuses.slow.speed=0.25", "4]", "4]\nstatuses:\n  slow: {extends: slow, speed: 0.25}"),
    ];
    for (change, old, new) in cases {
        let expected = WORLD.replacen(old, new, 1);
        assert_eq!(edited(WORLD, &[change]), expected, "{change}");
        assert_eq!(
            edited(&WORLD.replace('\n', "\r\n"), &[change]),
            expected.replace('\n', "\r\n"),
            "{change}"
        );
    }
    assert!(edited(WORLD, &["teams.t.spawn.0=null", "teams.t.spawn.0=null"]).ends_with("spawn: []\n# End"));
}

#[test]
fn any_number_of_a_large_world_can_be_written() {
    let original = world(EVERYTHING);
    let is_ours = |path: &str| !path.starts_with("silhouettes.humanoid") && !path.starts_with("tests");
    for number in original.numbers().iter().filter(|number| is_ours(&number.path)).step_by(9) {
        let change =
            Override::new(&number.path, if number.whole { number.value + 1.0 } else { number.value * 0.99 });
        if original.with(std::slice::from_ref(&change)).is_ok() {
            let text = edited(EVERYTHING, &[&change.to_string()]);
            assert!(EVERYTHING.lines().filter(|line| !text.contains(line)).count() <= 1, "{change}");
        }
    }
}

#[test]
fn what_outgrows_its_line_is_laid_out_as_a_block() {
    let unit = |x: u32| format!("{{creature: thug, at: [{x}, 2]}}");
    let push = |x: u32| format!("teams.t.spawn.+={}", unit(x));
    let text = edited("teams:\n  t:\n    spawn: []  # none yet\n", &[&push(1), &push(2)]);
    assert_eq!(
        text,
        format!("teams:\n  t:\n    spawn:  # none yet\n      - {}\n      - {}\n", unit(1), unit(2))
    );

    let short = format!("teams:\n  t: {{spawn: [{}]}}\n", unit(1));
    assert_eq!(edited(&short, &[&push(2)]).lines().count(), 2, "it still fits");
    let lines: String = (1..=4).map(|x| format!("      - {}\n", unit(x))).collect();
    assert_eq!(edited(&short, &[&push(2), &push(3), &push(4)]), format!("teams:\n  t:\n    spawn:\n{lines}"));
}

#[test]
fn json_stays_json() {
    let text = edited("{\"creatures\": {\n  \"a\": {\n    \"speed\": 1\n  }\n}}", &["creatures.a.kind=orc"]);
    assert_eq!(text, "{\"creatures\": {\n  \"a\": {\n    \"speed\": 1,\n    \"kind\": \"orc\"\n  }\n}}");
}

#[test]
fn the_encoding_is_kept() {
    let folder = Folder::new();
    let little_endian = |text: &str| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes);
    let latin = |text: &str| text.chars().map(|c| c as u8).collect();
    for encode in [&little_endian as &dyn Fn(&str) -> Vec<u8>, &latin] {
        let path = folder.write("w.yaml", encode("name: Épée\ntime_limit: 5\n"));
        loaded(loaded(World::load(&path)).write_back(&set(&["time_limit=6"])));
        assert_eq!(fs::read(path).unwrap(), encode("name: Épée\ntime_limit: 6\n"));
    }
}

#[test]
fn included_files_and_tables_are_overridden_and_never_edited() {
    let folder = Folder::new();
    let shared =
        [folder.write("base.yaml", "creatures: {a: {health: 1}}"), folder.write("s.csv", "name,health\nb,2")];
    let read = || shared.each_ref().map(|path| fs::read(path).unwrap());
    let (before, path) = (read(), folder.write("w.yaml", "include: base.yaml\ntables: s.csv\n"));
    loaded(loaded(World::load(&path)).write_back(&set(&["creatures.a.health=5", "creatures.b.health=6"])));
    assert_eq!(read(), before);
    assert!(
        fs::read_to_string(path)
            .unwrap()
            .ends_with("s.csv\ncreatures:\n  a: {health: 5}\n  b: {health: 6}\n")
    );
}

#[test]
fn other_overrides_stay_in_force_and_out_of_the_file() {
    let folder = Folder::new();
    let path = folder.write("w.yaml", "time_limit: 5\n");
    let world = loaded(Loader::new().set(set(&["name=Trial", "time_limit=7"])).load(&path));
    let saved = loaded(loaded(world.write_back(&set(&["time_limit=8"]))).write_back(&set(&["time_limit=9"])));
    assert_eq!((saved.name(), fs::read_to_string(&path).unwrap().as_str()), ("Trial", "time_limit: 9\n"));
    folder.write("w.yaml", "time_limit: 10\n");
    assert_eq!(loaded(saved.reload()).get("time_limit").unwrap(), 10);
}

#[test]
fn nothing_is_written_when_it_would_lose_work_or_change_something_else() {
    let folder = Folder::new();
    let path = folder.write("w.yaml", WORLD);
    let world = loaded(World::load(&path));
    refused(world.write_back(&set(&["creatures.a.vision.radius=1"])), &["changing other values", "anchor"]);
    refused(
        world.write_back(&set(&["creatures.a.speed=1", "teams.t.spawn.0.at.0=99"])),
        &["outside the arena"],
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), WORLD);
    folder.write("w.yaml", "name: Newer");
    refused(world.write_back(&set(&["creatures.a.speed=1"])), &["changed since it was read"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "name: Newer");
    refused(loaded(World::load("drill")).write_back(&set(&["time_limit=1"])), &["--from drill"]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let path = folder.write("real.yaml", "time_limit: 5");
    let link = path.with_file_name("link.yaml");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let saved = loaded(loaded(World::load(&link)).write_back(&set(&["time_limit=6"])));
    assert!(link.is_symlink() && fs::read_to_string(&path).unwrap() == "time_limit: 6");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
    refused(saved.write_back(&set(&["time_limit=7"])), &["read-only"]);
}

#[cfg(unix)]
#[test]
fn the_owner_and_the_group_survive() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = Folder::new();
    let path = folder.write("w.yaml", "time_limit: 5");
    // Only root can give the file away. For anyone else it stays their own.
    let _ = chown(&path, Some(1234), Some(5678));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o2770)).unwrap();
    let ownership = || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = ownership();
    loaded(loaded(World::load(&path)).write_back(&set(&["time_limit=6"])));
    assert_eq!((ownership(), fs::read_to_string(&path).unwrap().as_str()), (before, "time_limit: 6"));
}
