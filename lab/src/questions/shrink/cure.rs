//! What a failure goes away without.
//!
//! Take enough away and almost any test fails: an ogre with no club never wins. That is not the failure that was asked
//! about. So a smaller world counts only if the same cure still works in it.

use std::collections::BTreeSet;

use skirmish_battle::Battle;
use skirmish_worlds::World;

use super::sketch::{ATTACKS, Cut, FEATURES, OPTIONS, Path, SPAWNS, Sketch, WALLS};

#[derive(Clone)]
pub(super) struct Cure {
    /// To follow "it goes away".
    pub words: String,
    pub cuts: Vec<Cut>,
}

fn without(words: String, pieces: impl IntoIterator<Item = Path>) -> Cure {
    Cure { words: format!("without {words}"), cuts: pieces.into_iter().map(Cut::Remove).collect() }
}

fn name(path: &Path) -> &str {
    path.last().map_or("", String::as_str)
}

/// Those that are few enough to try on any world: each kind of thing in the arena, and each team's numbers.
pub(super) fn broad(sketch: &Sketch) -> Vec<Cure> {
    let mut cures = vec![without("the walls".into(), sketch.pieces(WALLS))];
    for place in FEATURES {
        cures.push(without(
            format!("the {}", place.split('/').nth(1).unwrap_or_default()),
            sketch.pieces(&[place]),
        ));
    }
    let spawns = sketch.pieces(SPAWNS);
    for team in
        spawns.chunk_by(|a, b| a[1] == b[1]).filter(|team| team.len() > 1 || sketch.count(&team[0]) > 1)
    {
        let cuts = team[1..].iter().cloned().map(Cut::Remove).chain([Cut::Thin(team[0].clone(), 1)]);
        cures.push(Cure { words: format!("with only one unit in `{}`", team[0][1]), cuts: cuts.collect() });
    }
    cures.retain(|cure| !cure.cuts.is_empty());
    cures
}

/// Each gate of an option that is `unused`, each option that the battle of a seed chooses, and each attack.
pub(super) fn narrow(sketch: &Sketch, world: &World, seed: u64, unused: Option<&str>) -> Vec<Cure> {
    let options = sketch.pieces(OPTIONS);
    let called =
        |wanted: &str| options.iter().filter(|path| name(path) == wanted).cloned().collect::<Vec<_>>();
    let gates_of = |option: Path| sketch.children(&[option, vec!["gates".into()]].concat());
    let gates = unused.into_iter().flat_map(called).flat_map(gates_of);
    let gates = gates.map(|gate| without(format!("the gate `{}`", name(&gate)), [gate]));
    let rivals =
        chosen(world, seed).into_iter().map(|rival| without(format!("the option `{rival}`"), called(&rival)));
    let attacks = sketch.pieces(ATTACKS).into_iter();
    let attacks = attacks.map(|path| without(format!("the attack `{}.{}`", path[1], name(&path)), [path]));
    gates.chain(rivals).chain(attacks).collect()
}

fn chosen(world: &World, seed: u64) -> BTreeSet<String> {
    let (defs, playbook) = (world.compiled().defs(), world.compiled().playbook());
    let (mut battle, mut names) = (Battle::new(world, seed), BTreeSet::new());
    while battle.outcome().is_none() {
        battle.step();
        for think in battle.decisions().iter().filter(|think| think.changed) {
            let brain = playbook.brain_of(defs, battle.sim().units()[think.unit.index()].spawn);
            names.extend(
                think.choice.map(|choice| playbook.brains[usize::from(brain.0)].option(choice).name.clone()),
            );
        }
    }
    names
}
