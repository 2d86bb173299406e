//! Every stored type, layout and kernel against three plain loops.

use std::sync::atomic::AtomicU8;

use fastrand::Rng;
use half::{bf16, f16};

use super::*;
use crate::base::DataType::*;
use crate::base::{Isa, View};

const SETS: [Isa; 4] = [Isa::Portable, Isa::Neon, Isa::Avx2, Isa::Avx512];
const FLOATS: [DataType; 3] = [ACL_FLOAT, ACL_FLOAT16, ACL_BF16];

/// Rows, depth and columns: for each kernel, with and without ragged edges, and deeper than one step of each.
const SHAPES: [[usize; 3]; 11] = [
    [2, 128, 140],
    [13, 20, 100],
    [1, 160, 96],
    [3, 70, 86],
    [70, 38, 2],
    [1, 4130, 2],
    [14, 270, 18],
    [2, 1, 34],
    [1, 1, 1],
    [2, 0, 3],
    [5, 6, 4],
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Rows,
    Columns,
    Stepped,
    TiledRows,
    TiledColumns,
}

const ORDERS: [Order; 5] = [Order::Rows, Order::Columns, Order::Stepped, Order::TiledRows, Order::TiledColumns];

/// A matrix in memory, one byte off its alignment, with bytes that read as NaN around its elements.
struct Sample {
    values: Vec<f32>,
    lengths: [usize; 2],
    order: Order,
    dtype: DataType,
    geometry: (Vec<usize>, Vec<usize>),
    memory: Vec<AtomicU8>,
    skipped: usize,
}

impl Sample {
    fn new(rng: &mut Rng, dtype: DataType, order: Order, lengths @ [rows, columns]: [usize; 2]) -> Sample {
        let (width, skipped) = (256 / dtype.bits(), rng.usize(..2));
        let tiles = |lines: usize, length: usize| {
            let height = lines.next_multiple_of(16);
            (vec![length.div_ceil(width), height, width], vec![height * width, width, 1])
        };
        let geometry = match order {
            Order::Rows => (lengths.to_vec(), vec![columns + 2, 1]),
            Order::Columns => (lengths.to_vec(), vec![1, rows + 2]),
            Order::Stepped => (lengths.to_vec(), vec![2 * columns + 1, 2]),
            Order::TiledRows => tiles(rows, columns),
            Order::TiledColumns => tiles(columns, rows),
        };
        let (dims, strides) = &geometry;
        let span: usize = dims.iter().zip(strides).map(|(length, stride)| length * stride).sum();
        let (mut bytes, mut values) = (vec![0xff; skipped + span * dtype.size()], Vec::new());
        for (row, column) in (0..rows * columns).map(|number| (number / columns, number % columns)) {
            let offset = match order {
                Order::TiledRows => column / width * strides[0] + row * width + column % width,
                Order::TiledColumns => row / width * strides[0] + column * width + row % width,
                _ => row * strides[0] + column * strides[1],
            };
            let (real, integer) = (rng.f32() * 2.0 - 1.0, rng.i8(..));
            let (place, shift) = (&mut bytes[skipped + offset * dtype.bits() / 8..], offset % 2 * 4);
            let (value, element) = match dtype {
                ACL_FLOAT => (real, real.to_ne_bytes().to_vec()),
                ACL_FLOAT16 => (f16::from_f32(real).to_f32(), f16::from_f32(real).to_ne_bytes().to_vec()),
                ACL_BF16 => (bf16::from_f32(real).to_f32(), bf16::from_f32(real).to_ne_bytes().to_vec()),
                ACL_INT8 => (integer.into(), vec![integer as u8]),
                _ => ((integer >> 4).into(), vec![place[0] & !(0xf << shift) | integer as u8 >> 4 << shift]),
            };
            place[..element.len()].copy_from_slice(&element);
            values.push(value);
        }
        Sample {
            values,
            lengths,
            order,
            dtype,
            geometry,
            memory: bytes.into_iter().map(AtomicU8::new).collect(),
            skipped,
        }
    }

    fn view(&self) -> View<'_> {
        View::new(&self.memory[self.skipped..], self.dtype, &self.geometry.0, &self.geometry.1).unwrap()
    }

    fn matrix(&self) -> Matrix<'_> {
        match (self.order, self.lengths) {
            (Order::TiledRows, lengths) => Matrix::tiled(&self.view(), lengths),
            (Order::TiledColumns, [rows, columns]) => Matrix::tiled(&self.view(), [columns, rows]).transposed(),
            _ => Matrix::of(&self.view()),
        }
    }
}

