//! A brain's `states:`

use skirmish_ai::{Exit, State, Subject};
use skirmish_sim::{DamageTypeId, StateId};

use super::criteria::{Scope, enabled, position};
use crate::{
    build::{At, Builder},
    limits,
    schema::Shape,
};

impl Builder<'_> {
    pub(super) fn states(&mut self, written: &[At], scope: &Scope) -> Vec<State> {
        let states: Vec<_> = written.iter().map(|at| self.state(at, scope)).collect();
        let mut reached: Vec<usize> = (0..states.len().min(1)).collect();
        let mut next = 0;
        while let Some(&state) = reached.get(next) {
            for exit in &states[state].exits {
                if !reached.contains(&exit.to.index()) {
                    reached.push(exit.to.index());
                }
            }
            next += 1;
        }
        for (_, at) in written.iter().enumerate().filter(|(index, _)| !reached.contains(index)) {
            let suggestion =
                format!("a unit starts in `{}`: lead here with some state's `to`", written[0].name);
            at.on_key().warn(format!("the state `{}` can't be reached", at.name), suggestion);
        }
        states
    }

    fn state(&mut self, at: &At, scope: &Scope) -> State {
        let mut exits = Vec::new();
        for way in at.get("to").entries() {
            let to = position(&way.on_key(), way.name, "state", &scope.states);
            let alternatives = if way.is(Shape::List) { way.items().collect() } else { vec![way] };
            for gates in alternatives {
                let source = self.source(&gates);
                let gates = enabled(&gates, limits::BRAIN_PARTS)
                    .filter_map(|gate| self.gate(&gate, Some(Subject::Enemy), scope));
                let gates = gates.collect();
                exits.extend(to.map(|to| Exit { to: StateId::from_index(to), gates, source }));
            }
        }
        at.get("to").limit(exits.len(), limits::BRAIN_PARTS, "ways out of this state");
        at.get("effects").limit(at.get("effects").items().len(), limits::BRAIN_PARTS, "effects");
        State {
            name: at.name.to_string(),
            exits,
            signal: self.signal(&at.get("signal")),
            effects: at
                .get("effects")
                .items()
                .filter_map(|effect| self.effect(&effect, DamageTypeId::default()))
                .collect(),
            source: self.source(at),
        }
    }
}
