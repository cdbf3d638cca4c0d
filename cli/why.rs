//! `skirmish why`: what keeps units from an action or an attack, or why one chose as it did.

use skirmish_lab::questions::why::{self, Topic, Who};
use skirmish_trace::{Recording, is_trace};

use crate::shared::{CommandResult, JobArgs, OutputArgs, SeedArgs, WorldArgs};

#[derive(clap::Args)]
#[command(mut_arg("world", |world| world.help("A world file, the name of a bundled world, or a trace")))]
#[command(mut_arg("runs", |runs| runs.help("How many battles to watch [default: 100, fewer above 40 units]")))]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// The option or action to ask about
    #[arg(long, value_name = "NAME", required_unless_present_any = ["tick", "attack"])]
    action: Option<String>,
    /// The attack to ask about, as `attack` or `weapon.attack`
    #[arg(long, value_name = "NAME", conflicts_with_all = ["action", "tick"])]
    attack: Option<String>,
    /// Look at the units of this creature only
    #[arg(long, value_name = "NAME", conflicts_with = "unit")]
    creature: Option<String>,
    /// Look at this unit only
    #[arg(long, value_name = "NAME")]
    unit: Option<String>,
    /// Explain one think: the unit's last by this tick
    #[arg(long, value_name = "N", requires = "unit", conflicts_with = "runs")]
    tick: Option<u32>,
    #[command(flatten)]
    seeds: SeedArgs,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> CommandResult {
    let (source, action, moment) =
        (&args.world.world, args.action.as_deref(), args.unit.as_deref().zip(args.tick));
    if is_trace(source) {
        let (unit, tick) =
            moment.ok_or("a trace is explained one think at a time: give --unit and --tick")?;
        if !args.world.set.is_empty() {
            return Err("--set cannot change a battle that has been recorded".into());
        }
        args.output.guard(&[], &[source])?;
        let (name, recording) = (source.display().to_string(), Recording::open(source)?);
        return args
            .output
            .print(args.jobs.work_quietly(|_| why::in_recording(&name, &recording, unit, tick, action))?);
    }
    let world = args.world.load_for(&args.output, &[])?;
    let who = args
        .unit
        .as_deref()
        .map(Who::Unit)
        .or(args.creature.as_deref().map(Who::Creature))
        .unwrap_or(Who::Everyone);
    args.output.print(match moment {
        Some((unit, tick)) => {
            args.jobs.work_quietly(|_| why::in_battle(&world, args.seeds.seed, unit, tick, action))?
        }
        None => args.jobs.work(|progress| {
            let topic =
                args.attack.as_deref().map_or(Topic::Action(action.unwrap_or_default()), Topic::Attack);
            why::ask(&world, who, topic, args.seeds.sampling(), progress)
        })?,
    })
}
