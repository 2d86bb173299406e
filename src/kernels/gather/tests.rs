//! Every path of the kernel against an oracle that copies one element at a time.

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use fastrand::Rng;

use super::*;
use crate::base::DataType::{self, *};
use crate::kernels::testing::Tensor;

const DTYPES: [DataType; 6] = [ACL_UINT8, ACL_FLOAT16, ACL_FLOAT, ACL_FLOAT, ACL_DOUBLE, ACL_COMPLEX128];

#[derive(Debug)]
struct Case {
    gather: Gather,
    table: Tensor,
    index: Tensor,
    out: Tensor,
}

fn value(index: &Tensor, point: &[usize]) -> i64 {
    match *index.get(point) {
        [a, b, c, d] => i32::from_ne_bytes([a, b, c, d]).into(),
        ref bytes => i64::from_ne_bytes(bytes.try_into().unwrap()),
    }
}

impl Case {
    fn new(rng: &mut Rng, selection: Selection, dtype: DataType, table: &[usize], index: &[usize]) -> Case {
        let out = match selection {
            Selection::Axis { axis, batch_dims } => [&table[..axis], &index[batch_dims..], &table[axis + 1..]].concat(),
            Selection::Nd => [&index[..index.len() - 1], &table[index[index.len() - 1]..]].concat(),
            Selection::Flat | Selection::Elements { .. } => index.to_vec(),
        };
        let locality = [Locality::Unknown, Locality::Scattered, Locality::Clustered][rng.usize(..3)];
        let index_type = if rng.bool() { ACL_INT32 } else { ACL_INT64 };
        let mut case = Case {
            gather: Gather { selection, wrap_negative: rng.bool(), locality },
            table: Tensor::random(rng, dtype, table, true),
            index: Tensor::random(rng, index_type, index, true),
            out: Tensor::random(rng, dtype, &out, false),
        };
        case.draw_indices(rng);
        case
    }

    fn random(rng: &mut Rng, limit: usize) -> Case {
        Case::random_with_output(rng, limit, 0)
    }

    /// Shapes of every rank whose operands have at most `limit` elements.
    fn random_with_output(rng: &mut Rng, limit: usize, least_bytes: usize) -> Case {
        let dims = |rng: &mut Rng, least_rank: usize| -> Vec<usize> {
            let rank = if rng.u8(..8) == 0 { rng.usize(least_rank..=8) } else { rng.usize(least_rank..=3) };
            let length = |rng: &mut Rng| match rng.u8(..8) {
                _ if rank > 3 => rng.usize(1..4),
                0..3 => rng.usize(1..6),
                3..5 => 1 << rng.usize(..8),
                5..7 => rng.usize(1..80),
                _ => rng.usize(1..limit / 2),
            };
            (0..rank).map(|_| length(rng)).collect()
        };
        let count = |dims: &[usize]| dims.iter().product::<usize>();
        loop {
            let (mut table, mut index) = (dims(rng, 1), dims(rng, 0));
            let (axis, picks) = (rng.usize(..table.len()), count(&index));
            let (selection, out_count) = match rng.u8(..6) {
                0 => {
                    table.truncate(rng.usize(..=8));
                    (Selection::Flat, picks)
                }
                1 => {
                    index.push(axis + 1);
                    (Selection::Nd, picks * count(&table[axis + 1..]))
                }
                2 => {
                    index =
                        table.iter().map(|&length| if rng.bool() { length } else { rng.usize(1..=length) }).collect();
                    index[axis] = picks;
                    (Selection::Elements { axis }, index.iter().fold(1, |count, &length| length.saturating_mul(count)))
                }
                _ => {
                    let batch_dims = if rng.bool() { 0 } else { rng.usize(..=axis) };
                    index = [&table[..batch_dims], &index].concat();
                    (Selection::Axis { axis, batch_dims }, picks.saturating_mul(count(&table) / table[axis]))
                }
            };
            let fits = |dims: &[usize]| dims.iter().map(|&length| length as f64).product::<f64>() <= limit as f64;
            let dtype = DTYPES[rng.usize(..DTYPES.len())];
            if fits(&table) && fits(&index) && (least_bytes / dtype.size()..=limit).contains(&out_count) {
                return Case::new(rng, selection, dtype, &table, &index);
            }
        }
    }

