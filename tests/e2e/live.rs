//! Live battles: rewinding, forking, taking control and asking why.

use skirmish_ai::Order;
use skirmish_battle::{
    Battle, explain,
    live::{Live, first_difference},
    record::record_battle,
};
use skirmish_lab::traces::TraceOptions;
use skirmish_sim::Vec2;
use skirmish_trace::{Recording, Verdict};
use skirmish_worlds::{Override, World};

use crate::support::Sandbox;

fn ambush() -> World {
    World::load("ambush").unwrap()
}

fn edited(world: &World, path: &str, value: &str) -> World {
    world.with(&[Override::new(path, value)]).unwrap()
}

fn with_every_think(world: &World, seed: u64) -> Recording {
    let detail = TraceOptions { decisions: vec!["all".into()], frames: None }.detail(world).unwrap();
    let mut recording = None;
    let sink = |record| {
        match (&mut recording, record) {
            (None, skirmish_trace::Record::Header(header)) => recording = Some(Recording::new(header)),
            (recording, record) => recording.as_mut().ok_or("no header")?.push(record),
        }
        Ok::<(), &str>(())
    };
    record_battle(&mut Battle::new(world, seed), detail, sink).unwrap();
    recording.unwrap()
}

/// A unit that waits while it is healthy and runs when it is not, and one that does nothing.
fn coward(health: &str) -> World {
    World::parse(&format!(
        "time_limit: 2
brains:
  coward:
    commitment: 0
    options:
      wait: {{weight: 0.69}}
      disengage:
        gates: {{cornered: {{max: 0}}}}
        considerations:
          health: {{output: [1, 0]}}
creatures:
  coward: {{brain: coward}}
  post: {{brain: idle}}
teams:
  a: {{spawn: [{{creature: coward, at: [15, 15], facing: 0, health_share: {health}}}]}}
  b: {{spawn: [{{creature: post, at: [20, 15]}}]}}"
    ))
    .unwrap()
}

#[test]
fn a_loss_is_explained_with_the_change_that_really_flips_it() {
    let recording = with_every_think(&coward("43%"), 1);
    let (header, decision) = (recording.header(), recording.decisions(0).last().unwrap());
    let loser = decision.options.iter().find(|scored| scored.option == "disengage").unwrap();
    let answer = explain::why_not(header, header.brain_of(0).unwrap(), decision, loser);
    assert_eq!(answer.sentence, "disengage lost by 0.12; it would win below 31% health");
    assert_eq!(answer.costliest.unwrap().consideration.source.line, 10);
    assert!((answer.weight.unwrap() - 0.69 / 0.57).abs() < 1e-3);

    let action = |health| with_every_think(&coward(health), 1).decisions(0)[0].action.unwrap();
    assert_eq!([action("31.5%"), action("30.5%")], ["wait", "disengage"]);
}

#[test]
fn every_score_follows_from_the_recorded_inputs_and_the_headers_brain() {
    let recording = with_every_think(&ambush(), 1);
    let header = recording.header();
    let (mut scores, mut gates) = (0, 0);
    for unit in 0..header.units.len() {
        let brain = header.brain_of(unit).unwrap();
        for decision in recording.decisions(unit) {
            for breakdown in explain::break_down(brain, decision) {
                match breakdown.scored.verdict {
                    Verdict::Score(score) => {
                        let again = breakdown.score_with(None).unwrap();
                        assert!((again - score).abs() < 2e-3, "{again} for {breakdown:#?}");
                        scores += 1;
                    }
                    Verdict::Gate(_) => gates += breakdown.closed_by().map(|_| 1).expect("its input is kept"),
                    Verdict::Impossible(_) => {}
                }
            }
        }
    }
    assert!(scores > 1000 && gates > 100, "{scores} scores and {gates} gates");
}

#[test]
fn any_think_of_a_live_battle_is_rerun_exactly() {
    let full = with_every_think(&ambush(), 2);
    let mut live = Live::new(&ambush(), 2);
    live.run_to(400);
    assert!(live.recording().decisions(3).len() < full.decisions(3).partition_point(|one| one.tick <= 400));
    for tick in (0..130).chain([399, 7, 250, 61, 60, 59]) {
        assert_eq!(live.think_at(3, tick), full.decision_at(3, tick).cloned(), "tick {tick}");
    }
}