/// Each instruction set must come close to the plain product of the values, and all must give the same bits.
fn check(a: &Matrix, b: &Matrix, [left, right]: [&[f32]; 2], what: &str) {
    let ([m, depth], [_, n]) = (a.lengths(), b.lengths());
    let results = SETS.map(|isa| {
        let mut sums = vec![f32::NAN; m * n];
        multiply_into(a, b, &mut sums, Tuning { threads: 1, isa: Some(isa) });
        sums
    });
    // Shapes that choose the crate by themselves would take too long.
    let mut by_crate = results[0].clone();
    if depth > 0 {
        let (cpu, block) = (Cpu::new(Tuning { threads: 1, isa: None }), [0..m, 0..n]);
        by_crate.fill(f32::NAN);
        panels::multiply(cpu, [&a.plane, &b.plane], block, &mut by_crate, n, &mut Default::default());
    }
    for (number, &found) in results[0].iter().enumerate().chain(by_crate.iter().enumerate()) {
        let terms =
            (0..depth).map(|at| f64::from(left[number / n * depth + at]) * f64::from(right[at * n + number % n]));
        let (wanted, size) = terms.fold((0.0, 0.0), |(sum, size), term| (sum + term, size + term.abs()));
        assert!((f64::from(found) - wanted).abs() <= 1e-6 * size, "{what}: [{number}] is {found}, not {wanted}");
    }
    assert!(results.iter().all(|sums| *sums == results[0]), "{what}: the instruction sets differ");
}

#[test]
fn floats_are_read_in_every_layout() {
    let rng = &mut Rng::with_seed(1);
    for ([m, depth, n], dtype) in SHAPES.into_iter().flat_map(|shape| FLOATS.map(|dtype| (shape, dtype))) {
        for (number, order) in ORDERS.into_iter().enumerate() {
            let other = ORDERS[(number + dtype as usize) % ORDERS.len()];
            let (a, b) = (Sample::new(rng, dtype, other, [m, depth]), Sample::new(rng, dtype, order, [depth, n]));
            let what = format!("{m}x{depth}x{n} {dtype} {other:?} {order:?}");
            check(&a.matrix(), &b.matrix(), [&a.values, &b.values], &what);
        }
    }
}

#[test]
fn factors_are_rounded_first() {
    let rng = &mut Rng::with_seed(2);
    let to_bits = |bits: i32, value: f32| {
        let unit = 2f64.powi(f64::from(value).abs().log2().floor() as i32 - bits);
        ((f64::from(value) / unit).round() * unit) as f32
    };
    let roundings: [(Rounding, &dyn Fn(f32) -> f32); 3] = [
        (Rounding::Float16, &|value| f16::from_f32(value).to_f32()),
        (Rounding::Mantissa(10), &|value| to_bits(10, value)),
        (Rounding::Mantissa(11), &|value| to_bits(11, value)),
    ];
    for (rounding, round) in roundings {
        for ([m, depth, n], order) in
            [[2, 40, 40], [13, 40, 20]].into_iter().flat_map(|it| ORDERS.map(|order| (it, order)))
        {
            let [a, b] = [[m, depth], [depth, n]].map(|lengths| Sample::new(rng, ACL_FLOAT, order, lengths));
            let [left, right] = [&a, &b].map(|sample| sample.values.iter().copied().map(round).collect::<Vec<_>>());
            let what = format!("{m}x{depth}x{n} {rounding:?} {order:?}");
            check(&a.matrix().rounded(rounding), &b.matrix().rounded(rounding), [&left, &right], &what);
        }
    }
}

#[test]
fn a_nan_outlives_rounding() {
    let (ones, nans) = ([1.0; 17], [f32::from_bits(0x7fff_ffff); 17]);
    for isa in SETS {
        let (b, mut sums) = (Matrix::dense(&nans, [1, 17]).rounded(Rounding::Mantissa(11)), [0.0; 17]);
        multiply_into(&Matrix::dense(&ones, [1, 1]), &b, &mut sums, Tuning { threads: 1, isa: Some(isa) });
        assert!(sums.iter().all(|sum| sum.is_nan()));
    }
}

