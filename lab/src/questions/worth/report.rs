//! The price list, and the fights that it rests on.

use std::cmp::Reverse;

use serde_json::{Value, json};
use skirmish_worlds::World;

use super::{
    Options, USUAL_POINTS,
    costs::{Link, cost, tied_to},
    exchange::{Exchange, Rate},
};
use crate::{
    questions::{Report, encounter::encounter_parts},
    report::{
        Plot, Table,
        numbers::{NONE, listed, number},
    },
    stats::{Estimate, RISK},
};

/// The most pairings that the terminal lists in full, and the most that it names for not fitting the costs.
const LISTED: usize = 10;
const MISFITS: usize = 5;
/// A pairing does not fit the costs if its whole interval is this many times off.
const MISFIT: f64 = 1.25;

type Pairing = ([usize; 2], Exchange);

fn interval(estimate: Estimate) -> String {
    if estimate.high.is_finite() {
        format!("{} to {}", number(estimate.low), number(estimate.high))
    } else {
        format!("{} or more", number(estimate.low))
    }
}

/// The pairing with its stronger creature first.
fn stronger_first(([a, b], exchange): &Pairing) -> ([usize; 2], Rate) {
    match exchange.rate {
        Rate::Found(Estimate { value, low, high }) if value < 1.0 => {
            ([*b, *a], Rate::Found(Estimate { value: 1.0 / value, low: 1.0 / high, high: 1.0 / low }))
        }
        Rate::Beyond(limit) if limit < 1.0 => ([*b, *a], Rate::Beyond(1.0 / limit)),
        rate @ (Rate::Found(_) | Rate::Beyond(_) | Rate::Undecided) => ([*a, *b], rate),
    }
}

/// The cheapest of the largest group that can be priced together.
fn usual_base(creatures: usize, links: &[Link]) -> usize {
    let groups = (0..creatures).map(|creature| tied_to(creature, links));
    let group = groups.min_by_key(|group| Reverse(group.len())).unwrap_or_default();
    let priced =
        group.iter().filter_map(|&creature| Some((creature, cost(creature, group[0], links)?.value)));
    priced.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |cheapest| cheapest.0)
}

pub(super) fn report(world: &World, names: &[String], pairings: &[Pairing], options: &Options) -> Report {
    let links = pairings
        .iter()
        .map(stronger_first)
        .filter_map(|(pair, rate)| if let Rate::Found(rate) = rate { Some((pair, rate)) } else { None });
    let links: Vec<_> = links.collect();
    let given = options.base.and_then(|base| names.iter().position(|name| *name == base.creature));
    let base = given.unwrap_or_else(|| usual_base(names.len(), &links));
    let points = options.base.map_or(USUAL_POINTS, |base| base.points);
    let costs: Vec<_> =
        (0..names.len()).map(|creature| Some(cost(creature, base, &links)?.scaled(points))).collect();
    let mut order: Vec<_> = (0..names.len()).collect();
    let rank = |creature: usize| costs[creature].map_or(0.0, |cost| cost.value);
    order.sort_by(|&a, &b| rank(b).total_cmp(&rank(a)));

    let mut report = Report::new(format!(
        "{}: {} of the stronger against ever more of the weaker, {} battles for each count near the balance",
        world.name(),
        options.count,
        options.runs.div_ceil(2) * 2
    ));
    let mut table = Table::new(["creature", ">points", ">95% interval"]);
    for &creature in &order {
        let [value, span] = match costs[creature] {
            Some(cost) if creature == base => [number(cost.value), "the base".into()],
            Some(cost) => [number(cost.value), interval(cost)],
            None => [NONE.into(), String::new()],
        };
        table.row([names[creature].clone(), value, span]);
    }
    report.table(table);
    let unpriced: Vec<_> = order.iter().filter(|&&it| costs[it].is_none()).map(|&it| &*names[it]).collect();
    if !unpriced.is_empty() {
        report.say(format!("No chain of even fights ties {} to {}.", listed(&unpriced), names[base]));
    }
    let rows =
        order.iter().filter_map(|&creature| Some((names[creature].clone(), costs[creature]?))).collect();
    report.plot("Points, with 95% intervals", Plot::Intervals { rows, fraction: false, mark: None });

    let by_cost = |[a, b]: [usize; 2]| Some(costs[a]?.value / costs[b]?.value);
    let is_listed = |pairing: &&Pairing| pairings.len() <= LISTED || pairing.0.contains(&base);
    report.table(rates(names, pairings.iter().filter(is_listed), false));
    let misfits = misfits(&links, by_cost);
    for &(([a, b], rate), expected) in misfits.iter().take(MISFITS) {
        let [measured, expected] = [rate.value, expected].map(number);
        report.say(format!(
            "One {} is worth {measured} of {}, where the points say {expected}.",
            names[a], names[b]
        ));
    }
    if misfits.len() > MISFITS {
        report.say(format!(
            "{} more pairings are as far from the points: see --html or --json.",
            misfits.len() - MISFITS
        ));
    }
    let left_out = encounter_parts(world);
    if !left_out.is_empty() {
        report.say(format!("Each is a plain fight to the death, without the world's {}.", listed(&left_out)));
    }
    let mut shown: Vec<_> =
        pairings.iter().filter_map(|(pair, it)| Some((*pair, it.example.as_ref()?))).collect();
    shown.sort_by_key(|(pair, _)| Reverse([order[0], base].map(|creature| pair.contains(&creature))));
    if let Some(&([a, b], ([few, many], example))) = shown.first() {
        report.show(format!("{few} of {} meet {many} of {}:", names[a], names[b]), example);
    }
    report.folded("Every pairing, with the command that shows it", rates(names, pairings.iter(), true));

    let creatures = order.iter().map(|&creature| json!({"name": names[creature], "points": costs[creature]}));
    report.json = json!({
        "runs": options.runs.div_ceil(2) * 2,
        "count": options.count,
        "base": names[base],
        "creatures": creatures.collect::<Value>(),
        "pairings": pairings.iter().map(|pairing| pairing_json(names, pairing, by_cost)).collect::<Value>(),
        "left_out": left_out,
    });
    report
}