    fn bound(&self, point: &[usize]) -> usize {
        match self.gather.selection {
            Selection::Axis { axis, .. } | Selection::Elements { axis } => self.table.dims[axis],
            Selection::Flat => self.table.count(),
            Selection::Nd => self.table.dims[point[point.len() - 1]],
        }
    }

    /// Uniform or consecutive, with no bad values, a rare one or many.
    fn draw_indices(&mut self, rng: &mut Rng) {
        let (bad_per_mille, is_consecutive, mut next) = ([0, 0, 2, 300][rng.usize(..4)], rng.u8(..4) == 0, 0);
        Tensor::for_each_point(&self.index.dims.clone(), |point| {
            let bound = self.bound(point) as i64;
            next += 1;
            let value = match () {
                _ if rng.u32(..1000) < bad_per_mille => {
                    [bound, -1, -bound - 1, i64::MAX, i64::MIN, 1 << 32, i32::MIN.into()][rng.usize(..7)]
                }
                _ if is_consecutive => next % bound,
                _ => rng.i64(if self.gather.wrap_negative { -bound } else { 0 }..bound),
            };
            match self.index.dtype {
                ACL_INT32 => self.index.set(point, &(value as i32).to_ne_bytes()),
                _ => self.index.set(point, &value.to_ne_bytes()),
            }
        });
    }

    fn checked(&self, point: &[usize]) -> Option<usize> {
        let (value, bound) = (value(&self.index, point), self.bound(point) as i64);
        let lowest = if self.gather.wrap_negative { -bound } else { 0 };
        (lowest..bound).contains(&value).then(|| value.rem_euclid(bound) as usize)
    }

    /// The element of the table that belongs at `point` of the output.
    fn source(&self, point: &[usize]) -> Option<Vec<usize>> {
        let index_rank = self.index.dims.len();
        Some(match self.gather.selection {
            Selection::Axis { axis, batch_dims } => {
                let end = axis + index_rank - batch_dims;
                let picked = self.checked(&[&point[..batch_dims], &point[axis..end]].concat())?;
                [&point[..axis], &[picked], &point[end..]].concat()
            }
            Selection::Flat => {
                let (number, dims) = (self.checked(point)?, &self.table.dims);
                (0..dims.len()).map(|axis| number / dims[axis + 1..].iter().product::<usize>() % dims[axis]).collect()
            }
            Selection::Nd => {
                let (which, rest) = point.split_at(index_rank - 1);
                let coordinates = (0..self.index.dims[index_rank - 1]).map(|n| self.checked(&[which, &[n]].concat()));
                coordinates.chain(rest.iter().copied().map(Some)).collect::<Option<_>>()?
            }
            Selection::Elements { axis } => [&point[..axis], &[self.checked(point)?], &point[axis + 1..]].concat(),
        })
    }

    fn expected(&self) -> (Tensor, Option<BadIndex>) {
        let (mut out, mut first_bad, mut position) = (self.out.clone(), None, 0);
        Tensor::for_each_point(&self.out.dims, |point| match self.source(point) {
            Some(source) => out.set(point, self.table.get(&source)),
            None => out.set(point, &[0; 16][..self.table.dtype.size()]),
        });
        Tensor::for_each_point(&self.index.dims, |point| {
            if first_bad.is_none() && self.checked(point).is_none() {
                first_bad = Some(BadIndex { value: value(&self.index, point), position, bound: self.bound(point) });
            }
            position += 1;
        });
        (out, first_bad)
    }

    /// Returns the width and strategy of each run, or why it did without.
    fn check(&self, runs: impl IntoIterator<Item = (Cpu, usize)>) -> Vec<Result<(usize, Strategy), Direct>> {
        let ((expected, first_bad), table, index) = (self.expected(), self.table.load(), self.index.load());
        let check = |(cpu, threads)| {
            let (out, tuning) = (self.out.load(), Tuning { threads, isa: None });
            let bad = self.gather.run_on(cpu, &table.view(), &index.view(), &out.view(), tuning);
            assert!(out.matches(&expected), "{self:?} on {cpu:?} with {threads} threads");
            assert_eq!(bad, first_bad, "{self:?} on {cpu:?} with {threads} threads");
            let mut nest = Nest::new(&self.gather, &table.view(), &index.view());
            nest.write_to(&out.view());
            let strategy = Strategy::new(&nest, out.view().as_ptr().addr(), cpu.caches, threads);
            Direct::choose(&nest, cpu.caches).map_or(Ok((nest.width, strategy)), Err)
        };
        runs.into_iter().map(check).collect()
    }
}

