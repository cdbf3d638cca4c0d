//! One cost for each creature, from the rates of exchange between them: least squares on their logarithms.

use crate::stats::Estimate;

/// Two creatures, and how many of the second one of the first is worth.
pub(super) type Link = ([usize; 2], Estimate);

/// Those whom a chain of links ties to one creature, itself among them.
pub(super) fn tied_to(base: usize, links: &[Link]) -> Vec<usize> {
    let (mut tied, mut next) = (vec![base], 0);
    while let Some(&known) = tied.get(next) {
        for &([a, b], _) in links.iter().filter(|link| link.0.contains(&known)) {
            tied.extend(Some(a + b - known).filter(|other| !tied.contains(other)));
        }
        next += 1;
    }
    tied
}

/// What a creature costs, if `base` costs 1. The interval takes every link at whichever end of its own pulls the same
/// way, which holds however much luck they share.
pub(super) fn cost(creature: usize, base: usize, links: &[Link]) -> Option<Estimate> {
    tied_to(base, links).contains(&creature).then(|| {
        let mut logs = [0.0; 3];
        for (&(_, rate), weight) in
            links.iter().zip(weights(creature, base, links)).filter(|it| it.1.abs() > 1e-9)
        {
            let rate = Estimate {
                value: libm::log(rate.value),
                low: libm::log(rate.low),
                high: libm::log(rate.high),
            };
            let Estimate { value, low, high } = rate.scaled(weight);
            logs = [logs[0] + value, logs[1] + low, logs[2] + high];
        }
        let [value, low, high] = logs.map(libm::exp);
        Estimate { value, low, high }
    })
}

/// How much each link counts between two creatures: the current through it, were the links equal resistors.
fn weights(from: usize, to: usize, links: &[Link]) -> impl Iterator<Item = f64> {
    let count = links.iter().flat_map(|link| link.0).max().map_or(0, |last| last + 1);
    let mut neighbours = vec![Vec::new(); count];
    for &([a, b], _) in links {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let (mut levels, mut moved) = (vec![0.0_f64; count], f64::INFINITY);
    while moved > 1e-12 {
        moved = 0.0;
        for (node, around) in neighbours.iter().enumerate().filter(|(_, around)| !around.is_empty()) {
            let inflow = f64::from(node == from) - f64::from(node == to);
            let level =
                (inflow + around.iter().map(|&other| levels[other]).sum::<f64>()) / around.len() as f64;
            moved = moved.max((level - std::mem::replace(&mut levels[node], level)).abs());
        }
    }
    links.iter().map(move |&([a, b], _)| levels[a] - levels[b])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(pair: [usize; 2], rate: f64) -> Link {
        (pair, Estimate { value: rate, low: rate / 1.1, high: rate * 1.1 })
    }

    fn rounded(cost: Option<Estimate>) -> Option<[f64; 3]> {
        cost.map(|it| [it.low, it.value, it.high].map(|end| (end * 100.0).round() / 100.0))
    }

    #[test]
    fn costs_follow_a_chain_and_stop_where_it_does() {
        let links = [link([0, 1], 3.0), link([2, 1], 0.5), link([3, 4], 2.0)];
        let costs = [0, 1, 2, 3].map(|creature| rounded(cost(creature, 2, &links)));
        assert_eq!(costs, [Some([4.96, 6.0, 7.26]), Some([1.82, 2.0, 2.2]), Some([1.0; 3]), None]);
    }

    #[test]
    fn in_rock_paper_scissors_all_cost_the_same() {
        let links = [link([0, 1], 2.0), link([1, 2], 2.0), link([2, 0], 2.0)];
        assert_eq!([1, 2].map(|creature| rounded(cost(creature, 0, &links)).unwrap()[1]), [1.0; 2]);
    }
}
