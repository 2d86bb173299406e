//! The gather family: each element of the output is one of the input.

use super::require;
use crate::case::element_count;
use crate::check::data::Data;
use crate::check::expected::Expected;
use crate::check::operand::for_each_element;
use crate::check::roles::{Formula, Role};

/// What becomes of an index outside `[0, n)`.
struct Bounds {
    wraps: bool,
    gives_zero: bool,
}

impl Bounds {
    fn of(data: &Data, product: Option<&str>) -> Option<Bounds> {
        use Formula::*;
        let formula = data.call.formula()?;
        // These run on the AI CPU, which has rules of its own.
        let is_on_vector_cores = !["COMPLEX128", "UINT32", "UINT64"].contains(&data.get(Role::Input)?.dtype.name);
        Some(Bounds {
            wraps: match formula {
                GatherV2 | Take => true,
                GatherNd => data.call.integer(Role::Flag)? != 0,
                Gather => matches!(product, Some("Ascend910B" | "Ascend910_93")),
                _ => false,
            },
            gives_zero: product == Some("Ascend950") && is_on_vector_cores && !matches!(formula, Embedding | Gather),
        })
    }

    fn resolve(&self, index: i64, length: i64) -> i64 {
        if self.wraps && (-length..0).contains(&index) { index + length } else { index }
    }
}

pub fn expect(data: &Data, product: Option<&str>, expected: &mut Expected) -> Option<()> {
    let (input, index, out) = (data.get(Role::Input)?, data.get(Role::Index)?, expected.out);
    if input.is_empty() || index.is_empty() {
        return Some(());
    }
    require(input.dtype == out.dtype && index.dtype.is_integer())?;
    let (formula, axis, shape) = (data.call.formula()?, data.call.axis()?, input.shape_1d());
    let bounds = Bounds::of(data, product)?;
    let batch = usize::try_from(data.call.integer(Role::BatchDims).unwrap_or(0)).ok()?;
    let depth = *index.shape_1d().last()? as usize;

    let (before, after) = (&shape[..axis], &shape[axis + 1..]);
    let out_shape = match formula {
        Formula::Gather | Formula::Take => index.shape.clone(),
        Formula::GatherNd => [index.shape.split_last()?.1, input.shape.get(depth..)?].concat(),
        Formula::GatherV2 | Formula::IndexSelect => [before, index.shape_1d(), after].concat(),
        _ => [before, index.shape.get(batch..)?, after].concat(),
    };
    let holds_one = |shape: &[i64]| element_count(shape) == Some(1);
    require(out.shape == out_shape || (out.shape.is_empty() && holds_one(&out_shape)))?;
    require(batch <= axis && index.shape.get(..batch)? == &shape[..batch])?;
    require(formula != Formula::Gather || index.shape_1d().len() == shape.len())?;

    let (mut from, mut in_index) = (Vec::new(), Vec::new());
    for_each_element(&out_shape, |at| {
        from.clear();
        in_index.clear();
        match formula {
            Formula::Gather => {
                from.extend(if at.is_empty() { &[0] } else { at });
                from[axis] = bounds.resolve(index.index(at)?, shape[axis]);
            }
            Formula::Take => {
                let mut flat = bounds.resolve(index.index(at)?, element_count(shape)?);
                for length in shape[1..].iter().rev() {
                    from.push(flat % length);
                    flat /= length;
                }
                from.push(flat);
                from.reverse();
            }
            Formula::GatherNd => {
                let (row, rest) = at.split_at(index.shape.len() - 1);
                in_index.extend(row.iter().chain([&0]));
                for (component, &length) in shape[..depth].iter().enumerate() {
                    in_index[row.len()] = component as i64;
                    from.push(bounds.resolve(index.index(&in_index)?, length));
                }
                from.extend(rest);
            }
            _ => {
                let (front, rest) = at.split_at(at.len() - after.len());
                in_index.extend(front[..batch].iter().chain(&front[axis..]));
                from.extend(&front[..axis]);
                from.push(bounds.resolve(index.index(&in_index)?, shape[axis]));
                from.extend(rest);
            }
        }
        let at = if out.shape.is_empty() { &[] } else { at };
        if from.iter().zip(shape).all(|(part, &length)| (0..length).contains(part)) {
            expected.copy(at, input, &from)
        } else {
            require(bounds.gives_zero).and_then(|()| expected.zero(at))
        }
    })
}
