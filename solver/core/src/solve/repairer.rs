//! Searches for the nearest solvable board.
//!
//! A board is solvable if it passes the same checks as a goal, so the failed checks are searched
//! first. That is quick where few squares must change. Where the solvable boards are few instead,
//! they are all tried.

use std::sync::OnceLock;

use web_time::Instant;

use super::engine::Engine;
use super::general::BUDGET;
use crate::packing::Packing;
use crate::puzzle::{Prices, Turns};
use crate::search::{CheckPart, Fix, Part, PricedPart, Scratch, Search};

/// The estimated seconds that the checks get before a hard board's repair is guessed at.
const FIRST_TRY: f64 = 0.02;
const GUESSING: f64 = 0.2;
/// Past so many generators times squares, the solvable boards are not walked through.
const MAX_BASIS: usize = 1 << 23;

pub struct Repairer {
    checks: Packing,
    parts: Vec<CheckPart>,
    /// Each goal, and its checks.
    goals: Vec<(Vec<u64>, Vec<u64>)>,
    /// The changes that moves can make, weighed by how many squares they change.
    image: OnceLock<Option<PricedPart>>,
}

/// How far the search has come with one part's failure, towards one goal.
struct State<'a> {
    part: &'a CheckPart,
    failure: Vec<u64>,
    at_least: usize,
    fixes: Option<Vec<Fix>>,
}

fn at_least(states: &[State]) -> usize {
    states.iter().map(|state| state.at_least).sum()
}

impl Repairer {
    pub fn new(engine: &Engine) -> Self {
        let (puzzle, board) = (engine.puzzle(), engine.board);
        let checks = Packing { len: engine.checks(&board.zeros()).len(), ..board };
        let effect = |square: usize| {
            let mut unit = board.zeros();
            board.advance(&mut unit, square, 1);
            (square as u16, checks.pack(&engine.checks(&unit)))
        };
        let squares: Vec<_> =
            (0..board.len).filter(|&square| !puzzle.is_hole(square)).map(effect).collect();
        let goal = |goal: Vec<u64>| (goal.clone(), checks.pack(&engine.checks(&goal)));
        Self {
            checks,
            parts: CheckPart::split(checks, &squares),
            goals: puzzle.goals().into_iter().map(goal).collect(),
            image: OnceLock::new(),
        }
    }

    fn image(&self, engine: &Engine) -> Option<&PricedPart> {
        let make = || {
            let (orders, prices) =
                (engine.table.image_orders(), Prices::new(engine.board, None, Turns::Any));
            (orders.len() * engine.board.len <= MAX_BASIS)
                .then(|| PricedPart::new(&prices, &engine.table.image_basis(), &orders))
        };
        self.image.get_or_init(make).as_ref()
    }

    /// What to add to a packed board, and how many squares any repair must change. The checks get a
    /// `budget`, and a scan is made if it is within `scan_limit`.
    pub fn repair(
        &self,
        engine: &Engine,
        board: &[u64],
        search: Search,
        [budget, scan_limit]: [f64; 2],
    ) -> (Vec<u64>, usize) {
        let (packing, own) = (engine.board, self.checks.pack(&engine.checks(board)));
        let begin = |(_, checks): &(Vec<u64>, Vec<u64>)| -> Vec<State> {
            let whole = self.checks.difference(&own, checks);
            let states = self.parts.iter().map(|part| {
                let failure = part.own(self.checks, &whole);
                State { part, at_least: part.at_least(&failure), failure, fixes: None }
            });
            states.filter(|state| state.at_least > 0).collect()
        };
        let mut goals: Vec<Vec<State>> = self.goals.iter().map(begin).collect();
        let added = |fixes: Vec<Fix>| {
            let mut change = packing.zeros();
            fixes
                .into_iter()
                .for_each(|(square, steps)| packing.advance(&mut change, square.into(), steps));
            change
        };
        let proved = |change: Vec<u64>| (change.clone(), packing.nonzero(&change));

        let image = self.image(engine);
        let scan = image.map_or(f64::INFINITY, Part::cost) * goals.len() as f64;
        let can_scan = scan
            <= search.deadline.map_or(scan_limit, |end| {
                end.saturating_duration_since(Instant::now()).as_secs_f64()
            });
        if let Some(fixes) = search_checks(
            &mut goals,
            usize::MAX,
            if can_scan { scan.min(BUDGET) } else { FIRST_TRY },
            search,
        ) {
            return proved(added(fixes));
        }
        let cleared = engine.cleared(board);
        let mut changes: Vec<Vec<u64>> =
            self.goals.iter().map(|(goal, _)| packing.difference(goal, &cleared)).collect();
        let fewest = |changes: Vec<Vec<u64>>| {
            changes.into_iter().min_by_key(|change| packing.nonzero(change)).unwrap_or_default()
        };
        if let Some(image) = image.filter(|_| can_scan)
            && changes
                .iter_mut()
                .all(|change| image.minimise(change, &mut Scratch::default(), search))
        {
            return proved(fewest(changes));
        }
        let greedy = |states: &Vec<State>| {
            states
                .iter()
                .map(|state| state.part.mend_greedily(&state.failure))
                .collect::<Option<Vec<_>>>()
        };
        changes.extend(
            goals
                .iter()
                .min_by_key(|states| at_least(states))
                .and_then(greedy)
                .map(|fixes| added(fixes.concat())),
        );
        let mut best = fewest(changes);
        if let Some(image) = image {
            let rounds = (0..=12).take_while(|&round| image.improve_cost(round) < GUESSING / 2.0);
            rounds.for_each(|round| image.improve(&mut best, round, search));
        }
        match search_checks(&mut goals, packing.nonzero(&best), budget, search) {
            Some(fixes) => proved(added(fixes)),
            None => (
                best.clone(),
                goals
                    .iter()
                    .map(|states| at_least(states))
                    .fold(packing.nonzero(&best), usize::min),
            ),
        }
    }
}

/// The fewest changes, if they are fewer than `known` and are found within so much work. It always
/// goes on with the goal that may need the fewest.
fn search_checks(
    goals: &mut [Vec<State>],
    known: usize,
    mut work: f64,
    search: Search,
) -> Option<Vec<Fix>> {
    loop {
        let states = goals
            .iter_mut()
            .min_by_key(|states| at_least(states))
            .filter(|states| at_least(states) < known)?;
        let Some(state) = states
            .iter_mut()
            .filter(|state| state.fixes.is_none())
            .min_by_key(|state| state.at_least)
        else {
            return Some(
                states.iter().flat_map(|state| state.fixes.iter().flatten().copied()).collect(),
            );
        };
        state.fixes = state.part.mend(&state.failure, state.at_least, &mut work, search)?;
        state.at_least += usize::from(state.fixes.is_none());
    }
}
