//! The rotations and reflections that map a puzzle to itself.

use super::definition::Puzzle;
use super::rule::Rule;

/// What a rotation or reflection makes of one step down, and of one step right.
type Map = [[i64; 2]; 2];

impl Puzzle {
    /// For each of them, and for doing nothing: the square that each square goes to. Holes stay.
    pub(crate) fn symmetries(&self) -> Vec<Vec<u32>> {
        let turn: Map =
            if self.rule() == Some(Rule::Hex) { [[0, -1], [1, 1]] } else { [[0, -1], [1, 0]] };
        let turned = |map: &Map| Some(map.map(|step| apply(turn, step)));
        let maps = [[[1, 0], [0, 1]], [[0, 1], [1, 0]]]
            .into_iter()
            .flat_map(|first: Map| std::iter::successors(Some(first), turned).take(6));
        let mut all: Vec<Vec<u32>> = maps.filter_map(|map| self.places(map)).collect();
        all.sort();
        all.dedup();
        let own = self.moves_under(&Vec::from_iter(0..self.squares() as u32));
        let goal = self.goal_board(self.goal_colours()[0]);
        let keeps = |(square, &place): (usize, &u32)| {
            goal[square] == goal[place as usize]
                && self.takes_any_colour(square) == self.takes_any_colour(place as usize)
        };
        all.retain(|places| {
            places.iter().enumerate().all(keeps) && self.moves_under(places) == own
        });
        all
    }

    /// `None` if a square would go off the board, or to a hole.
    fn places(&self, map: Map) -> Option<Vec<u32>> {
        let (rows, cols) = (self.rows() as i64, self.cols() as i64);
        let place = |square: i64| {
            // In half squares from the middle of the board.
            let [row, col] =
                apply(map, [2 * (square / cols) + 1 - rows, 2 * (square % cols) + 1 - cols]);
            let index = |half: i64, len: i64| {
                (half.abs() < len && (half + len) % 2 == 1).then_some((half + len) / 2)
            };
            let place = index(row, rows)? * cols + index(col, cols)?;
            (!self.is_hole(place as usize)).then_some(place as u32)
        };
        (0..rows * cols)
            .map(
                |square| {
                    if self.is_hole(square as usize) { Some(square as u32) } else { place(square) }
                },
            )
            .collect()
    }

    /// Each move's cost and changes with the squares in these places, in an order of their own.
    fn moves_under(&self, places: &[u32]) -> Vec<(usize, Vec<(u32, u8)>)> {
        let moved = |slot: usize| {
            let mut steps = self.steps_of(slot);
            steps.iter_mut().for_each(|(square, _)| *square = places[*square as usize]);
            steps.sort_unstable();
            (self.cost_of(slot, 1), steps)
        };
        let mut all: Vec<_> =
            self.real_moves().map(moved).filter(|(_, steps)| !steps.is_empty()).collect();
        all.sort_unstable();
        all
    }
}

fn apply([down, right]: Map, [rows, cols]: [i64; 2]) -> [i64; 2] {
    [rows * down[0] + cols * right[0], rows * down[1] + cols * right[1]]
}
