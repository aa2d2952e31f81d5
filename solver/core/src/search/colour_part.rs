//! A part of the kernel of a puzzle with more than two colours.

use std::ops::Range;

use super::conditions::{Found, LONG_WORK, Search};
use super::part::{Part, Scratch};
use crate::arch::{Backend, sums};
use crate::packing::{self, ROW_BYTES};
use crate::parallel;
use crate::residues;
use crate::rng::Rng;
use crate::table::ColourRows;

/// The listed kernel vectors should stay in the first-level cache.
const LISTED_BYTES: usize = 8192;
/// How many kernel vectors one step of the best-effort search tries.
const NEIGHBOURHOOD: f64 = 2000.0;

const _: () = assert!(crate::puzzle::limits::MAX_MORE_COLOURS_SIZE <= sums::MAX_WIDTH);

pub struct ColourPart {
    /// The part's moves.
    slots: Vec<u16>,
    /// Whether its vectors hold those moves alone. That pays only if it makes them shorter.
    is_narrowed: bool,
    span: Span,
}

#[derive(Clone)]
struct Generator {
    presses: Vec<u8>,
    order: u8,
}

/// All sums of some generators, numbered like an odometer whose fastest wheel is the first.
struct Span {
    colours: u8,
    width: usize,
    generators: Vec<Generator>,
    /// How many generators `listed` covers.
    inner: usize,
    /// Every sum of the inner generators.
    listed: Vec<u8>,
    listed_count: u64,
    /// How many sums the outer generators have.
    turns: f64,
    cost: f64,
}

impl ColourPart {
    pub fn new(rows: &ColourRows, part: &[u16]) -> Self {
        let whole: Vec<Vec<u8>> = part.iter().map(|&index| rows.generator(index.into())).collect();
        let used = |slot: &u16| whole.iter().any(|presses| presses[usize::from(*slot)] != 0);
        let slots: Vec<u16> = (0..rows.moves.width as u16).filter(used).collect();
        let width = slots.len().max(1).next_multiple_of(ROW_BYTES);
        let mut this = Self {
            slots,
            is_narrowed: width < rows.moves.width,
            span: Span::new(rows.colours, width, Vec::new()),
        };
        let narrow = |(whole, &index): (&Vec<u8>, &u16)| {
            let mut presses = Vec::new();
            this.gather(whole, &mut presses);
            Generator { presses, order: rows.divisor(index.into()) }
        };
        this.span = Span::new(rows.colours, width, whole.iter().zip(part).map(narrow).collect());
        this
    }

    fn gather(&self, whole: &[u8], part: &mut Vec<u8>) {
        part.clear();
        if self.is_narrowed {
            part.extend(self.slots.iter().map(|&slot| whole[usize::from(slot)]));
            part.resize(self.span.width, 0);
        } else {
            part.extend_from_slice(whole);
        }
    }

    fn scatter(&self, part: &[u8], whole: &mut [u8]) {
        if self.is_narrowed {
            self.slots
                .iter()
                .zip(part)
                .for_each(|(&slot, &presses)| whole[usize::from(slot)] = presses);
        } else {
            whole.copy_from_slice(part);
        }
    }

    /// Searches random neighbourhoods, and restarts from a random solution after many rounds with
    /// no gain.
    fn local_search(&self, start: &[u8], mut rng: Rng, search: Search) -> (i32, Vec<u8>) {
        let Span { colours, width, .. } = self.span;
        let mut generators: Vec<&Generator> = self.span.generators.iter().collect();
        let mut best = (start.iter().map(|&presses| i32::from(presses)).sum(), start.to_vec());
        let (mut here, mut weight, mut stale, mut base) = (start.to_vec(), best.0, 0, Vec::new());
        let count = generators.len();
        while best.0 > 0 && !search.is_over() {
            search.progress.advance(1);
            let shuffled = rng.choose(&mut generators, count);
            if stale > 2 * count {
                here.clone_from(&best.1);
                for generator in shuffled.iter().take(1 + rng.below(count.div_ceil(2))) {
                    residues::add(&mut here, &generator.presses, colours);
                }
                (weight, stale) = (i32::MAX, 0);
                continue;
            }
            let mut size = 1.0;
            let near = shuffled.iter().take_while(|generator| {
                size *= f64::from(generator.order);
                size <= NEIGHBOURHOOD
            });
            let span =
                Span::new(colours, width, near.map(|&generator| generator.clone()).collect());
            let (lightest, number) =
                span.scan(search.backend, &here, 0..span.turns as u64, &mut base);
            span.add(&mut here, number);
            stale = if lightest < weight { 0 } else { stale + 1 };
            weight = lightest;
            if weight < best.0 {
                best = (weight, here.clone());
            }
        }
        best
    }
}

