//! Borders made of a tensor's own elements. `padding` holds the widths before and after each axis, from the last axis
//! on.

use crate::ops::prelude::*;
use crate::ops::resampling::separable::remap;

const WIDEST: Dtypes = Dtypes::CONVERTIBLE.and(Dtypes::FLOAT8).and(&[ACL_HIFLOAT8]);

/// Plans `out` = `self` with `padding[0]` elements before its last axis and `padding[1]` after it, mirrored at the
/// ends.
#[doc(alias = "aclnn_reflection_pad1d.h")]
pub fn aclnnReflectionPad1d(card: &Card, self_: In, padding: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    pad(card, Border::Mirror, 1, self_, &padding, out)
}

/// Plans `out` = `self` with mirrored borders on its last two axes: to the left, to the right, above and below.
pub fn aclnnReflectionPad2d(card: &Card, self_: In, padding: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    pad(card, Border::Mirror, 2, self_, &padding, out)
}

/// Plans `out` = `self` with mirrored borders before and after each of its last three axes, from the last one on.
pub fn aclnnReflectionPad3d(card: &Card, self_: In, padding: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    pad(card, Border::Mirror, 3, self_, &padding, out)
}

/// Plans `out` = `self` with the ends of its last axis repeated `padding[0]` and `padding[1]` times.
pub fn aclnnReplicationPad1d(card: &Card, self_: In, padding: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    pad(card, Border::Edge, 1, self_, &padding, out)
}

/// Plans `out` = `self` with its edges repeated on its last two axes: to the left, to the right, above and below.
pub fn aclnnReplicationPad2d(card: &Card, self_: In, padding: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    pad(card, Border::Edge, 2, self_, &padding, out)
}

/// Plans `out` = `self` with its edges repeated before and after each of its last three axes, from the last one on.
pub fn aclnnReplicationPad3d(card: &Card, self_: In, padding: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    pad(card, Border::Edge, 3, self_, &padding, out)
}

/// Plans `out` = `self` continued in a circle on its last two axes: to the left, to the right, above and below.
pub fn aclnnCircularPad2d(card: &Card, self_: In, padding: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2);
    pad(card, Border::Circle, 2, self_, &padding, out)
}

/// Plans `out` = `self` continued in a circle before and after each of its last three axes, from the last one on.
pub fn aclnnCircularPad3d(card: &Card, self_: In, padding: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2);
    pad(card, Border::Circle, 3, self_, &padding, out)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Border {
    Mirror,
    Edge,
    Circle,
}

impl Border {
    fn dtypes(self, card: &Card) -> Dtypes {
        const SIGNED: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT8, ACL_INT32]);
        match self {
            Border::Circle => SIGNED,
            _ if card.is(P950) => WIDEST,
            Border::Edge => SIGNED.and(&[ACL_DOUBLE, ACL_UINT8, ACL_INT16, ACL_INT64]).and(Dtypes::COMPLEX),
            Border::Mirror if card.is(A2) => Dtypes::NUMBERS.and(&[ACL_BF16]),
            Border::Mirror => Dtypes::BASIC,
        }
    }
}

/// The borders of one call.
pub(super) struct Borders {
    border: Border,
    /// The first padded axis, and for it and each later one the width before it, its own length and the width after it.
    pub first: usize,
    axes: Vec<[i128; 3]>,
}