#[test]
fn quantised_weights_are_scaled_by_tensor_column_or_group() {
    let rng = &mut Rng::with_seed(3);
    let shapes = [[1, 200, 70], [3, 96, 33], [13, 300, 18]];
    for ([m, depth, n], dtype) in shapes.into_iter().flat_map(|shape| [(shape, ACL_INT8), (shape, ACL_INT4)]) {
        for (order, (group, width)) in
            ORDERS.into_iter().flat_map(|it| [(depth, 1), (depth, n), (32, n), (96, n)].map(|by| (it, by)))
        {
            let (a, b) =
                (Sample::new(rng, ACL_FLOAT16, Order::Rows, [m, depth]), Sample::new(rng, dtype, order, [depth, n]));
            let (scale_type, scale_order) = (FLOATS[rng.usize(..3)], ORDERS[rng.usize(..4) % 3]);
            let [scale, offset] =
                [(); 2].map(|()| Sample::new(rng, scale_type, scale_order, [depth.div_ceil(group), width]));
            let offset = rng.bool().then_some(offset);
            let dequantised = b.values.iter().enumerate().map(|(number, value)| {
                let at = number / n / group * width + number % n % width;
                (value + offset.as_ref().map_or(0.0, |offset| offset.values[at])) * scale.values[at]
            });
            let weights = b.matrix().scaled(&scale.matrix(), offset.as_ref().map(Sample::matrix).as_ref(), group);
            let what =
                format!("{m}x{depth}x{n} {dtype} {order:?}, {scale_type} {scale_order:?} by {group} and {width}");
            check(&a.matrix(), &weights, [&a.values, &dequantised.collect::<Vec<_>>()], &what);
        }
    }
}

#[test]
fn the_layout_of_ggml_is_scaled_alike() {
    let rng = &mut Rng::with_seed(5);
    // Fewer scales than a vector, more, and a group that straddles two steps of the depth.
    let groupings = [(160, 32), (576, 32), (4224, 96)];
    for ((depth, group), dtype) in groupings.into_iter().flat_map(|it| [(it, ACL_INT8), (it, ACL_INT4)]) {
        let a = Sample::new(rng, ACL_FLOAT16, Order::Rows, [2, depth]);
        let [b, scale] = [(dtype, depth), (ACL_FLOAT16, depth / group)]
            .map(|(dtype, rows)| Sample::new(rng, dtype, Order::Columns, [rows, 7]));
        let dequantised: Vec<_> =
            (0..depth * 7).map(|at| b.values[at] * scale.values[at / 7 / group * 7 + at % 7]).collect();
        let weights = b.matrix().scaled(&scale.matrix(), None, group);
        check(&a.matrix(), &weights, [&a.values, &dequantised], &format!("{depth} of {dtype} by {group}"));
    }
}

#[test]
fn batches_are_broadcast_and_every_sum_is_finished_once() {
    let values: Vec<f32> = (0..400).map(|number| (number * 7 % 11) as f32).collect();
    // The first pair folds into one tall matrix, the second by one axis, and the third not at all.
    for (a_strides, b_strides) in [([90, 30], [0, 0]), ([0, 30], [100, 0]), ([7, 31], [1, 100])] {
        let a = Matrix::strided(&values, &[2, 3, 6, 5], &[a_strides[0], a_strides[1], 5, 1]);
        let b = Matrix::strided(&values, &[2, 3, 5, 20], &[b_strides[0], b_strides[1], 20, 1]);
        let mut found = vec![f32::NAN; 720];
        let number_them = |first: usize, sums: &mut [f32]| (first..).zip(sums).for_each(|(at, sum)| *sum += at as f32);
        let out = copy::view_of(&mut found, &product_dims(&a, &b));
        multiply([&a, &b], &out, &number_them, ACL_FLOAT, Tuning { threads: 1, isa: None }).unwrap();
        drop(out);
        for (number, found) in found.into_iter().enumerate() {
            let [a, b] = [a_strides, b_strides]
                .map(|strides| &values[number / 360 * strides[0] + number / 120 % 3 * strides[1]..]);
            let wanted: f32 = (0..5).map(|at| a[number / 20 % 6 * 5 + at] * b[at * 20 + number % 20]).sum();
            assert_eq!(found, wanted + number as f32, "{a_strides:?} {b_strides:?} [{number}]");
        }
    }
}

#[test]
fn threads_change_no_bit() {
    let rng = &mut Rng::with_seed(4);
    for ([m, depth, n], order) in [
        ([2, 900, 330], Order::Rows),
        ([1, 900, 330], Order::TiledColumns),
        ([330, 900, 1], Order::Rows),
        ([40, 300, 330], Order::Columns),
    ] {
        let [a, b] = [[m, depth], [depth, n]].map(|lengths| Sample::new(rng, ACL_FLOAT16, order, lengths));
        let mut alone = vec![0.0; m * n];
        multiply_into(&a.matrix(), &b.matrix(), &mut alone, Tuning { threads: 1, isa: None });
        for threads in [2, 5] {
            let (mut shared, tuning) = (vec![0.0f32; m * n], Tuning { threads, isa: None });
            let factors = [&a.matrix(), &b.matrix()];
            multiply(factors, &copy::view_of(&mut shared, &[m, n]), &|_, _| {}, ACL_FLOAT, tuning).unwrap();
            assert!(shared == alone, "{m}x{depth}x{n} on {threads} threads");
        }
    }
}
