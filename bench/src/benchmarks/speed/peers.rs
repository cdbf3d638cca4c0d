//! The rows that compare Skirmish with another build of it, and with other simulators.

use std::ffi::OsStr;

use serde_json::Value;
use skirmish_lab::questions::Mistake;

use super::{Cost, Peers, SpeedTable, least_of, run};

/// The cost of a peer that was not given.
const UNMEASURED: Result<f64, Mistake> = Ok(f64::INFINITY);

impl SpeedTable<'_> {
    pub(super) fn real_battles(&mut self, peers: &Peers) -> Result<(), Mistake> {
        for (world, runs) in [("firefight", 100), ("mixed", 100), ("ambush", 300)] {
            let [battle, ours, theirs] = least_of(7, || {
                let cost = self.run(world, runs, 1, &[])?;
                let other = |build| run(build, world, runs, 1, &[])?.each("agent_ticks");
                Ok([
                    cost.each("runs")?,
                    cost.each("agent_ticks")?,
                    peers.build.as_deref().map_or(UNMEASURED, other)?,
                ])
            })?;
            self.row(&format!("{world}, battles/s"), 1.0 / battle, None);
            self.row(
                &format!("{world}, agent-ticks/s, against the other build"),
                1.0 / ours,
                Some(1.0 / theirs),
            );
        }
        Ok(())
    }

    pub(super) fn marines(&mut self, peers: &Peers) -> Result<(), Mistake> {
        let larger = ["teams.left.spawn.0.count=27", "teams.right.spawn.0.count=30"].map(String::from);
        for (scenario, runs, sets) in [("5m_vs_6m", 20_000, &[][..]), ("27m_vs_30m", 2_000, &larger[..])] {
            let smax = |script: &std::path::Path| {
                let cost = Cost::of(peers.python.as_os_str(), [script.as_os_str(), OsStr::new(scenario)])?;
                Ok(1.0 / cost.number(&format!("/results/{scenario}/battles_per_cpu_s"))?)
            };
            let [ours, theirs] = least_of(3, || {
                Ok([
                    self.run("marines", runs, 1, sets)?.each("runs")?,
                    peers.smax.as_deref().map_or(UNMEASURED, smax)?,
                ])
            })?;
            self.row(&format!("marines, battles/s, against SMAX {scenario}"), 1.0 / ours, Some(1.0 / theirs));
        }
        Ok(())
    }

    pub(super) fn armies(&mut self, peers: &Peers) -> Result<(), Mistake> {
        let magent = |script: &std::path::Path| {
            let cost = Cost::of(peers.python.as_os_str(), [script])?;
            let is_alike = |result: &&Value| {
                result["observe"] == true
                    && result["agents"].as_u64().is_some_and(|agents| agents / 1000 == 10)
            };
            let result = cost.json["results"].as_array().and_then(|results| results.iter().find(is_alike));
            let rate = result.and_then(|result| result["engine_agent_steps_per_cpu_s"].as_f64());
            Ok(1.0 / rate.ok_or("the MAgent2 script gave no result for 10,000 agents with observations")?)
        };
        let sets = ["rules.think_rate=60", "brains.fighter.doze=0"].map(String::from);
        let [costs @ .., theirs] = least_of(3, || {
            let ours = |sets| self.run("armies", 1, 1, sets)?.each("agent_ticks");
            Ok([
                ours(&[])?,
                ours(&sets[..1])?,
                ours(&sets)?,
                peers.magent.as_deref().map_or(UNMEASURED, magent)?,
            ])
        })?;
        for (how, ours) in
            ["", ", thinking on every tick", ", the same and never dozing"].into_iter().zip(costs)
        {
            self.row(&format!("armies{how}, agent-ticks/s, against MAgent2"), 1.0 / ours, Some(1.0 / theirs));
        }
        Ok(())
    }
}