#[test]
fn a_rewound_battle_goes_the_same_way_again() {
    let crowd = edited(&ambush(), "teams.raiders.spawn.0.count", "110");
    for world in [ambush(), crowd] {
        let mut live = Live::new(&world, 5);
        live.run_to(200);
        let (state, first) = (live.battle().state_digest(), live.recording().clone());
        live.rewind(77);
        assert_eq!((live.tick(), live.recording().last_frame_tick()), (77, Some(77)));
        live.run_to(200);
        let second = live.recording();
        assert_eq!((live.battle().state_digest(), second.events()), (state, first.events()));
        assert_eq!(second.decisions(0), first.decisions(0));
        assert!((0..=200).all(|tick| second.frame_at(tick) == first.frame_at(tick)));
    }
}

#[test]
fn orders_and_edits_are_saved_and_the_trace_verifies() {
    let world = ambush();
    let (archer, loose) = (world.unit("archer-1").unwrap(), world.attack("bow", "loose").unwrap());
    let mut live = Live::new(&world, 1);
    live.order(archer, Order::Walk(Vec2::new(0.3, -0.7).normalize()));
    live.run_to(40);
    live.order(archer, Order::Stop);
    live.order(archer, Order::AttackPoint(loose, Vec2::new(30.1, 14.7)));
    live.run_to(150);
    live.fork(&edited(&world, "creatures.guard.speed", "5"), 120).unwrap();
    live.order(archer, Order::Think);
    live.run_to(260);

    let sandbox = Sandbox::new();
    live.save(&sandbox.path("t.zst")).unwrap();
    sandbox.run("replay t.zst --verify").ok().says("over 260 ticks");
    let saved = Recording::open(&sandbox.path("t.zst")).unwrap();
    assert_eq!((saved.orders().len(), saved.edits().len()), (4, 1));
    assert_eq!(saved.events(), live.recording().events());
    assert_eq!(saved.frame_at(260), live.recording().frame_at(260));
    assert_ne!(saved.frame_at(260), with_every_think(&world, 1).frame_at(260));
}

#[test]
fn a_fork_keeps_a_ghost_and_explains_the_first_decision_that_differs() {
    let world = coward("43%");
    let timid = edited(&world, "brains.coward.options.wait.weight", "0.5");
    for tick in [0, 50] {
        let mut live = Live::new(&world, 1);
        live.run_to(100);
        live.fork(&timid, tick).unwrap();
        assert_eq!((live.tick(), live.ghost().unwrap().last_tick()), (tick, 100));
        live.run_to(100);
        let difference = live.difference().unwrap();
        assert!((tick + 1..=tick + 6).contains(&difference.tick));
        let start =
            "coward-1 chooses disengage instead of wait: wait scores 0.50, not 0.69, because its weight";
        assert!(difference.explanation.starts_with(start), "{}", difference.explanation);
    }
    assert_eq!(first_difference(&world, &timid, 1).unwrap().unit, "coward-1");
}

#[test]
fn a_fork_that_changes_nothing_repeats_the_orders_and_finds_no_difference() {
    let world = ambush();
    for tick in [0, 20, 30, 90] {
        let mut live = Live::new(&world, 4);
        live.run_to(30);
        live.order(world.unit("guard-1").unwrap(), Order::MoveTo(Vec2::new(3.0, 3.0)));
        live.run_to(300);
        let hash = live.battle().hash();
        live.fork(&world, tick).unwrap();
        live.run_to(300);
        assert_eq!(live.battle().hash(), hash, "forked at {tick}");
        assert!(live.difference().is_none());
    }
    assert!(first_difference(&world, &world, 4).is_none());
}

#[test]
fn an_edit_of_the_roster_is_refused_in_mid_battle_and_loses_nothing() {
    let more = edited(&ambush(), "teams.watch.spawn.0.count", "4");
    let mut live = Live::new(&ambush(), 1);
    live.run_to(100);
    assert!(live.fork(&more, 50).is_err());
    assert_eq!((live.tick(), live.ghost().is_none()), (100, true));
    live.fork(&more, 0).unwrap();
    assert_eq!(live.recording().header().units.len(), 10);
}