fn on_every_cpu() -> impl Iterator<Item = (Cpu, usize)> {
    Cpu::variants().into_iter().map(|cpu| (cpu, 1))
}

#[test]
fn random_cases_match_the_oracle_with_every_strategy() {
    let mut rng = Rng::with_seed(1);
    let runs: Vec<_> = (0..1500).flat_map(|_| Case::random(&mut rng, 3000).check(on_every_cpu())).collect();
    assert!(runs.iter().any(|run| matches!(run, Err(Direct::Small))));
    let strategies = || runs.iter().flatten().map(|(_, strategy)| strategy);
    assert_eq!(strategies().map(|it| discriminant(&it.prefetch)).collect::<HashSet<_>>().len(), 4);
    assert_eq!(strategies().map(|it| it.order[1] as usize).collect::<HashSet<_>>().len(), 2);
    assert!(strategies().any(|it| it.transposes) && strategies().any(|it| it.tile[0] > 1));
}

#[test]
fn every_width_matches_the_oracle_with_every_mover() {
    let (mut rng, mut movers) = (Rng::with_seed(2), BTreeSet::new());
    for width in (1..=130).chain([191, 192, 511, 512, 513, 8191, 8300, 65_537]) {
        let (rows, picks) = (Selection::Axis { axis: 0, batch_dims: 0 }, (1500 / width).max(4) + width % 2);
        let mut cases = std::iter::repeat_with(|| Case::new(&mut rng, rows, ACL_UINT8, &[3, width], &[picks]));
        // The output is dense and aligned, then dense and misaligned, then padded.
        for (padding, is_aligned) in [(0, true), (0, false), (1, true)] {
            let fits = |Case { table, out, .. }: &Case| {
                (width == 1 || table.strides[1] == 1 && out.strides[1] == 1)
                    && out.strides[0] == width + padding
                    && is_aligned == out.start.is_multiple_of(64)
            };
            let runs = cases.find(fits).unwrap().check(on_every_cpu());
            movers.extend(runs.into_iter().flatten().map(|(width, it)| (it.mover, width.min(64).ilog2())));
        }
    }
    // Three movers for each of six powers of two, two for each class between them, and three for wide slices.
    assert_eq!(movers.len(), 3 * 6 + 2 * 5 + 3, "{movers:?}");
}

#[test]
fn large_cases_match_the_oracle_at_any_thread_count() {
    let (mut rng, cpus) = (Rng::with_seed(3), Cpu::variants());
    for _ in 0..12 {
        let case = Case::random_with_output(&mut rng, 80_000, 600_000);
        case.check([2, 3, 8].map(|threads| (cpus[rng.usize(..cpus.len())], threads)));
    }
}

#[test]
fn plain_loops_over_many_rows_match_the_oracle() {
    let (mut rng, mut chosen) = (Rng::with_seed(6), BTreeSet::new());
    let mut cpu = Cpu::best();
    cpu.caches.private = 512 << 10;
    for dtype in [ACL_UINT8, ACL_FLOAT16, ACL_FLOAT, ACL_DOUBLE].repeat(2) {
        let batched = Selection::Axis { axis: 2, batch_dims: 1 };
        let short = Case::new(&mut rng, batched, dtype, &[3001, 3, 5], &[3001, 2]);
        let mut crowded = Case::new(&mut rng, Selection::Elements { axis: 1 }, dtype, &[37, 50], &[37, 70]);
        (crowded.index.strides, crowded.index.bytes) = (vec![1, 1024], vec![0; 71 * 1024 * size_of::<i64>()]);
        crowded.draw_indices(&mut rng);
        let rows = Selection::Axis { axis: 1, batch_dims: 0 };
        let lines = Case::new(&mut rng, rows, dtype, &[3, 9, 64], &[6000 / dtype.size() / 3]);
        let runs = [short, crowded, lines].into_iter().flat_map(|case| case.check([(cpu, 1), (cpu, 3)]));
        chosen.extend(runs.filter_map(Result::err));
    }
    assert_eq!(chosen, [Direct::CachedLines, Direct::ShortRows, Direct::CrowdedIndices].into());
}