impl Part for ColourPart {
    fn cost(&self) -> f64 {
        self.span.cost
    }

    fn minimise(&self, moves: &mut [u64], scratch: &mut Scratch, search: Search) -> bool {
        let (span, Scratch { part, base, .. }) = (&self.span, scratch);
        if span.turns * span.listed.len() as f64 > 1e18 {
            return false;
        }
        self.gather(packing::bytes(moves), part);
        let (found, finished) = if span.cost < LONG_WORK {
            (Some(span.scan(search.backend, part, 0..span.turns as u64, base)), true)
        } else {
            let scan = |turns| span.scan(search.backend, part, turns, &mut Vec::new());
            search.share(span.turns as u64, span.cost, scan)
        };
        span.add(part, found.map_or(0, |(_, number)| number));
        self.scatter(part, packing::bytes_mut(moves));
        finished
    }

    fn improve(&self, moves: &mut [u64], search: Search) {
        let mut start = Vec::new();
        self.gather(packing::bytes(moves), &mut start);
        let found = parallel::map(0..parallel::threads() as u64, |stream| {
            self.local_search(&start, Rng::new(0, stream), search)
        });
        if let Some((_, best)) = found.into_iter().min() {
            self.scatter(&best, packing::bytes_mut(moves));
        }
    }

    fn is_unused(&self, moves: &[u64]) -> bool {
        self.slots.iter().all(|&slot| packing::bytes(moves)[usize::from(slot)] == 0)
    }
}

impl Span {
    fn new(colours: u8, width: usize, generators: Vec<Generator>) -> Self {
        let (mut listed, mut inner) = (vec![0; width], 0);
        while let Some(Generator { presses, order }) = generators.get(inner)
            && (inner == 0 || listed.len() * usize::from(*order) <= LISTED_BYTES)
        {
            let before = listed.len();
            for from in (0..before * usize::from(order - 1)).step_by(width) {
                listed.extend_from_within(from..from + width);
                residues::add(&mut listed[from + before..], presses, colours);
            }
            inner += 1;
        }
        let turns: f64 =
            generators[inner..].iter().map(|generator| f64::from(generator.order)).product();
        let listed_count = (listed.len() / width) as u64;
        let per_turn = 20e-9 + listed_count as f64 * (1e-9 + 0.015e-9 * width as f64);
        Self {
            colours,
            width,
            generators,
            inner,
            listed,
            listed_count,
            turns,
            cost: turns * per_turn,
        }
    }

    /// Adds the kernel vector with this number.
    #[inline(always)]
    fn add(&self, part: &mut [u8], number: u64) {
        let count = self.listed_count;
        let (turn, inner) = (number / count, (number % count) as usize);
        residues::add(part, &self.listed[inner * self.width..][..self.width], self.colours);
        self.add_turn(part, turn);
    }

    #[inline(always)]
    fn add_turn(&self, part: &mut [u8], mut turn: u64) {
        for Generator { presses, order } in &self.generators[self.inner..] {
            (0..turn % u64::from(*order)).for_each(|_| residues::add(part, presses, self.colours));
            turn /= u64::from(*order);
        }
    }

    /// The first lightest solution at these turns of the outer wheels.
    fn scan(&self, backend: Backend, start: &[u8], turns: Range<u64>, base: &mut Vec<u8>) -> Found {
        base.clear();
        base.extend_from_slice(start);
        self.add_turn(base, turns.start);
        let count = self.listed_count;
        let mut best = (i32::MAX, 0);
        for turn in turns {
            let (weight, inner) = sums::lightest(backend, base, &self.listed, self.colours);
            best = best.min((weight as i32, turn * count + u64::from(inner)));
            // A wheel that comes round has added `order` times its generator, which is nothing.
            let mut next = turn + 1;
            for Generator { presses, order } in &self.generators[self.inner..] {
                residues::add(base, presses, self.colours);
                if !next.is_multiple_of((*order).into()) {
                    break;
                }
                next /= u64::from(*order);
            }
        }
        best
    }
}
