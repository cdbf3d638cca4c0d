//! A brain's `places:`

use skirmish_ai::{Anchor, Gate, Generator, MOST_PLACES, PlaceInput, Probe, Query, Radius};

use super::criteria::{Scope, consideration, enabled, gate, word, word_of};
use crate::{
    build::{At, Builder, Context},
    library::LIBRARY,
    limits,
    report::Report,
    scalar::{is_keyword, same_name},
    schema::Shape,
    tree::Node,
};

/// The library's brain whose queries every brain can fall back on.
const LENDER: &str = "fighter";

pub fn library_names<'a>() -> impl Iterator<Item = &'a str> {
    let places = ["brains", LENDER, "places"].into_iter().try_fold(&LIBRARY.tree, |node, key| node.get(key));
    places.into_iter().flat_map(Node::entries).map(|entry| &*entry.key)
}

impl Builder<'_> {
    /// The index of the query with this name. If the brain has none, the library's is added.
    pub(super) fn place_called(&mut self, name: &str, places: &mut Vec<Query>) -> Option<u16> {
        let own = places.iter().position(|query| same_name(&query.name, name));
        let index = own.or_else(|| {
            let context = Context { report: &Report::default(), numbers: None };
            let lender = At::root(&LIBRARY.tree, &context)
                .get("brains")
                .entries()
                .find(|brain| brain.name == LENDER)?;
            places
                .push(self.query(&lender.get("places").entries().find(|query| same_name(query.name, name))?));
            Some(places.len() - 1)
        })?;
        Some(index as u16)
    }

    pub(super) fn query(&mut self, at: &At) -> Query {
        let from: Vec<_> = at.get("from").items().filter_map(|item| self.generator(&item)).collect();
        at.get("from").limit(from.iter().map(Generator::most).sum(), MOST_PLACES, "candidates in this query");
        if at.get("from").items().len() == 0 {
            at.get("from").error("this query has no candidates", "list at least one, such as `here`");
        }
        let gates = enabled(&at.get("gates"), limits::BRAIN_PARTS);
        let gates = gates
            .filter_map(|each| gate(&each, self.place_input(&each), self.source(&each)))
            .map(on_the_way)
            .collect();
        let curves = enabled(&at.get("considerations"), limits::BRAIN_PARTS);
        let considerations = curves
            .filter_map(|each| consideration(&each, self.place_input(&each), self.source(&each)))
            .collect();
        let name = library_names().find(|name| same_name(name, at.name)).unwrap_or(at.name).to_string();
        Query {
            name,
            from,
            commitment: at.get("commitment").number(),
            gates,
            considerations,
            source: self.source(at),
        }
    }

    fn place_input(&mut self, at: &At) -> Option<Probe<PlaceInput>> {
        let (vocabulary, name) = (&self.playbook.vocabulary, word_of(at, "input")?);
        let inputs = PlaceInput::ALL.iter().map(|&input| (input, input.name()));
        if inputs.clone().all(|known| !is_keyword(name, known.1))
            && vocabulary.all_inputs().any(|input| is_keyword(name, vocabulary.input_name(input)))
        {
            at.get("input").error(
                format!("`{name}` is not about a place"),
                "read it in the option that uses this query",
            );
            return None;
        }
        let input = word(at, "input", inputs)?;
        Some(Probe { input, of: self.of(at, name, input.takes(), &Scope::default())? })
    }

    fn generator(&mut self, at: &At) -> Option<Generator> {
        if !at.is(Shape::Map) {
            return Some(match at.text()? {
                "here" => Generator::Here,
                "enemies" => Generator::Enemies,
                "allies" => Generator::Allies,
                "chokes" => Generator::Chokes,
                "starts" => Generator::Starts,
                "onward" => Generator::Onward,
                other => unreachable!("the schema's generator `{other}` is not built"),
            });
        }
        let chosen = at.choice()?;
        let number = |key| chosen.get(key).number();
        Some(match chosen.name {
            "ring" => {
                let radius =
                    Radius { metres: number("radius"), reach: number("reach"), range: number("range") };
                if radius.metres + radius.reach + radius.range == 0.0 {
                    chosen.error("this ring has no radius", "give `radius`, `reach` or `range`");
                }
                Generator::ring(self.anchor(&chosen)?, radius, chosen.get("count").whole() as usize)
            }
            "grid" => Generator::Grid {
                radius: number("radius"),
                step: number("step"),
                around: self.anchor(&chosen)?,
            },
            "cover" => Generator::Cover(chosen.number()),
            "points" => Generator::Points(chosen.items().map(|point| self.spot_inside(&point)).collect()),
            "area" => Generator::Area(self.defs.arena.areas[self.area(&chosen)?].1.clone()),
            "unseen" => Generator::Unseen(chosen.whole() as usize),
            other => unreachable!("the schema's generator `{other}` is not built"),
        })
    }

    fn anchor(&mut self, at: &At) -> Option<Anchor> {
        let (around, of) = (at.get("around"), at.get("of"));
        let is = |word| around.text().is_some_and(|name| is_keyword(name, word));
        if of.exists() && !is("signal") {
            of.on_key().error("`of` goes only with `around: signal`", "remove it");
        }
        if is("self") {
            Some(Anchor::Itself)
        } else if is("target") {
            Some(Anchor::Target)
        } else if is("signal") {
            Some(Anchor::Signal(self.awaited_signal(&of)))
        } else if is("suspicion") {
            Some(Anchor::Suspicion)
        } else {
            self.landmark(&around).map(Anchor::Landmark)
        }
    }
}

/// A place is not given up merely because the unit has come near it.
fn on_the_way(gate: Gate<Probe<PlaceInput>>) -> Gate<Probe<PlaceInput>> {
    if gate.input.input.dwindles() {
        Gate { stay: [gate.min.min(0.0), gate.max.max(0.0)], ..gate }
    } else {
        gate
    }
}
