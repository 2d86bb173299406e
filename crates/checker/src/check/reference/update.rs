//! The scatter family: elements of a source go to the places that an index names.

use std::collections::HashMap;

use super::require;
use crate::case::element_count;
use crate::check::data::Data;
use crate::check::expected::{Expected, Standard};
use crate::check::number::Number;
use crate::check::operand::{Operand, for_each_element};
use crate::check::roles::{Formula, Role};

#[derive(Clone, Copy)]
enum Combine {
    Assign,
    Add { alpha: Option<Number> },
    Multiply,
}

/// The output as the input with updates made to it.
struct Updates<'e, 'd> {
    input: &'e Operand,
    source: &'e Operand,
    combine: Combine,
    expected: &'e mut Expected<'d>,
    /// The value so far of each slot that has been updated; `None` where it was assigned.
    touched: HashMap<usize, Option<Number>>,
}

impl<'e, 'd> Updates<'e, 'd> {
    fn start(data: &'e Data, combine: Combine, expected: &'e mut Expected<'d>) -> Option<Self> {
        let (input, source) = (data.get(Role::Input)?, data.get(Role::Source)?);
        require(input.shape == expected.out.shape && input.dtype == expected.out.dtype)?;
        for_each_element(&input.shape, |at| expected.copy(at, input, at))?;
        Some(Updates { input, source, combine, expected, touched: HashMap::new() })
    }

    fn apply(&mut self, at: &[i64], from: &[i64]) -> Option<()> {
        let slot = self.expected.out.slot(at)?;
        let earlier = self.touched.get(&slot).copied();
        let so_far = || earlier.flatten().or_else(|| self.input.number(at));
        let term = || self.expected.operand(self.source.number(from)?.integral(), self.input.dtype);
        let value = match self.combine {
            Combine::Assign => None,
            Combine::Add { alpha: None } => Some(so_far()? + term()?),
            Combine::Add { alpha: Some(alpha) } => Some(so_far()? + alpha * term()?),
            Combine::Multiply => Some(so_far()? * term()?),
        };
        self.touched.insert(slot, value);
        match value {
            Some(value) => self.expected.compute(at, value, self.input.dtype),
            // On a card, no winner is defined among equal indices.
            None if earlier.is_some() && self.expected.standard == Standard::Card => self.expected.leave_open(at),
            None => self.expected.copy(at, self.source, from),
        }
    }
}

/// `out[P, index[j], S]` gets `source[P, j, S]`.
pub fn slices(data: &Data, expected: &mut Expected) -> Option<()> {
    let (input, index, source) = (data.get(Role::Input)?, data.get(Role::Index)?, data.get(Role::Source)?);
    if input.is_empty() || index.is_empty() || source.is_empty() {
        return Some(());
    }
    let axis = data.call.axis()?;
    let mut fitting = input.shape_1d().to_vec();
    fitting[axis] = element_count(&index.shape)?;
    require(source.shape_1d() == fitting && source.dtype == input.dtype)?;
    let combine = match data.get(Role::Alpha) {
        Some(alpha) => Combine::Add { alpha: Some(expected.operand(alpha.number(&[])?.integral(), input.dtype)?) },
        None => Combine::Assign,
    };
    let mut updates = Updates::start(data, combine, expected)?;
    for_each_element(&fitting, |from| {
        let mut at = from.to_vec();
        at[axis] = index.index(&[from[axis]])?;
        updates.apply(&at, from)
    })
}

/// `out[I with index[I] on the axis]` gets `source[I]`, or the one value of a scalar source.
pub fn elements(data: &Data, expected: &mut Expected) -> Option<()> {
    let (index, is_scalar) = (data.get(Role::Index)?, data.call.tensor(Role::Source).is_none());
    let combine = match (data.call.formula()?, data.call.integer(Role::Reduce)) {
        (Formula::ScatterAdd, _) | (_, Some(1)) => Combine::Add { alpha: None },
        (_, Some(0)) => Combine::Assign,
        (_, Some(2)) => Combine::Multiply,
        _ => return None,
    };
    let mut updates = Updates::start(data, combine, expected)?;
    for_each_element(index.shape_1d(), |from| {
        let mut at = from.to_vec();
        *at.get_mut(data.call.axis()?)? = index.index(from)?;
        updates.apply(&at, if is_scalar { &[] } else { from })
    })
}

/// Row `w` of the output is the sum, or the mean, of the rows of the gradient whose index is `w`.
pub fn embedding_gradient(data: &Data, expected: &mut Expected) -> Option<()> {
    let (gradient, index, out) = (data.get(Role::Source)?, data.get(Role::Index)?, expected.out);
    let (&width, leading) = gradient.shape.split_last()?;
    let (row_count, padding) = (data.call.integer(Role::RowCount)?, data.call.integer(Role::PaddingRow)?);
    require(out.shape == [row_count, width])?;
    for_each_element(&out.shape, |at| expected.zero(at))?;
    if gradient.is_empty() || index.is_empty() {
        return Some(());
    }
    require(element_count(leading) == element_count(&index.shape))?;

    let mut targets = Vec::new();
    for_each_element(&index.shape, |at| index.index(at).map(|row| targets.push(row)))?;
    require(targets.iter().all(|row| (0..row_count).contains(row)))?;
    let (mut sources, mut targets) = (HashMap::<i64, Vec<Vec<i64>>>::new(), targets.into_iter());
    for_each_element(leading, |at| targets.next().map(|row| sources.entry(row).or_default().push(at.to_vec())))?;

    let takes_mean = data.call.integer(Role::Flag)? != 0;
    for (&row, sources) in sources.iter().filter(|&(&row, _)| row != padding) {
        for column in 0..width {
            let mut terms = sources.iter().map(|from| gradient.number(&[from, &[column][..]].concat()));
            let sum = terms.try_fold(Number::whole(0), |sum, term| Some(sum + term?))?;
            let value = if takes_mean { sum * Number::complex(1.0 / sources.len() as f64, 0.0) } else { sum };
            expected.compute(&[row, column], value, gradient.dtype)?;
        }
    }
    Some(())
}
