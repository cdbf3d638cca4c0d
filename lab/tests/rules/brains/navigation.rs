//! Paths, against shortest ways that are worked out here with none of the product's geometry.

use serde_json::json;
use skirmish_lab::Battle;
use skirmish_sim::{Event, Vec2, random::mix};
use skirmish_worlds::World;

use super::manners::tracks;

/// The lowest and the highest corner.
type Block = [Vec2; 2];

const SIZE: Vec2 = Vec2::new(40.0, 30.0);

fn draws(seed: u64) -> impl FnMut() -> f32 {
    let mut count = 0;
    move || {
        count += 1;
        (mix(seed, count) >> 40) as f32 / (1 << 24) as f32
    }
}

fn corners([low, high]: Block) -> [Vec2; 4] {
    [high, Vec2::new(low.x, high.y), low, Vec2::new(high.x, low.y)]
}

/// Whether a disc can slide from `a` to `b` without touching a block.
fn is_clear(blocks: &[Block], a: Vec2, b: Vec2, radius: f32) -> bool {
    let way = b - a;
    blocks.iter().all(|&[low, high]| {
        let overlaps = |by: f32| a.min(b).cmplt(high + by).all() && a.max(b).cmpgt(low - by).all();
        if !overlaps(radius) {
            return true;
        }
        let sides = corners([low, high]).map(|corner| way.perp_dot(corner - a) > 0.0);
        let off_line = |point: Vec2| {
            point.distance(a + way * (way.dot(point - a) / way.length_squared().max(1e-9)).clamp(0.0, 1.0))
        };
        !(overlaps(0.0) && sides.contains(&true) && sides.contains(&false))
            && [a, b].iter().all(|end| end.distance(end.clamp(low, high)) >= radius)
            && corners([low, high]).into_iter().all(|corner| off_line(corner) >= radius)
    })
}

fn fits(blocks: &[Block], at: Vec2, radius: f32) -> bool {
    at.min(SIZE - at).min_element() >= radius && is_clear(blocks, at, at, radius)
}

/// Dijkstra's method over five points round each corner. It is within half a per cent of the true length.
fn shortest(blocks: &[Block], from: Vec2, to: Vec2, radius: f32) -> Option<f32> {
    let round = blocks.iter().flat_map(|&block| {
        (0..20).map(move |index| {
            let degrees = (index / 5 * 90) as f32 + (index % 5) as f32 * 22.5;
            corners(block)[index / 5] + Vec2::from_angle(degrees.to_radians()) * radius * 1.021
        })
    });
    let mut open: Vec<_> =
        round.filter(|&at| fits(blocks, at, radius)).chain([to]).map(|at| (at, f32::INFINITY)).collect();
    let (mut here, mut walked) = (from, 0.0);
    while here != to {
        for (at, best) in &mut open {
            if walked + here.distance(*at) < *best && is_clear(blocks, here, *at, radius) {
                *best = walked + here.distance(*at);
            }
        }
        let next = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1))?;
        (here, walked) = Some(open.swap_remove(next)).filter(|next| next.1.is_finite())?;
    }
    Some(walked)
}

fn length(path: &[Vec2]) -> f32 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

#[test]
fn paths_round_walls_and_pits_are_within_five_per_cent_of_the_shortest_for_each_size() {
    let mut detours = 0;
    for seed in 0..8 {
        let mut draw = draws(seed);
        let mut point = || Vec2::new(draw(), draw());
        let boxes: Vec<_> = (0..10).map(|_| (5.0 + point() * (SIZE - 10.0), 0.5 + point() * 8.0)).collect();
        let blocks: Vec<Block> = boxes.iter().map(|&(at, size)| [at - size / 2.0, at + size / 2.0]).collect();
        let listed: Vec<_> =
            boxes.iter().map(|(at, size)| json!({"at": at.to_array(), "size": size.to_array()})).collect();
        let arena = json!({"size": SIZE.to_array(), "obstacles": listed[..7], "pits": listed[7..]});
        let creatures = json!({"rat": {"radius": 0.2}, "man": {"radius": 0.5}, "giant": {"radius": 1.2}});
        let world = World::parse(&json!({"arena": arena, "creatures": creatures}).to_string()).unwrap();
        for radius in [0.2, 0.5, 1.2].repeat(4) {
            let mut places =
                std::iter::repeat_with(|| point() * SIZE).filter(|&at| fits(&blocks, at, radius));
            let (from, to) = (places.next().unwrap(), places.next().unwrap());
            let Some(best) = shortest(&blocks, from, to, radius) else { continue };
            let path = world.compiled().path(radius, from, to).expect("there is a way");
            assert!(path.windows(2).all(|leg| is_clear(&blocks, leg[0], leg[1], radius - 0.01)), "{path:?}");
            assert!((0.99..=1.05).contains(&(length(&path) / best)), "seed {seed}: {path:?} against {best}");
            detours += u32::from(path.len() > 2);
        }
    }
    assert!(detours >= 40, "only {detours} paths had anything to go round");
}

