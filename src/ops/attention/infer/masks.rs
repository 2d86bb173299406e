//! Which keys each query sees: the bias, the mask and the sparse modes.

use super::super::triangle::{CORNER, FAR, TRIANGLE};
use super::caches::Caches;
use super::shape::Shape;
use crate::ops::prelude::*;
use crate::validate::require;

/// How many keys a query sees before and after its own.
#[derive(Clone, Copy)]
pub struct Band {
    before: i64,
    after: i64,
    /// The last query owns the last key; otherwise the first owns the first.
    is_from_end: bool,
}

impl Band {
    const ALL: Band = Band { before: FAR, after: FAR, is_from_end: false };

    /// The first and the last key of the first query.
    pub fn of(&self, queries: usize, keys: usize) -> [i64; 2] {
        let own = if self.is_from_end { keys as i64 - queries as i64 } else { 0 };
        [own - self.before, own + self.after]
    }

    pub fn leaves_a_query_out(&self, queries: usize, keys: usize) -> bool {
        let [first, last] = self.of(queries, keys);
        last < 0 || first + queries as i64 > keys as i64
    }
}

pub struct Masking {
    pub band: Band,
    /// `[batch, 1, query, column]`.
    pub mask: Option<In>,
    /// The corner of the triangle.
    pub corner: Option<In>,
}

/// The part of it that is read.
pub fn bias(shape: &Shape, caches: &Caches, bias: &In) -> Result<In> {
    validate::rank_within(bias, 4..=4)?;
    let (dims, Shape { batch, heads, queries, .. }, columns) = (bias.dims(), *shape, caches.columns_wanted);
    let has_rows = if shape.is_decoding() { dims[2] == 1 } else { dims[2] >= queries };
    require([1, batch].contains(&dims[0]) && dims[1] == heads && has_rows && dims[3] >= columns, || {
        format!("{} has shape {dims:?}; it must be [1 or {batch}, {heads}, {queries}, {columns} or more]", bias.name)
    })?;
    Ok(bias.narrowed(2, 0..queries).narrowed(3, 0..caches.columns_read))
}

pub fn for_decoding(card: &Card, shape: &Shape, caches: &Caches, mask: Option<In>, mode: i64) -> Result<Masking> {
    let mask = match mask {
        Some(mask) if mode == 3 || mode == 4 => validate::shape_is(&mask, &[TRIANGLE; 2]).map(|()| None)?,
        Some(mask) => {
            validate::rank_within(&mask, 2..=4)?;
            let (name, dims, last) = (mask.name, mask.dims(), mask.rank() - 1);
            let (batch, columns) = (shape.batch, caches.columns_wanted);
            require(dims[0] == batch && dims[last] >= columns, || {
                format!("{name} has shape {dims:?}; its first axis must be {batch} and its last at least {columns}")
            })?;
            let is_misread = batch > 1 && mask.element_count() != batch * dims[last];
            validate::undocumented(card, is_misread, || format!("{name} has shape {dims:?} for one query"));
            Some(mask.restrided(
                &[batch, 1, 1, caches.columns_read],
                &[mask.strides()[0], 0, 0, mask.strides()[last]],
                0,
            ))
        }
        None => None,
    };
    Ok(Masking { band: Band::ALL, mask, corner: None })
}

/// `tokens` are `preTokens` and `nextTokens`, and `queries` the number of queries in each member of the batch.
pub fn for_prompt(
    card: &Card,
    shape: &Shape,
    caches: &Caches,
    mask: Option<In>,
    mode: i64,
    tokens: [i64; 2],
    queries: &[usize],
    is_padded: bool,
) -> Result<Masking> {
    validate::within("sparseMode", mode, 0..=4)?;
    let Some(given) = mask else {
        require(mode == 0, || format!("attenMaskOptional is null; sparseMode {mode} needs it"))?;
        return Ok(Masking { band: Band::ALL, mask: None, corner: None });
    };
    validate::rank_within(&given, 2..=4)?;
    let mask = match given.rank() {
        2 => given.unsqueezed(0).unsqueezed(0),
        3 => given.unsqueezed(1),
        _ => given.clone(),
    };
    let (name, dims, [before, after]) = (given.name, given.dims(), tokens.map(|count| count.clamp(-FAR, FAR)));
    let band = match mode {
        0 if !is_padded => Band { before, after, is_from_end: false },
        2 | 3 => Band { before: FAR, after: 0, is_from_end: mode == 3 },
        4 => Band { before, after, is_from_end: true },
        _ => Band::ALL,
    };
    let prefix = caches.prefix_length.unwrap_or(0);
    let meets = |(&queries, &keys): (&usize, &usize)| {
        let ([first, last], keys) = (band.of(queries, prefix + keys), prefix + keys);
        queries == 0 || keys == 0 || first < keys as i64 && last + queries as i64 > 0
    };
    require(band.before + band.after >= 0 && zip(queries, &caches.lengths).all(meets), || {
        format!(
            "preTokens is {} and nextTokens is {}; some query of each sequence must see a key",
            tokens[0], tokens[1]
        )
    })?;
    if mode >= 2 {
        require(mask.dims() == [1, 1, TRIANGLE, TRIANGLE], || {
            format!("{name} has shape {dims:?}; sparseMode {mode} needs [{TRIANGLE}, {TRIANGLE}]")
        })?;
        return Ok(Masking { band, mask: None, corner: Some(mask.narrowed(2, 0..CORNER).narrowed(3, 0..CORNER)) });
    }
    let (own, batch, rows, columns) = (mask.dims(), shape.batch, shape.queries, caches.columns_wanted);
    require([1, batch].contains(&own[0]) && own[2] >= rows && own[3] >= columns, || {
        format!("{name} has shape {dims:?}; it needs a batch of 1 or {batch}, and at least {rows} rows of {columns}")
    })?;
    validate::undocumented(card, own[1] != 1, || format!("{name} has shape {dims:?}, with more than one head"));
    let mask = mask.restrided(&[own[0], 1, rows, caches.columns_read], mask.strides(), 0);
    Ok(Masking { band, mask: Some(mask), corner: None })
}
