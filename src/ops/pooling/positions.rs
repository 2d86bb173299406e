//! Finding where the maxima of windows lie, and sending values back there. A position is row-major within its plane.

use super::windows::{Span, Window, largest_at};
use crate::base::Format::{self, *};
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// What Ascend950 pools as volumes with their channels first.
pub const VOLUME_FORMATS: [Format; 3] = [ACL_FORMAT_NCDHW, ACL_FORMAT_NCHW, ACL_FORMAT_ND];

/// The types of the positions in a volume.
pub fn position_types(card: &Card) -> Dtypes {
    if card.is(P950) { Dtypes::INDEX } else { Dtypes::of(&[ACL_INT32]) }
}

/// How many elements the last `count` axes have.
pub fn plane_size(dims: &[usize], count: usize) -> usize {
    dims[dims.len() - count..].iter().product()
}

/// Checks that INT32 holds every position on those axes.
pub fn check_plane_size(image: &In, count: usize) -> Result<()> {
    validate::require(plane_size(image.dims(), count) <= i32::MAX as usize, || {
        format!("{} has shape {:?}; its last {count} axes may hold 2^31 - 1 elements at most", image.name, image.dims())
    })
}

/// Plans the largest element of each window on the last three axes of `volume`, and its position. Each axis has
/// `counts` windows, and `span` gives one of them by its axis and its number.
pub fn maxima(
    card: &Card,
    volume: In,
    counts: [usize; 3],
    span: Box<dyn Fn(usize, usize) -> Span + Send + Sync>,
    outputs: [Out; 2],
) -> Result<Plan> {
    let [width, area] = [1, 2].map(|count| plane_size(volume.dims(), count));
    let formula = formula!(floats, |[volume], [maxima], [positions]| {
        for (number, (maximum, position)) in zip(maxima, positions).enumerate() {
            let (row, layers) = (number / counts[2], span(0, number / counts[2] / counts[1]));
            let window = Window { rows: span(1, row % counts[1]), columns: span(2, number % counts[2]), width };
            let inside = layers.pixels().flat_map(|layer| window.positions().map(move |at| layer * area + at));
            (*maximum, *position) =
                largest_at(inside, volume).map_or((T::NEG_INFINITY, 0), |at| (volume[at], at as i64));
        }
    });
    rows(card, volume.dtype(), Axes::last(volume.dims(), 3), [volume], outputs, formula)
}

/// Faults if a position lies outside a plane of `bound` elements.
pub fn check_positions(positions: &[i64], bound: usize) -> Result<()> {
    OnBadIndex::Fault.check("indices", positions, bound).map(drop)
}

/// Adds each gradient to the pixel at its position, where a plane is the last `axes` axes.
pub fn route(axes: usize, gradient: &Tensor, positions: &[i64], rounding: DataType, mut out: Target) -> Result<()> {
    let (gradients, bound, count) =
        (gradient.dense::<f32>()?, plane_size(out.dims(), axes), plane_size(gradient.dims(), axes));
    check_positions(positions, bound)?;
    out.fill_rows(bound, |plane, image: &mut [f32]| {
        image.fill(0.0);
        let updates = zip(&positions[plane * count..][..count], &gradients[plane * count..]);
        updates.for_each(|(&at, gradient)| image[at as usize] += gradient.rounded(rounding));
        image.iter_mut().for_each(|pixel| *pixel = pixel.rounded(rounding));
    })
}

/// What the gradients of the maxima of volumes and of adaptive windows check, for windows on `axes` axes.
pub fn check_gradient(card: &Card, axes: usize, [gradient, image, indices]: [&In; 3], out: &Out) -> Result<()> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(image, Dtypes::core_floats(card))?;
    validate::dtype_in(indices, if axes == 2 { Dtypes::INDEX } else { position_types(card) })?;
    validate::public_format(&[image, indices])?;
    for tensor in [&**gradient, &**out] {
        validate::same_dtype(tensor, image)?;
        validate::same_format(tensor, image)?;
    }
    [image, gradient].into_iter().try_for_each(|tensor| validate::rank_within(tensor, axes + 1..=axes + 2))?;
    validate::shape_is(indices, gradient.dims())?;
    validate::shape_is(out, image.dims())?;
    if card.is(P950) { Ok(()) } else { check_plane_size(image, axes) }
}

/// Plans [`route`].
pub fn routed(card: &Card, axes: usize, inputs: [In; 2], out: Out) -> Result<Plan> {
    whole(card, (inputs, out), move |([gradient, indices], out)| {
        route(axes, &gradient, &indices.dense()?, ACL_FLOAT, out)
    })
}
