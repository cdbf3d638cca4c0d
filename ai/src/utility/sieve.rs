//! Finding the best of many things by gates and considerations, some of which are costly to read.

use super::{
    criteria::{Consideration, Criteria, Gate},
    reasons::Verdict,
};

/// One of the things, and the most that it can still score.
#[derive(Clone, Copy, Debug)]
pub struct Entrant<T> {
    pub item: T,
    /// What its score is multiplied by, to favour the one already chosen.
    pub bonus: f32,
    /// Whether the gates' `stay` bounds apply to it.
    pub staying: bool,
    bound: f32,
}

impl<T> Entrant<T> {
    #[inline]
    pub fn new(item: T) -> Self {
        Self { item, bonus: 1.0, staying: false, bound: 0.0 }
    }

    pub fn favoured(item: T, bonus: f32, staying: bool) -> Self {
        Self { item, bonus, staying, bound: 0.0 }
    }
}

/// Criteria in two passes: the cheap for everything, and the costly only for what can still win. A score is the
/// plain product of the considerations.
#[derive(Clone, Debug)]
pub struct Sieve<I> {
    passes: [Criteria<I>; 2],
    /// For each pass: the index, as written, of each of its gates.
    gates: [Vec<u16>; 2],
}

impl<I: Copy> Sieve<I> {
    pub fn new(
        gates: &[Gate<I>],
        considerations: &[Consideration<I>],
        is_costly: impl Fn(I) -> bool,
    ) -> Self {
        let is_costly = &is_costly;
        let gates_of =
            |costly| gates.iter().zip(0..).filter(move |(gate, _)| is_costly(gate.input) == costly);
        let pass = |costly| {
            let curves = considerations.iter().filter(|each| is_costly(each.input) == costly);
            Criteria::of(gates_of(costly).map(|(gate, _)| gate), curves, false)
        };
        let indices = |costly| gates_of(costly).map(|(_, index)| index).collect();
        Self { passes: [false, true].map(pass), gates: [false, true].map(indices) }
    }

    /// `score` times the considerations of one pass, or else the gate that closed.
    #[inline]
    fn pass(
        &self,
        pass: usize,
        staying: bool,
        score: f32,
        to_beat: f32,
        read: impl Fn(I) -> f32,
    ) -> Result<f32, u16> {
        match self.passes[pass].closed_gate(staying, &read) {
            Some(gate) => Err(self.gates[pass][gate]),
            None => Ok(self.passes[pass].score(score, to_beat, read)),
        }
    }

    pub fn passes_cheap_gates(&self, staying: bool, read: impl Fn(I) -> f32) -> bool {
        self.passes[0].closed_gate(staying, read).is_none()
    }

    /// How one thing fares. `check` is a last test that is no gate, made between the passes.
    pub fn judge<R>(
        &self,
        staying: bool,
        read: impl Fn(I) -> f32,
        check: impl FnOnce() -> Result<(), R>,
    ) -> Verdict<R> {
        match self.pass(0, staying, 1.0, 0.0, &read).map(|bound| (bound, check())) {
            Err(gate) => Verdict::Gated(gate),
            Ok((_, Err(reason))) => Verdict::Impossible(reason),
            Ok((bound, Ok(()))) => {
                self.pass(1, staying, bound, 0.0, read).map_or_else(Verdict::Gated, Verdict::Score)
            }
        }
    }

    /// The index of the entrant that [`Self::judge`] scores highest with its bonus, if any scores above zero, and
    /// its score without. Of equals, the earlier wins.
    pub fn best<T>(
        &self,
        entrants: &mut [Entrant<T>],
        read: impl Fn(I, &T) -> f32,
        check: impl Fn(&T) -> bool,
    ) -> Option<(usize, f32)> {
        for entrant in entrants.iter_mut() {
            entrant.bound =
                self.pass(0, entrant.staying, 1.0, 0.0, |input| read(input, &entrant.item)).unwrap_or(0.0);
        }
        let (mut to_beat, mut best) = (0.0_f32, None::<(usize, f32)>);
        loop {
            let most = |(_, entrant): &(usize, &mut Entrant<T>)| entrant.bound * entrant.bonus;
            let next = entrants.iter_mut().enumerate().reduce(|a, b| if most(&b) > most(&a) { b } else { a });
            let beats = |score: f32, index| {
                score > to_beat || (score == to_beat && best.is_some_and(|best| index < best.0))
            };
            let Some((index, entrant)) = next.filter(|next| beats(most(next), next.0)) else { return best };
            let bound = std::mem::take(&mut entrant.bound);
            // With a bonus there is no short cut, lest rounding decide.
            let floor = if entrant.bonus == 1.0 { to_beat } else { 0.0 };
            if check(&entrant.item)
                && let Ok(score) =
                    self.pass(1, entrant.staying, bound, floor, |input| read(input, &entrant.item))
                && beats(score * entrant.bonus, index)
            {
                (to_beat, best) = (score * entrant.bonus, Some((index, score)));
            }
        }
    }
}
