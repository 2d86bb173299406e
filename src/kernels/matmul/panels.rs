//! Many rows times many columns. The crate `matrixmultiply` gets each factor as FLOAT, one panel at a time.

use super::across::unpack_across;
use super::lines::Rounding;
use super::matrix::Plane;
use super::unpack::{Block, Buffer, unpack};
use crate::base::DataType::ACL_FLOAT;
use crate::kernels::cpu::Cpu;

/// The crate's own depth of a panel.
pub const DEPTH: usize = 256;

/// Writes a block of `a @ b` to `sums`, with rows `pitch` apart. The factors have a depth.
pub fn multiply(
    cpu: Cpu,
    [a, b]: [&Plane; 2],
    block: Block,
    sums: &mut [f32],
    pitch: usize,
    buffers: &mut [Buffer; 2],
) {
    let ([rows, columns], [left, right], depth) = (block, buffers, a.lengths()[1]);
    let (m, n) = (rows.len(), columns.len());
    assert!(n <= pitch && (m - 1) * pitch + n <= sums.len());
    for start in (0..depth).step_by(DEPTH) {
        let terms = start..depth.min(start + DEPTH);
        let (a, [a_row, a_column]) = panel(cpu, a, [rows.clone(), terms.clone()], a.lines_are_rows, left);
        let (b, [b_row, b_column]) = panel(cpu, b, [terms.clone(), columns.clone()], !b.lines_are_rows, right);
        let (k, kept, sums) = (terms.len(), if start == 0 { 0.0 } else { 1.0 }, sums.as_mut_ptr());
        // SAFETY: the panels are aligned and have these lengths and strides, and the sums lie apart inside their slice.
        unsafe {
            matrixmultiply::sgemm(m, k, n, 1.0, a, a_row, a_column, b, b_row, b_column, kept, sums, pitch as isize, 1);
        }
    }
}

/// The first element of a block and its strides: in place if it needs no conversion, or else in `buffer`.
///
/// The crate copies a factor whose lines run `along_depth` one element at a time, so that gets turned round first.
pub fn panel(
    cpu: Cpu,
    plane: &Plane,
    block: Block,
    along_depth: bool,
    buffer: &mut Buffer,
) -> (*const f32, [isize; 2]) {
    let (lines, first) = (&plane.lines, plane.lines.grid.first.cast::<f32>());
    let is_plain = lines.rounding == Rounding::Exact && lines.scaling.is_none() && !lines.is_tiled();
    let (first, strides) = if along_depth && lines.has_vectors() {
        let strides = unpack_across(cpu, plane, block, buffer);
        (buffer.as_ptr(), strides)
    } else if lines.grid.dtype == ACL_FLOAT && is_plain && first.is_aligned() {
        let [outer, inner] = plane.oriented(block);
        assert!(outer.end <= lines.count && inner.end <= lines.length);
        let strides = plane.oriented([lines.grid.line_stride, lines.grid.step]);
        (first.wrapping_add(lines.line(outer.start) + lines.along(inner.start)), strides)
    } else {
        let strides = unpack(cpu, plane, block, buffer);
        (buffer.as_ptr(), strides)
    };
    (first, strides.map(|stride| stride as isize))
}
