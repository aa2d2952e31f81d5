//! Echelon forms modulo any number of colours (Howell's), of vectors given by their coordinates.
//!
//! A pool generates a group of kernel vectors. Taking a *level* at a move splits off one vector
//! that makes the move as few times as any does, and leaves a pool whose vectors do not make it.
//! Modulo 4 or 6 that vector may have a multiple that does not make the move either, and the
//! multiple stays in the pool.

use pionki_base::residues::{self, gcd};
use pionki_core::algebra::{Echelon, Level};

/// A part's basis by columns.
pub struct Columns {
    pub colours: u8,
    /// The part's moves, rising, each with how often every basis vector makes it.
    pub moves: Vec<(u32, Vec<u8>)>,
    pub dimensions: usize,
    /// The number of prime factors of the part's size, at which an echelon is complete.
    pub factors: usize,
}

/// A vector that has been split off, with the place of its pivot among the part's moves.
#[derive(Clone)]
pub struct Row {
    pub place: usize,
    pub step: u8,
    pub radix: u8,
    pub coordinates: Vec<u8>,
}

#[derive(Clone)]
pub struct Pool<'a> {
    columns: &'a Columns,
    vectors: Vec<Vec<u8>>,
}

/// How many primes multiply to a radix.
pub fn factors(radix: u8) -> usize {
    (2..=radix)
        .find(|&prime| radix.is_multiple_of(prime))
        .map_or(0, |prime| 1 + factors(radix / prime))
}

/// How many sums the rows have.
pub fn size<'a>(rows: impl IntoIterator<Item = &'a Row>) -> f64 {
    rows.into_iter().map(|row| f64::from(row.radix)).product()
}

impl Columns {
    /// How often a vector makes the move at a place.
    pub fn presses(&self, coordinates: &[u8], place: usize) -> u8 {
        let column = &self.moves[place].1;
        // 256 products fit 16 bits, in which they add up quickest.
        let sum = |(a, b): (&[u8], &[u8])| {
            u32::from(a.iter().zip(b).map(|(&a, &b)| u16::from(a) * u16::from(b)).sum::<u16>())
        };
        (coordinates.chunks(256).zip(column.chunks(256)).map(sum).sum::<u32>()
            % u32::from(self.colours)) as u8
    }

    /// An echelon of the whole part that takes its pivots in this order, and in which no row makes
    /// a later pivot more often than it must.
    pub fn reduced(&self, places: impl IntoIterator<Item = usize>) -> Vec<Row> {
        let mut pool = Pool::whole(self);
        let mut rows = Vec::new();
        let mut left = self.factors;
        for place in places {
            if left == 0 {
                break;
            }
            if let Some(row) = pool.take(place) {
                left -= factors(row.radix);
                self.clear(rows.iter_mut().map(|earlier: &mut Row| &mut earlier.coordinates), &row);
                rows.push(row);
            }
        }
        rows
    }

    /// Takes as many multiples of a row from each vector as its pivot allows.
    pub fn clear<'v>(&self, vectors: impl Iterator<Item = &'v mut Vec<u8>>, row: &Row) {
        let mut multiples = vec![vec![0; self.dimensions]];
        for vector in vectors {
            let times = usize::from(
                (self.colours - self.presses(vector, row.place) / row.step) % self.colours,
            );
            while multiples.len() <= times {
                let mut next = multiples[multiples.len() - 1].clone();
                residues::add(&mut next, &row.coordinates, self.colours);
                multiples.push(next);
            }
            residues::add(vector, &multiples[times], self.colours);
        }
    }

    /// The rows as a table has them.
    pub fn stored(&self, rows: &[Row]) -> Echelon {
        let level =
            |row: &Row| Level { pivot: self.moves[row.place].0, step: row.step, radix: row.radix };
        let coordinates: Vec<u8> =
            rows.iter().flat_map(|row| row.coordinates.iter().copied()).collect();
        Echelon { levels: rows.iter().map(level).collect(), rows: coordinates.into() }
    }
}

impl<'a> Pool<'a> {
    pub fn whole(columns: &'a Columns) -> Self {
        let unit = |index: usize| (0..columns.dimensions).map(|at| u8::from(at == index)).collect();
        Self::of(columns, (0..columns.dimensions).map(unit).collect())
    }

    pub fn of(columns: &'a Columns, vectors: Vec<Vec<u8>>) -> Self {
        Self { columns, vectors }
    }

    pub fn into_vectors(self) -> Vec<Vec<u8>> {
        self.vectors
    }

    /// Takes a level at each of these places in turn.
    pub fn take_all(&mut self, places: impl IntoIterator<Item = usize>) -> Vec<Row> {
        places.into_iter().filter_map(|place| self.take(place)).collect()
    }

    /// Splits off a vector that makes a move, if there is one.
    pub fn take(&mut self, place: usize) -> Option<Row> {
        let columns = self.columns;
        let colours = self.columns.colours;
        let mut pivot = Vec::new();
        let mut step = colours;
        for vector in &self.vectors {
            let presses = columns.presses(vector, place);
            if !presses.is_multiple_of(step) {
                // Some sum of the two makes the move as often as the greatest common divisor.
                let divisor = gcd(step, presses);
                let makes = |a: u8, b: u8| (a * step % colours + b * presses % colours) % colours;
                let mut pairs = (0..colours).flat_map(|a| (0..colours).map(move |b| (a, b)));
                let (a, b) = pairs.find(|&(a, b)| makes(a, b) == divisor)?;
                let mut sum = residues::scaled(vector, b, colours);
                residues::add(&mut sum, &residues::scaled(&pivot, a, colours), colours);
                pivot = sum;
                step = divisor;
            }
            if step == 1 {
                break;
            }
        }
        let row = (step < colours).then_some(Row {
            place,
            step,
            radix: colours / step,
            coordinates: pivot,
        })?;
        columns.clear(self.vectors.iter_mut(), &row);
        self.vectors.push(residues::scaled(&row.coordinates, row.radix, colours));
        self.vectors.retain(|vector| vector.iter().fold(0, |any, value| any | value) != 0);
        Some(row)
    }
}