/// The links that the costs do not account for, the worst first, each with the rate that those give.
fn misfits(links: &[Link], by_cost: impl Fn([usize; 2]) -> Option<f64>) -> Vec<(Link, f64)> {
    let off = |&((_, rate), expected): &(Link, f64)| (rate.low / expected).max(expected / rate.high);
    let all = links.iter().filter_map(|&link| Some((link, by_cost(link.0)?)));
    let mut misfits: Vec<_> = all.filter(|link| off(link) > MISFIT).collect();
    misfits.sort_by(|a, b| off(b).total_cmp(&off(a)));
    misfits
}

fn rates<'a>(names: &[String], pairings: impl Iterator<Item = &'a Pairing>, with_commands: bool) -> Table {
    let header = ["one", ">is worth", "of", ">95% interval", "$the most even fight"];
    let mut table = Table::new(&header[..header.len() - usize::from(!with_commands)]);
    for pairing in pairings {
        let ([a, b], rate) = stronger_first(pairing);
        let [value, span] = match rate {
            Rate::Found(rate) => [number(rate.value), interval(rate)],
            Rate::Beyond(limit) => [format!("over {}", number(limit)), String::new()],
            Rate::Undecided => [NONE.into(), "nobody wins".into()],
        };
        let view = pairing.1.example.as_ref().map(|(_, example)| example.view.clone()).unwrap_or_default();
        table.row([names[a].clone(), value, names[b].clone(), span, view]);
    }
    table
}

fn pairing_json(names: &[String], pairing: &Pairing, by_cost: impl Fn([usize; 2]) -> Option<f64>) -> Value {
    let ((pair @ [a, b], rate), exchange) = (stronger_first(pairing), &pairing.1);
    let (outcome, rate, over) = match rate {
        Rate::Found(rate) => ("found", Some(rate), None),
        Rate::Beyond(limit) => ("beyond", None, Some(limit)),
        Rate::Undecided => ("undecided", None, None),
    };
    let fights = exchange.fights.iter().map(|&([mut few, mut many], mut score)| {
        if pair != pairing.0 {
            (few, many, score.points) = (many, few, score.battles - score.points);
        }
        json!({"a": few, "b": many, "score": score.estimate(RISK)})
    });
    json!({
        "a": names[a], "b": names[b], "outcome": outcome, "worth": rate, "over": over, "by_points": by_cost(pair),
        "fights": fights.collect::<Value>(), "example": exchange.example.as_ref().map(|example| &example.1),
    })
}
