//! Boards of a difficulty that a count has shown to exist.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::error::GenerateError;
use super::maker::{Maker, Scratch, Undoing};
use crate::progress::Progress;
use crate::rng::Rng;
use crate::solve::Table;
use crate::tools::depths::{ByClasses, DepthsError, Effort, Tabulated};

/// The difficulties that are asked for.
#[derive(Clone)]
pub enum Wanted {
    Range(RangeInclusive<usize>),
    Hardest,
}

impl Wanted {
    fn up_to(&self, most: usize) -> RangeInclusive<usize> {
        match self {
            Self::Range(range) => *range.start()..=most.min(*range.end()),
            Self::Hardest => most..=most,
        }
    }
}

/// Tries the counts, the quickest first. Classes get so many estimated seconds.
pub fn maker(
    table: &Table,
    wanted: &Wanted,
    seconds: f64,
    progress: &Progress,
) -> Result<Arc<dyn Maker>, GenerateError> {
    let tabulated =
        |effort| Ok(Arc::new(AllBoards::new(table, wanted, effort, progress)?) as Arc<dyn Maker>);
    match tabulated(Effort::QUICK) {
        Err(GenerateError::NoDepths(_)) => {}
        outcome => return outcome,
    }
    if let Some(counted) = ByClasses::new(table, seconds, progress) {
        let (most, mut range) = (counted.most(), wanted.up_to(counted.most()));
        if range.is_empty() {
            return Err(GenerateError::unreachable(table, *range.start(), most));
        }
        // Under prices, part of a solution may have no cost in the range.
        if !table.engine().prices.count_moves() {
            range = most..=*range.end();
        }
        if !range.is_empty() {
            return Ok(Arc::new(FromHardest {
                table: table.clone(),
                undoing: Undoing::new(table),
                counted,
                range,
            }));
        }
    }
    tabulated(Effort::FULL)
}

/// Every board of the wanted difficulties.
pub struct AllBoards {
    table: Table,
    basis: Vec<Vec<u64>>,
    orders: Vec<u8>,
    /// One of each set of goals that moves lead between.
    goals: Vec<Vec<u64>>,
    /// By difficulty, the numbers of the changes.
    changes: BTreeMap<usize, Vec<u32>>,
}

impl AllBoards {
    pub fn new(
        table: &Table,
        wanted: &Wanted,
        effort: Effort,
        progress: &Progress,
    ) -> Result<Self, GenerateError> {
        let engine = table.engine();
        let all = Tabulated::new(engine, effort, progress).map_err(|error| match error {
            DepthsError::Cancelled => GenerateError::Cancelled,
            other => GenerateError::NoDepths(other),
        })?;
        let mut most = 0;
        all.for_each(|_, depth| most = depth.max(most));
        let (range, mut changes) = (wanted.up_to(most), BTreeMap::<usize, Vec<u32>>::new());
        all.for_each(|number, depth| {
            if range.contains(&depth) {
                changes.entry(depth).or_default().push(number);
            }
        });
        if changes.is_empty() {
            return Err(match range.is_empty() {
                true => GenerateError::unreachable(table, *range.start(), most),
                false => GenerateError::Gap(*range.start(), *range.end()),
            });
        }
        let mut goals = table.puzzle().goals();
        goals.retain({
            let mut index = 0..;
            move |goal| {
                engine.first_solutions(goal).first().map(|&(first, _)| first) == index.next()
            }
        });
        Ok(Self {
            table: table.clone(),
            basis: engine.table.image_basis(),
            orders: engine.table.image_orders(),
            goals,
            changes,
        })
    }

    /// How many boards have a difficulty.
    pub fn count(&self, difficulty: usize) -> usize {
        self.changes[&difficulty].len() * self.goals.len()
    }

    /// One of them, packed.
    pub fn board(&self, difficulty: usize, index: usize) -> Vec<u64> {
        let (packing, mut number) =
            (self.table.engine().board, self.changes[&difficulty][index / self.goals.len()]);
        let mut board = self.goals[index % self.goals.len()].clone();
        for (vector, &order) in self.basis.iter().zip(&self.orders) {
            packing.add_times(&mut board, vector, (number % u32::from(order)) as u8);
            number /= u32::from(order);
        }
        board
    }
}

impl Maker for AllBoards {
    fn difficulties(&self) -> Vec<usize> {
        self.changes.keys().copied().collect()
    }

    fn make(
        &self,
        wanted: Option<usize>,
        rng: &mut Rng,
        _: &mut Scratch,
        board: &mut [u64],
    ) -> Result<(), GenerateError> {
        let any = || self.changes.keys().nth(rng.below(self.changes.len())).copied();
        let difficulty = wanted.or_else(any).ok_or(GenerateError::EmptyRange)?;
        board.copy_from_slice(&self.board(difficulty, rng.below(self.count(difficulty))));
        Ok(())
    }
}

/// Part of a hardest board's shortest solution is a shortest solution too.
struct FromHardest {
    table: Table,
    undoing: Undoing,
    counted: ByClasses,
    range: RangeInclusive<usize>,
}

impl Maker for FromHardest {
    fn difficulties(&self) -> Vec<usize> {
        self.range.clone().collect()
    }

    fn make(
        &self,
        wanted: Option<usize>,
        rng: &mut Rng,
        scratch: &mut Scratch,
        board: &mut [u64],
    ) -> Result<(), GenerateError> {
        let (engine, (least, most)) = (self.table.engine(), self.range.clone().into_inner());
        let target = wanted.unwrap_or_else(|| least + rng.below(most - least + 1));
        let mut presses: Vec<u32> =
            engine.moves.repeated(&self.counted.hardest(rng)).map(|slot| slot as u32).collect();
        let len = if engine.prices.count_moves() { target } else { presses.len() };
        let presses = rng.choose(&mut presses, len);
        self.undoing.presses(presses, self.undoing.any_goal(rng), &mut scratch.undone, board);
        Ok(())
    }
}