#[test]
fn the_reads_listed_are_those_of_the_oracle() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let (case, mut expected, mut listed) = (Case::random(&mut rng, 200), BTreeSet::new(), BTreeSet::new());
        Tensor::for_each_point(&case.out.dims, |point| {
            if let Some(offset) = case.source(point).map(|source| case.table.offset(&source)) {
                expected.extend(offset..offset + case.table.dtype.size());
            }
        });
        let (table, index) = (case.table.load(), case.index.load());
        case.gather.visit_reads(&table.view(), &index.view(), &mut |read| listed.extend(read.runs().flatten()));
        assert_eq!(listed, expected, "{case:?}");
    }
}

/// Zeroed memory, of which only the pages that are touched exist, between two pages that fault.
struct Guarded(*mut libc::c_void, usize);

impl Guarded {
    /// A multiple of every page size.
    const PAGE: usize = 64 << 10;

    fn new(pages: usize) -> Guarded {
        let (length, flags) = (pages * Self::PAGE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE);
        // SAFETY: the calls touch only the new mapping.
        unsafe {
            let mapping = libc::mmap(std::ptr::null_mut(), length + 2 * Self::PAGE, libc::PROT_NONE, flags, -1, 0);
            assert_ne!(mapping, libc::MAP_FAILED);
            assert_eq!(libc::mprotect(mapping.byte_add(Self::PAGE), length, libc::PROT_READ | libc::PROT_WRITE), 0);
            Guarded(mapping, length)
        }
    }

    fn bytes(&self) -> &[AtomicU8] {
        // SAFETY: the range is mapped until `self` is dropped.
        unsafe { std::slice::from_raw_parts(self.0.byte_add(Self::PAGE).cast(), self.1) }
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the mapping any more.
        unsafe { libc::munmap(self.0, self.1 + 2 * Self::PAGE) };
    }
}

#[test]
fn nothing_is_read_outside_the_inputs() {
    let (mut rng, pages) = (Rng::with_seed(5), [Guarded::new(4), Guarded::new(4)]);
    for round in 0..300 {
        let case = Case::random(&mut rng, 1000);
        let [table, index] = [(&case.table, &pages[0]), (&case.index, &pages[1])].map(|(tensor, pages)| {
            let last: Vec<_> = tensor.dims.iter().map(|length| length - 1).collect();
            let (length, bytes) = (tensor.offset(&last) + tensor.dtype.size(), pages.bytes());
            let place = if round % 2 == 0 { &bytes[..length] } else { &bytes[bytes.len() - length..] };
            place.iter().zip(&tensor.bytes[tensor.start..]).for_each(|(to, &byte)| to.store(byte, Relaxed));
            ViewMut::new(place, tensor.dtype, &tensor.dims, &tensor.strides).unwrap()
        });
        let (expected, _) = case.expected();
        for cpu in Cpu::variants() {
            let out = case.out.load();
            case.gather.run_on(cpu, &table, &index, &out.view(), Tuning { threads: 1, isa: None });
            assert!(out.matches(&expected), "{case:?} on {cpu:?}");
        }
    }
}

#[test]
fn indices_and_offsets_reach_past_32_bits() {
    const FAR: usize = (1 << 32) + 5;
    let (table, out) = (Guarded::new(FAR / Guarded::PAGE + 1), Guarded::new(FAR / Guarded::PAGE + 1));
    let (table, out) = (table.bytes(), out.bytes());
    table[5].store(1, Relaxed);
    table[FAR].store(2, Relaxed);
    let index = [FAR as i64, 5, FAR as i64 + 1].map(i64::to_ne_bytes).concat();
    let index: Vec<_> = index.into_iter().map(AtomicU8::new).collect();
    let gather = Gather { selection: Selection::Flat, wrap_negative: false, locality: Locality::Unknown };
    for cpu in Cpu::variants() {
        for count in [2, 3] {
            (0..3).for_each(|place| out[place << 31].store(9, Relaxed));
            let table = View::new(table, ACL_UINT8, &[FAR + 1], &[1]).unwrap();
            let index = View::new(&index, ACL_INT64, &[count], &[1]).unwrap();
            let target = ViewMut::new(out, ACL_UINT8, &[count], &[1 << 31]).unwrap();
            let bad = gather.run_on(cpu, &table, &index, &target, Tuning { threads: 2, isa: None });
            assert_eq!(bad, (count == 3).then_some(BadIndex { value: FAR as i64 + 1, position: 2, bound: FAR + 1 }));
            assert_eq!([0, 1, 2].map(|place| out[place << 31].load(Relaxed)), [2, 1, if count == 3 { 0 } else { 9 }]);
        }
    }
}
