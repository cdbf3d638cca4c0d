use super::*;

#[test]
fn a_grid_follows_the_closed_form() {
    let line = format!(
        "sweep coin.yaml --vary {CHANCE}=0..1:5 --vary creatures.dummy.health=25,35 --runs 600 --json"
    );
    let json = sandbox().run(&line).ok().json();
    let points = json["points"].as_array().unwrap();
    assert_eq!(points.len(), 10);
    for point in points {
        let chance = number(&point["values"][CHANCE]);
        let needs_both = point["values"]["creatures.dummy.health"] == 35;
        let truth = if needs_both { chance * chance } else { 1.0 - (1.0 - chance).powi(2) };
        assert_near(&point["figures"]["win_rate.pupil"]["value"], truth, 0.07);
    }
}

#[test]
fn a_ranking_puts_first_what_matters_and_clears_what_does_not() {
    let json = sandbox().run("sweep coin.yaml --step 30% --runs 300 --json").ok().json();
    let stats = json["stats"].as_array().unwrap();
    let stat = |path: &str| stats.iter().find(|stat| stat["path"] == path).unwrap();
    assert!(
        ["creatures.dummy.health", "weapons.sword.attacks.slash.damage"]
            .contains(&stats[0]["path"].as_str().unwrap())
    );
    assert_near(&stat("creatures.dummy.health")["change"]["value"], 0.09 - 1.0, 0.06);
    assert_near(&stat(CHANCE)["change"]["value"], 0.79 * 0.79 - 0.61 * 0.61, 0.08);
    assert_eq!(stat("creatures.fencer.speed")["changed"], false);
}

#[test]
fn values_need_not_be_numbers_but_must_load() {
    let sandbox = sandbox();
    sandbox
        .run("sweep brawl.yaml --vary creatures.brute.brain=idle,charger --runs 5 --html s.html")
        .ok()
        .says("charger");
    sandbox.run("sweep brawl.yaml --vary creatures.brute.brain=idle,chargr").exits(2).warns("`charger`?");
    sandbox.run("sweep brawl.yaml --vary teams.red.spawn.0.count=1.5..3").exits(2).warns("whole");
    sandbox.run("sweep brawl.yaml --rank creatures.thugg").exits(2).warns("`creatures.thug`?");
}
