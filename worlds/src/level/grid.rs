//! Solid cells, merged into few walls.

use super::Rect;
use crate::limits;

/// Half the width, in cells, of the wall that seals a corner where two cells touch diagonally.
const PLUG: f64 = 0.02;

pub struct Grid {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top.
    solid: Vec<bool>,
}

impl Grid {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, solid: vec![false; width * height] }
    }

    /// A cell outside the grid is ignored.
    pub fn fill(&mut self, x: usize, y: usize) {
        if x < self.width && y < self.height {
            self.solid[y * self.width + x] = true;
        }
    }

    /// The walls, with the grid's top left corner at `origin` and cells of size `cell`. It stops soon after
    /// the limit on walls.
    pub fn walls(&self, origin: [f64; 2], cell: [f64; 2]) -> impl Iterator<Item = Rect> + use<> {
        let mut rects = self.rectangles();
        rects.extend(self.plugs().take(limits::WALLS));
        rects
            .into_iter()
            .map(move |rect| std::array::from_fn(|side| origin[side % 2] + rect[side] * cell[side % 2]))
    }

    /// Takes the longest run of each row, and then as many rows below as have all of it.
    fn rectangles(&self) -> Vec<Rect> {
        let (mut left_over, mut rects) = (self.solid.clone(), Vec::new());
        for start in 0..left_over.len() {
            if !left_over[start] || rects.len() > limits::WALLS {
                continue;
            }
            let (x, y) = (start % self.width, start / self.width);
            let length = left_over[start..(y + 1) * self.width].iter().take_while(|solid| **solid).count();
            let mut bottom = y;
            while let Some(row) = left_over.get_mut(bottom * self.width + x..bottom * self.width + x + length)
                && row.iter().all(|solid| *solid)
            {
                row.fill(false);
                bottom += 1;
            }
            rects.push([x, y, x + length, bottom].map(|side| side as f64));
        }
        rects
    }

    /// Two boxes that share only a corner would let a ray through, give or take a rounding error.
    fn plugs(&self) -> impl Iterator<Item = Rect> {
        let at = |x: usize, y: usize| self.solid[y * self.width + x];
        let corners = (1..self.height).flat_map(|y| (1..self.width).map(move |x| (x, y)));
        corners
            .filter(move |&(x, y)| {
                at(x, y) != at(x - 1, y) && at(x, y) != at(x, y - 1) && at(x, y) == at(x - 1, y - 1)
            })
            .map(|(x, y)| [x as f64 - PLUG, y as f64 - PLUG, x as f64 + PLUG, y as f64 + PLUG])
    }
}
