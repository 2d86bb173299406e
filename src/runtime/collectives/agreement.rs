//! Whether ranks agree. Each compares the same offers, so all come to the same verdict.

use super::messages::{Join, Terms};

/// "rank 1" or "ranks 0, 2".
pub fn ranks_in_words(ranks: &[usize]) -> String {
    let numbers: Vec<String> = ranks.iter().map(usize::to_string).collect();
    format!("rank{} {}", if ranks.len() == 1 { "" } else { "s" }, numbers.join(", "))
}

/// Who has which value, unless all have the same.
fn difference(values: impl Iterator<Item = (usize, String)>) -> Option<String> {
    let mut values: Vec<_> = values.collect();
    values.sort();
    let mut camps: Vec<(String, Vec<usize>)> = Vec::new();
    for (rank, value) in values {
        match camps.iter_mut().find(|(other, _)| *other == value) {
            Some((_, ranks)) => ranks.push(rank),
            None => camps.push((value, vec![rank])),
        }
    }
    let words = camps.iter().map(|(value, ranks)| format!("{value} on {}", ranks_in_words(ranks)));
    (camps.len() > 1).then(|| words.collect::<Vec<_>>().join(", but "))
}

pub fn conflict_among<'a>(joins: impl Iterator<Item = &'a Join>) -> Option<String> {
    let mut joins: Vec<&Join> = joins.collect();
    joins.sort_by_key(|join| (join.rank, join.card));
    if let Some(sizes) = difference(joins.iter().map(|join| (join.rank, join.size.to_string()))) {
        return Some(format!("the ranks disagree on their number: it is {sizes}"));
    }
    let mut pairs = joins.iter().enumerate().flat_map(|(count, b)| joins[..count].iter().map(move |a| (a, b)));
    pairs.find_map(|(a, b)| match (a.rank, b.rank) {
        (first, second) if first == second => {
            Some(format!("two callers are both rank {first}; each must have its own"))
        }
        (first, second) if a.card == b.card => {
            Some(format!("ranks {first} and {second} are both on device {}; each must have its own", a.card))
        }
        _ => None,
    })
}

/// Of the two ends of a message, or of all ranks of a collective in their order.
pub fn differing_argument(sides: &[(usize, &Terms)]) -> Option<String> {
    let (_, first) = sides.first()?;
    first.values.iter().enumerate().find_map(|(position, (name, _))| {
        let value = |terms: &Terms| terms.values.get(position).map(|(_, value)| value.clone()).unwrap_or_default();
        Some(format!("{name} is {}", difference(sides.iter().map(|(rank, terms)| (*rank, value(terms))))?))
    })
}

pub fn differing_collective(sides: &[(usize, &Terms)]) -> Option<String> {
    let functions = difference(sides.iter().map(|(rank, terms)| (*rank, terms.function.clone())));
    functions.map(|functions| format!("it is {functions}")).or_else(|| differing_argument(sides)).or_else(|| {
        let mut pairs = sides.iter().flat_map(|from| sides.iter().map(move |to| (from, to)));
        pairs.find_map(|((from, sender), (to, receiver))| {
            let (sent, expected) = (sender.bytes.get(*to)?.0, receiver.bytes.get(*from)?.1);
            (sent != expected).then(|| format!("rank {from} sends {sent} bytes to rank {to}, which expects {expected}"))
        })
    })
}
