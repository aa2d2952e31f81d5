//! Splits a kernel into parts that share no move, so that each can be minimised alone.

/// Given each generator's moves, returns each part's generators. Both are in rising order.
pub fn split(
    slots: usize,
    generators: impl Iterator<Item = impl Iterator<Item = usize>>,
) -> Vec<Vec<usize>> {
    // A forest in which every generator points to an earlier one of its part, or to itself.
    let mut earlier: Vec<usize> = Vec::new();
    let mut first_user: Vec<Option<usize>> = vec![None; slots];
    for (generator, moves) in generators.enumerate() {
        earlier.push(generator);
        for slot in moves {
            let other = *first_user[slot].get_or_insert(generator);
            let a = root(&mut earlier, other);
            let b = root(&mut earlier, generator);
            earlier[a.max(b)] = a.min(b);
        }
    }
    let mut parts: Vec<Vec<usize>> = vec![Vec::new(); earlier.len()];
    for generator in 0..earlier.len() {
        parts[root(&mut earlier, generator)].push(generator);
    }
    parts.retain(|part| !part.is_empty());
    parts
}

fn root(earlier: &mut [usize], mut at: usize) -> usize {
    while earlier[at] != at {
        earlier[at] = earlier[earlier[at]];
        at = earlier[at];
    }
    at
}
