//! Attacks as cards: a draw pile, a hand and discards.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::{
    ids::AttackId,
    random::{Purpose, stream},
};

/// All of a unit's cards in one list: the hand, then the draw pile, then the discards.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Deck {
    cards: Vec<AttackId>,
    in_hand: u8,
    discarded: u8,
    shuffles: u32,
}

impl Deck {
    pub(crate) const EMPTY: Self = Self { cards: Vec::new(), in_hand: 0, discarded: 0, shuffles: 0 };

    pub fn hand(&self) -> &[AttackId] {
        &self.cards[..self.in_hand as usize]
    }

    pub fn draw_pile(&self) -> &[AttackId] {
        &self.cards[self.in_hand as usize..self.cards.len() - self.discarded as usize]
    }

    pub fn discards(&self) -> &[AttackId] {
        &self.cards[self.cards.len() - self.discarded as usize..]
    }

    /// Shuffles `cards` and deals a hand. `key` names the owner's random streams.
    pub(crate) fn deal(&mut self, cards: &[AttackId], hand: u8, key: u64) {
        self.cards.clear();
        self.cards.extend(cards);
        self.cards.shuffle(&mut stream(key, Purpose::Shuffle, 0));
        (self.in_hand, self.discarded, self.shuffles) = (hand.min(cards.len() as u8), 0, 0);
    }

    /// Discards a card of the hand and draws another. Returns whether that took a reshuffle.
    pub(crate) fn play(&mut self, card: AttackId, key: u64) -> bool {
        let Some(place) = self.hand().iter().position(|&held| held == card) else { return false };
        let reshuffle = self.draw_pile().is_empty();
        // The card goes to the end, and the top of the draw pile slides into the hand.
        self.cards[place..].rotate_left(1);
        self.discarded += 1;
        if reshuffle {
            self.shuffles += 1;
            let first = self.cards.len() - self.discarded as usize;
            self.cards[first..].shuffle(&mut stream(key, Purpose::Shuffle, self.shuffles.into()));
            self.discarded = 0;
        }
        reshuffle
    }
}
