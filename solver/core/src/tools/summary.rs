//! A table's figures, and the words for them that both programs use.

use num_bigint::BigUint;

use crate::solve::{Engine, SEARCH_LIMIT};
use crate::table::{Algebra, TableFile};
use crate::wording::{counted, duration};

pub fn product(orders: &[u8]) -> BigUint {
    orders.iter().map(|&order| BigUint::from(order)).product()
}

/// How many classes the goals fall into, where moves lead between the goals of a class.
pub fn goal_classes(engine: &Engine) -> usize {
    engine.puzzle().goal_colours().len() / engine.links_between_goals().len().max(1)
}

pub fn solvable_boards(engine: &Engine) -> BigUint {
    product(&engine.table.image_orders()) * goal_classes(engine)
}

pub fn all_boards(engine: &Engine) -> BigUint {
    BigUint::from(engine.board.colours).pow((engine.board.len - engine.puzzle().holes.len()) as u32)
}

/// A number in full, or by its first digits once nobody would read them all.
pub fn figure(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=20 => digits,
        len => format!("about {}.{}e{}", &digits[..1], &digits[1..3], len - 1),
    }
}

/// How many solutions each part of the kernel has.
pub fn part_sizes(table: &TableFile) -> Vec<BigUint> {
    match &table.algebra {
        Algebra::TwoColours(rows) => {
            rows.parts.iter().map(|part| BigUint::from(1u8) << part.dimensions).collect()
        }
        Algebra::MoreColours(rows) => {
            let size = |part: &Vec<u16>| {
                part.iter().map(|&row| BigUint::from(rows.divisor(row.into()))).product()
            };
            rows.parts.iter().map(size).collect()
        }
    }
}

pub fn kernel(table: &TableFile) -> String {
    let parts = part_sizes(table);
    let total = figure(&product(&table.kernel_orders()));
    match parts.iter().max() {
        None => "the kernel is empty: one solution for each goal".to_owned(),
        Some(_) if parts.len() == 1 => format!("{total} solutions for each goal"),
        Some(largest) => format!(
            "{total} solutions for each goal, in {}, the largest of {}",
            counted(parts.len(), "part"),
            figure(largest)
        ),
    }
}

pub fn algebra(table: &TableFile) -> String {
    match table.rank_and_nullity() {
        Some((rank, nullity)) => format!("rank {rank}, nullity {nullity} ({})", kernel(table)),
        None => kernel(table),
    }
}

pub fn search(engine: &Engine) -> String {
    let has_views = matches!(&engine.table.algebra, Algebra::TwoColours(rows) if rows.parts.iter().any(|part| !part.views.is_empty()));
    let hope = if has_views { " at worst, though most boards take far less" } else { "" };
    let time = format!("{} a board on one core{hope}", duration(engine.cost()));
    if engine.cost() > SEARCH_LIMIT {
        time + "; that is past the limit, so solver needs --time-limit"
    } else {
        time
    }
}
