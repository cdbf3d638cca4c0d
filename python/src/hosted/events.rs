//! Events in the form that traces have them, but with units as ids.

use std::collections::HashMap;

use serde_json::Value;
use skirmish_battle::{HostedBattle, record::Translator};
use skirmish_sim::UnitId;

/// The fields of events that hold a unit.
const UNIT_FIELDS: [&str; 7] = ["unit", "attacker", "target", "victim", "killer", "source", "summoner"];

pub struct EventWriter {
    translator: Translator,
    ids: HashMap<String, UnitId>,
    /// How many of the battle's units those are.
    known: usize,
}

impl EventWriter {
    pub fn new(hosted: &HostedBattle) -> Self {
        Self { translator: Translator::new(hosted.world()), ids: HashMap::new(), known: 0 }
    }

    /// Those of the last step, as a JSON list.
    pub fn write(&mut self, hosted: &HostedBattle) -> serde_json::Result<String> {
        let battle = hosted.battle();
        let newcomers = battle.units().skip(std::mem::replace(&mut self.known, battle.units().len()));
        self.ids.extend(newcomers.map(|unit| (battle.unit_name(unit), unit)));
        let mut events = Vec::new();
        for event in hosted.events() {
            // By way of text, so that a 32-bit number shows as it does in a trace.
            let text = serde_json::to_string(&self.translator.cast(battle).event(event, None))?;
            let mut event: Value = serde_json::from_str(&text)?;
            for field in UNIT_FIELDS {
                if let Some(id) = event[field].as_str().and_then(|name| self.ids.get(name)) {
                    event[field] = id.0.into();
                }
            }
            events.push(event);
        }
        serde_json::to_string(&events)
    }
}
