//! Which keys each query sees: the mask, the sparse modes and the prefixes.

use std::ops::Range;

use super::super::triangle::{CORNER, FAR, TRIANGLE};
use super::shape::Shape;
use crate::ops::prelude::*;
use crate::validate::require;

/// Mode 6 takes the triangle with a rectangle below it.
const PREFIX_MASK: [usize; 2] = [3072, TRIANGLE];

pub struct Arguments {
    pub mask: Option<In>,
    pub prefixes: Option<Ints>,
    pub mode: i64,
    /// `preTokens` and `nextTokens`.
    pub tokens: [i64; 2],
}

/// The keys that the sparse mode leaves to each query. The mask may hide more.
pub struct Pattern {
    /// Query `i` sees the keys from `i - before` to `i + after`.
    before: i64,
    after: i64,
    /// For each member of the batch, how many keys all its queries see. It may be empty.
    prefixes: Vec<usize>,
    keys: usize,
}

pub struct Masking {
    pub pattern: Pattern,
    /// `[batch, head, query, key]`, where the first two may be 1.
    pub mask: Option<In>,
    /// The corner of the triangle.
    pub corner: Option<In>,
}

impl Pattern {
    pub fn keys_of(&self, member: usize, query: usize) -> Range<usize> {
        let clamped = |key: i64| key.clamp(0, self.keys as i64) as usize;
        let prefix = self.prefixes.get(member).copied().unwrap_or(0);
        clamped(query as i64 - self.before)..clamped(query as i64 + self.after + 1).max(prefix)
    }

    pub fn leaves_a_query_out(&self, queries: usize) -> bool {
        let is_idle = |member| [0, queries - 1].into_iter().any(|query| self.keys_of(member, query).is_empty());
        (0..self.prefixes.len().max(1)).any(is_idle)
    }

    pub fn is_causal(&self, queries: usize) -> bool {
        self.prefixes.is_empty() && self.after == 0 && self.before >= queries as i64
    }
}

impl Masking {
    pub fn new(card: &Card, shape: &Shape, Arguments { mask, prefixes, mode, tokens }: Arguments) -> Result<Masking> {
        let mut pattern = Pattern { before: FAR, after: FAR, prefixes: Vec::new(), keys: shape.keys };
        let Some(given) = mask else {
            return Ok(Masking { pattern, mask: None, corner: None });
        };
        validate::dtype_in(&given, Dtypes::of(&[ACL_BOOL, ACL_UINT8]))?;
        validate::within("sparseMode", mode, 0..=6)?;
        let is_compressed = matches!(mode, 2..=4 | 6);
        let mask = arrange_mask(shape, &given, mode, is_compressed)?;

        let ([before, after], surplus) =
            (tokens.map(|it| it.clamp(-FAR, FAR)), shape.keys as i64 - shape.queries as i64);
        (pattern.before, pattern.after) = match mode {
            0 => (before, after),
            2 => (FAR, 0),
            3 => (FAR, surplus),
            4 => (before - surplus, after + surplus),
            _ => (FAR, FAR),
        };
        let meets_keys = -pattern.before < shape.keys as i64 && -pattern.after < shape.queries as i64;
        require(pattern.before + pattern.after >= 0 && meets_keys, || {
            format!("preTokens is {} and nextTokens is {}; some query must see a key", tokens[0], tokens[1])
        })?;
        if mode >= 5 {
            match checked_prefixes(shape, prefixes) {
                Ok(prefixes) => {
                    require(mode == 6 || mask.dims()[0] == shape.batch, || {
                        format!("{} has shape {:?}; sparseMode 5 needs one for each batch", given.name, given.dims())
                    })?;
                    (pattern.after, pattern.prefixes) = (surplus, prefixes);
                }
                // With a whole mask, the card goes on without them.
                Err(error) if mode == 5 => {
                    validate::undocumented(card, true, || {
                        format!("sparseMode is 5 without valid prefixes ({})", error.message)
                    });
                }
                Err(error) => return Err(error),
            }
        }
        let corner = is_compressed.then(|| mask.restrided(&[CORNER; 2], &mask.strides()[2..], 0));
        Ok(Masking { pattern, mask: (!is_compressed).then_some(mask), corner })
    }
}

fn arrange_mask(shape: &Shape, mask: &In, mode: i64, is_compressed: bool) -> Result<In> {
    let (name, dims, Shape { batch, heads, queries, keys, .. }) = (mask.name, mask.dims(), *shape);
    let fits = match *dims {
        [rows, columns] => is_compressed || [rows, columns] == [queries, keys],
        [a, b, rows, columns] => {
            [[1, 1], [batch, 1], [batch, heads]].contains(&[a, b]) && [rows, columns] == [queries, keys]
        }
        _ => false,
    };
    let wanted = if mode == 6 { PREFIX_MASK } else { [TRIANGLE; 2] };
    require(!is_compressed || fits && dims.ends_with(&wanted), || {
        format!("{name} has shape {dims:?}; sparseMode {mode} needs {wanted:?}")
    })?;
    require(fits, || {
        format!(
            "{name} has shape {dims:?}; it must be [{queries}, {keys}], alone or after [1, 1], [{batch}, 1] or \
             [{batch}, {heads}]"
        )
    })?;
    Ok(if mask.rank() == 2 { mask.unsqueezed(0).unsqueezed(0) } else { mask.clone() })
}

fn checked_prefixes(shape: &Shape, prefixes: Option<Ints>) -> Result<Vec<usize>> {
    let prefixes = validate::given("prefixOptional", prefixes, "in sparse modes 5 and 6")?;
    validate::count_in(&prefixes, &[shape.batch])?;
    let (least, most) = (shape.keys.saturating_sub(shape.queries) as i64, shape.keys as i64);
    validate::each_value(&prefixes, |prefix| (least..=most).contains(&prefix), || format!("from {least} to {most}"))?;
    Ok(prefixes.iter().map(|&prefix| prefix as usize).collect())
}
