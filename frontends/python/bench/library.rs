//! Prints the seconds that the library takes for a file of packed PIO boards, and the sum of their counts.
//!
//! The first time is with a new result, as Python makes one. The second is with the same memory again.

use std::time::Instant;

use pionki::{Solver, Table, Verdict};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args_os().nth(1).ok_or("which file?")?)?;
    let boards = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes));
    let mut solver = Solver::new(&Table::pio());
    let start = Instant::now();
    let mut moves = vec![0; boards.len()];
    let mut verdicts = vec![Verdict::default(); boards.len()];
    solver.solve_packed(&boards, &mut moves, &mut verdicts)?;
    let first = start.elapsed();
    solver.solve_packed(&boards, &mut moves, &mut verdicts)?;
    let second = start.elapsed() - first;
    let total: u64 = moves.iter().map(|moves| u64::from(moves.count_ones())).sum();
    println!("{} {} {total}", first.as_secs_f64(), second.as_secs_f64());
    Ok(())
}
