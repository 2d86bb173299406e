//! Cuts a scatter into shares that write different elements.

use std::ops::Range;

use super::Scatter;
use crate::base::{Tuning, View};
use crate::kernels::cpu::LINE;
use crate::kernels::pool;

/// Below this length, the stretches of output of two threads would keep meeting in one cache line.
const SHORTEST_STRETCH: usize = 4 * LINE;

/// The updates that have these `coordinates` on the axis `along`, and one of the `picks` as their index.
pub struct Share {
    pub along: usize,
    pub coordinates: Range<usize>,
    pub picks: Range<usize>,
}

impl Share {
    pub fn all(&Scatter { axis, index, out, .. }: &Scatter) -> Share {
        Share { along: axis, coordinates: 0..index.dims()[axis], picks: 0..out.dims()[axis] }
    }
}

pub fn for_each(scatter: &Scatter, tuning: Tuning, work: &(dyn Fn(Share) + Sync)) {
    let Scatter { axis, index, out, .. } = *scatter;
    let (dims, size, threads) = (index.dims(), out.dtype().size(), tuning.threads);
    let traffic = index.element_count().saturating_mul(3 * size + size_of::<i64>());
    let in_parts = |parts: usize, length: usize, share: &(dyn Fn(Range<usize>) -> Share + Sync)| {
        let start = |part: usize| (part as u128 * length as u128 / parts as u128) as usize;
        pool::for_each_range(tuning, parts, traffic / parts, |parts| work(share(start(parts.start)..start(parts.end))));
    };
    if !pool::is_worth_sharing(tuning, traffic) || may_overlap_itself(out) {
        return work(Share::all(scatter));
    }
    // Where the indices differ along another axis, cutting that leaves each thread its own to read.
    let stretch = |other: usize| dims[other] / threads * out.strides()[other] * size;
    let is_free = |other: usize| other != axis && dims[other] >= threads && stretch(other) >= SHORTEST_STRETCH;
    let is_outer = |other: usize| out.strides()[other] > out.strides()[axis];
    let along = (0..dims.len()).find(|&other| is_free(other) && (is_outer(other) || index.strides()[other] != 0));
    let picks_per_index = (axis + 1..dims.len()).filter(|&it| index.strides()[it] == 0).map(|it| dims[it]);
    if let Some(along) = along {
        let parts = if is_outer(along) { dims[along] } else { threads };
        in_parts(parts, dims[along], &|coordinates| Share { along, coordinates, ..Share::all(scatter) });
    } else if picks_per_index.product::<usize>() * size >= LINE / 2 {
        // Each thread reads all indices, which pays only if an update costs much more.
        in_parts(threads, out.dims()[axis], &|picks| Share { picks, ..Share::all(scatter) });
    } else {
        work(Share::all(scatter));
    }
}

/// No two elements can meet if each stride is beyond the reach of all the shorter ones.
fn may_overlap_itself(view: &View) -> bool {
    let mut axes: Vec<_> = view.strides().iter().zip(view.dims()).filter(|&(_, &length)| length > 1).collect();
    axes.sort_unstable();
    let extend = |reach, (&stride, &length): (&usize, &usize)| (stride > reach).then(|| reach + (length - 1) * stride);
    axes.into_iter().try_fold(0, extend).is_none()
}