impl Borders {
    /// Checks the ranks, the widths and the last `count` lengths of `padded`.
    pub fn of(
        card: &Card,
        border: Border,
        count: usize,
        source: &In,
        padding: &Ints,
        padded: &Operand,
    ) -> Result<Borders> {
        validate::same_dtype(padded, source)?;
        validate::same_format(padded, source)?;
        validate::rank_within(source, count + 1..=count + 2)?;
        validate::rank_within(padded, source.rank()..=source.rank())?;
        validate::count_in(padding, &[2 * count])?;
        if border == Border::Mirror {
            check_widths(source, padding)?;
        }
        let (first, mut axes) = (source.rank() - count, Vec::new());
        for (axis, widths) in zip(first.., padding.as_chunks::<2>().0.iter().rev()) {
            let ([before, after], length) = (widths.map(i128::from), source.dims()[axis] as i128);
            let (name, dims, wanted) = (padded.name, padded.dims(), before + length + after);
            validate::require(dims[axis] as i128 == wanted, || {
                format!("{name} has shape {dims:?}; its length on axis {axis} must be {wanted}")
            })?;
            axes.push([before, length, after]);
        }
        validate::undocumented(card, padding.iter().any(|&width| width < 0), || format!("padding is {:?}", **padding));
        Ok(Borders { border, first, axes })
    }

    /// A circle is made of what negative widths leave, and goes round once at most.
    pub fn check_circle(&self) -> Result<()> {
        zip(self.first.., &self.axes).try_for_each(|(axis, &[before, length, after])| {
            let kept = length + before.min(0) + after.min(0);
            validate::require(self.border != Border::Circle || kept >= before.max(after).max(1), || {
                format!(
                    "padding has {before} and {after} for axis {axis}; each may be at most the {kept} elements \
                     that it keeps"
                )
            })
            .map_err(validate::in_planning)
        })
    }

    /// The place in the source that `place` repeats, on one of the padded axes, counted from the first of them.
    pub fn origin(&self, axis: usize, place: usize) -> usize {
        let [before, length, after] = self.axes[axis];
        let (place, last) = (place as i128 - before, length - 1);
        (match self.border {
            Border::Mirror => last - (last - place.abs()).abs(),
            Border::Edge => place.clamp(0, last),
            Border::Circle => (place + before.min(0)).rem_euclid(length + before.min(0) + after.min(0)) - before.min(0),
        }) as usize
    }
}

/// Checks that each width is shorter than its axis.
pub(super) fn check_widths(source: &In, padding: &Ints) -> Result<()> {
    padding.iter().enumerate().try_for_each(|(at, &width)| {
        let axis = source.rank() - 1 - at / 2;
        let most = source.dims()[axis] as i64 - 1;
        validate::require(width <= most, || {
            format!("padding[{at}] is {width}; for axis {axis} it may be at most {most}")
        })
    })
}

fn pad(card: &Card, border: Border, count: usize, source: In, padding: &Ints, out: Out) -> Result<Plan> {
    validate::dtype_in(&source, border.dtypes(card))?;
    validate::unlisted_bfloat16(card, &source);
    if border == Border::Circle {
        validate::public_format(&[&source])?;
    }
    let borders = Borders::of(card, border, count, &source, padding, &out)?;
    let (first, shape) = (borders.first, [&source.dims()[..borders.first], &out.dims()[borders.first..]].concat());
    // The mirrors compare the other axes only once they have a result.
    if border != Border::Mirror {
        validate::shape_is(&out, &shape)?;
    }
    validate::last_axes_filled(&source, count + 1)?;
    if first == 2 && (source.is_empty() || out.is_empty()) {
        return Ok(Plan::empty());
    }
    validate::last_axes_filled(&out, count + 1)?;
    validate::shape_is(&out, &shape)?;
    borders.check_circle()?;
    if border == Border::Circle && card.is(A2) {
        // A row must fit into half of a core's buffer.
        let (width, most) = (source.dims()[first + count - 1], 98_176 / source.dtype().size() - 1);
        validate::within("the last length of self", width, 1..=most).map_err(validate::in_planning)?;
    }
    rearrange(card, (source, out), move |(source, mut out)| match count {
        1 => out.pick_slices(&source, first, (0..shape[first]).map(|place| borders.origin(0, place))),
        _ => remap(&source, &shape, &mut out, &|axis, place| {
            axis.checked_sub(first).map_or(place, |axis| borders.origin(axis, place))
        }),
    })
}