#[test]
fn a_small_body_takes_a_gap_that_a_large_one_cannot() {
    let yaml = "
        arena: {walls: [[19, 0, 20, 14.5], [19, 15.5, 20, 30]]}
        creatures: {rat: {radius: 0.3}, giant: {radius: 0.9}}";
    let world = World::parse(yaml).unwrap();
    let path = |radius| world.compiled().path(radius, Vec2::new(5.0, 5.0), Vec2::new(35.0, 5.0));
    assert!(path(0.3).is_some() && path(0.9).is_none());
}

#[test]
fn a_unit_takes_the_way_that_opens_when_cover_is_destroyed() {
    let yaml = "
        time_limit: 9
        arena:
          size: [30, 60]
          walls: [[14.5, 0, 15.5, 4], [14.5, 6, 15.5, 57]]
          obstacles: [{at: [15, 5], size: [1, 2], protection: 10, durability: 1}]
        creatures: {mark: {health: 10, brain: idle}}
        teams:
          a:
            spawn:
              - {creature: thug, at: [8, 8], facing: 0}
              - {creature: rifleman, at: [12, 5], facing: 0, script: [{time: 1, attack: snap}, {time: 2, move_to: [5, 2]}]}
          b: {spawn: [{creature: mark, at: [20, 10]}]}";
    let mut battle = Battle::new(&World::parse(yaml).unwrap(), 1);
    let mut broken = false;
    while battle.outcome().is_none() {
        battle.step();
        broken |=
            battle.events().iter().any(|event| matches!(event, Event::CoverHit { destroyed: true, .. }));
    }
    assert!(broken && battle.sim().bodies()[0].position.x > 15.5, "{:?}", battle.sim().bodies()[0]);
}

#[test]
fn a_crowd_takes_turns_at_a_door_that_is_one_body_wide() {
    let yaml = "
        time_limit: 18
        arena: {size: [60, 30], walls: [[18, 0, 20, 14.45], [18, 15.55, 20, 30]]}
        creatures: {post: {health: 100000, weight: 1000, brain: idle}, thug: {extends: thug, radius: 0.45}}
        teams:
          a: {spawn: [{creature: thug, count: 30, at: [10, 12], scatter: 5, facing: 0}]}
          b: {spawn: [{creature: post, at: [50, 15]}]}";
    for seed in 0..3 {
        let last = tracks(yaml, seed).pop().unwrap();
        assert_eq!(last.iter().filter(|at| at.x < 20.0).count(), 0, "seed {seed}");
    }
}

#[test]
fn a_crowd_flows_through_a_door() {
    let yaml = "
        time_limit: 20
        rules: {friendly_fire: false}
        arena: {size: [60, 30], walls: [[19, 0, 20, 14.2], [19, 15.8, 20, 30]]}
        creatures: {post: {health: 100000, weight: 1000, brain: idle}}
        teams:
          a: {spawn: [{creature: thug, count: 30, at: [10, 12], scatter: 5, facing: 0}]}
          b: {spawn: [{creature: post, at: [50, 15]}]}";
    for seed in 0..3 {
        let last = tracks(yaml, seed).pop().unwrap();
        assert_eq!(last.iter().filter(|at| at.x < 20.0).count(), 0, "seed {seed}");
    }
}

#[test]
fn a_dungeon_of_512_by_512_is_crossed() {
    // A thousand rooms, with a door somewhere in each wall.
    let mut draw = draws(7);
    let mut grid = vec![[b'.'; 512]; 512];
    for (line, room) in (1..32).flat_map(|line| (0..32).map(move |room| (16 * line, 16 * room))) {
        let doors = [draw(), draw()].map(|share| 1 + (share * 13.0) as usize);
        for step in 0..16 {
            let cell = |door: usize| if (door..door + 2).contains(&step) { b'.' } else { b'#' };
            (grid[line][room + step], grid[room + step][line]) = (cell(doors[0]), cell(doors[1]));
        }
    }
    let rows: Vec<_> = grid.iter().map(|row| String::from_utf8_lossy(row)).collect();
    let world = json!({"arena": {"map": {"grid": rows.join("\n")}}, "creatures": {"man": {}}});
    let world = World::parse(&world.to_string()).unwrap();
    let (from, to) = (Vec2::splat(5.0), Vec2::splat(505.0));
    let path = world.compiled().path(0.5, from, to).unwrap();
    assert!(length(&path) < 1.25 * from.distance(to), "{}", length(&path));
    for leg in path.windows(2) {
        let mut points = (0..=400).map(|step| leg[0].lerp(leg[1], step as f32 / 400.0));
        assert!(points.all(|at| grid[511 - at.y as usize][at.x as usize] == b'.'), "{leg:?}");
    }
}
