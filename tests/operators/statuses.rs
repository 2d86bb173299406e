//! What phase one refuses, with which status and in which words.

use aclsim::DataType::{self, *};
use aclsim::Format::{self, *};
use aclsim::*;

use crate::device::{A2, A3, Device, REGISTER_BASED, run};
use crate::report::Report;
use crate::tensor::{Scalar, Shape, Tensor};

const NULL: i32 = 161001;
const INVALID: i32 = 161002;
const UNTILEABLE: i32 = 561002;
const UNPLANNABLE: i32 = 561103;

fn zeros(shape: Shape) -> Tensor {
    let count = if shape.dtype.is_packed() { 0 } else { shape.dims.iter().product() };
    shape.holding(&vec![0; count])
}

fn typed(dtype: DataType, dims: &[usize]) -> Tensor {
    zeros(Shape::dense(dtype, dims))
}

fn floats(dims: &[usize]) -> Tensor {
    typed(ACL_FLOAT, dims)
}

fn ints(dims: &[usize]) -> Tensor {
    typed(ACL_INT32, dims)
}

fn formatted(format: Format, dims: &[usize]) -> Tensor {
    zeros(Shape { format, ..Shape::dense(ACL_FLOAT, dims) })
}

/// A valid call of each operator on tensors of one type.
fn call(device: &Device, operator: &str, dtype: DataType) -> Report {
    let [a, b, out] = &[(); 3].map(|()| typed(dtype, &[1, 1]));
    let (list, grid, one) = (&ints(&[1]), &ints(&[1, 1]), &Scalar::of(ACL_BOOL, 1.0));
    match operator {
        "GatherV3" => run!(device, aclnnGatherV3, a, 0, list, 0, 1, out),
        "GatherV2" => run!(device, aclnnGatherV2, a, 0, list, out),
        "IndexSelect" => run!(device, aclnnIndexSelect, a, 0, list, out),
        "Embedding" => run!(device, aclnnEmbedding, a, list, out),
        "Gather" => run!(device, aclnnGather, a, 0, grid, out),
        "GatherNd" => run!(device, aclnnGatherNd, a, grid, false, out),
        "Take" => run!(device, aclnnTake, a, grid, out),
        "IndexCopy" => run!(device, aclnnIndexCopy, a, 0, list, b, out),
        "IndexAdd" => run!(device, aclnnIndexAdd, a, 0, list, b, one, a),
        "Scatter" => run!(device, aclnnScatter, a, 0, grid, b, 0, out),
        "EmbeddingDenseBackward" => run!(device, aclnnEmbeddingDenseBackward, a, list, 1, 1, false, out),
        "Cast" => run!(device, aclnnCast, a, dtype, out),
        "InplaceCopy" => run!(device, aclnnInplaceCopy, out, a),
        "Add" => run!(device, aclnnAdd, a, b, one, out),
        "Adds" => run!(device, aclnnAdds, a, one, one, out),
        "Mul" => run!(device, aclnnMul, a, b, out),
        "Muls" => run!(device, aclnnMuls, a, one, out),
        _ => unreachable!(),
    }
}

#[test]
fn each_product_takes_the_operators_and_types_that_the_vendor_lists() {
    const PRODUCTS: [&str; 6] = [A2, A3, REGISTER_BASED, "Ascend310B", "Ascend310P", "Ascend910"];
    const DTYPES: [DataType; 8] =
        [ACL_FLOAT, ACL_BF16, ACL_INT16, ACL_DOUBLE, ACL_COMPLEX128, ACL_UINT16, ACL_UINT64, ACL_FLOAT8_E5M2];
    // One letter for each of DTYPES: y runs, u runs with a warning and - is refused. A product that the
    // manual leaves out has no letters.
    #[rustfmt::skip]
    let rules = [
        ("GatherV3",               ["yuyyu---", "yuyyu---", "yuyyu---", "",         "",         ""]),
        ("GatherV2",               ["yyyyy---", "yyyyy---", "yyyyyu--", "",         "y-yyy---", "y-yyy---"]),
        ("IndexSelect",            ["yyyyyyy-", "yyyyyyy-", "yyyyyyy-", "",         "y-yyyyy-", "y-yyyyy-"]),
        ("Embedding",              ["yyyyy---", "yyyyy---", "yyyyy---", "y-yyy---", "y-yyy---", "y-yyy---"]),
        ("Gather",                 ["yyyy-yy-", "yyyy-yy-", "uuuu-uuu", "",         "",         ""]),
        ("GatherNd",               ["yy------", "yy------", "yyyy-yy-", "",         "",         ""]),
        ("Take",                   ["yyyyyyy-", "yyyyyyy-", "yyyyyyy-", "",         "",         "y-yyyyy-"]),
        ("IndexCopy",              ["yyyyy---", "yyyyy---", "yyyyy-y-", "",         "",         ""]),
        ("IndexAdd",               ["yyyy----", "yyyy----", "yyyy----", "",         "",         ""]),
        ("Scatter",                ["yyyyy---", "yyyyy---", "yyyyy---", "",         "",         ""]),
        ("EmbeddingDenseBackward", ["yy------", "yy------", "yy------", "",         "",         "y-------"]),
        ("Cast",                   ["yyyyyyy-", "yyyyyyy-", "yyyyyyyy", "",         "y-yyyyy-", "y-yyyyy-"]),
        ("InplaceCopy",            ["yyyyyyyy", "yyyyyyyy", "yyyyyyyy", "yyyyyyyy", "yyyyyyyy", "yyyyyyyy"]),
        ("Add",                    ["yyyyy---", "yyyyy---", "yyyyy---", "",         "",         "y-yyy---"]),
        ("Adds",                   ["yyyyy---", "yyyyy---", "yyyyy---", "",         "y-yyy---", "y-yyy---"]),
        ("Mul",                    ["yyyyy---", "yyyyy---", "yyyyy---", "",         "y-yyy---", "y-yyy---"]),
        ("Muls",                   ["yyyyy---", "yyyyy---", "yyyyy---", "",         "y-yyy---", "y-yyy---"]),
    ];
    for (operator, columns) in rules {
        for (product, letters) in PRODUCTS.into_iter().zip(columns) {
            println!("{operator} on {product}");
            let device = Device::of(product);
            if letters.is_empty() {
                let report = call(&device, operator, ACL_FLOAT);
                match (operator, product) {
                    ("GatherV3", _) | ("GatherNd", "Ascend310B") => {
                        report.is_refused(INVALID, "it runs with ACLSIM_SOC=")
                    }
                    ("Gather", "Ascend310B" | "Ascend910") => report.is_refused(UNPLANNABLE, "has no kernel"),
                    _ => report.warns(&format!("this operator is used on {product}")),
                }
            }
            for (dtype, letter) in DTYPES.into_iter().zip(letters.chars()) {
                let report = call(&device, operator, dtype);
                match letter {
                    'y' => report.is_clean(),
                    'u' => report.warns("manual"),
                    _ => report.is_refused(INVALID, &format!("is of type {dtype}; on this product it must be one of")),
                }
            }
        }
    }
}

#[test]
fn gather_v3_on_atlas_a2_and_a3() {
    for product in [A2, A3] {
        let device = Device::of(product);
        let (table, index, out) = (&floats(&[2, 2]), &ints(&[2]), &floats(&[2, 2]));
        for (dim, batch_dims, mode) in [(1, 0, 1), (-2, 0, 1), (1, 1, 1), (0, 0, 0), (0, 0, 2)] {
            run!(device, aclnnGatherV3, table, dim, index, batch_dims, mode, out)
                .is_refused(INVALID, "ACLSIM_SOC=Ascend950");
        }
        run!(device, aclnnGatherV3, table, 0, &ints(&[0]), 0, 0, &floats(&[0, 2])).is_refused(INVALID, "mode is 0");
        run!(device, aclnnGatherV3, table, 9, std::ptr::null(), 0, 1, out).is_refused(NULL, "index");
        run!(device, aclnnGatherV3, table, 0, index, 0, 1, &ints(&[2, 2]))
            .is_refused(INVALID, "out is of type ACL_INT32; it must be ACL_FLOAT");
        run!(device, aclnnGatherV3, table, 0, &floats(&[2]), 0, 1, out)
            .is_refused(INVALID, "one of ACL_INT32, ACL_INT64");
        run!(device, aclnnGatherV3, &floats(&[1; 9]), 0, index, 0, 1, out).is_refused(INVALID, "self has 9 dimensions");
        run!(device, aclnnGatherV3, table, 0, &ints(&[1; 9]), 0, 1, out).is_refused(INVALID, "index has 9 dimensions");
        run!(device, aclnnGatherV3, table, i64::MIN, index, 0, 1, out).is_refused(INVALID, "it must be in [-2, 1]");
        run!(device, aclnnGatherV3, table, 0, &ints(&[]), 0, 1, &floats(&[1, 2]))
            .is_refused(INVALID, "[1, 2]; it must be [2]");
    }
}

#[test]
fn gather_v3_on_ascend950() {
    let device = Device::of(REGISTER_BASED);
    let (table, index, out) = (&floats(&[2, 3, 4]), &ints(&[2]), &floats(&[2, 3]));
    run!(device, aclnnGatherV3, table, -1, index, 1, 0, out).is_clean();
    for mode in [-1, 3] {
        run!(device, aclnnGatherV3, table, 2, index, 1, mode, out).is_refused(INVALID, "it must be 0, 1 or 2");
    }
    for (dim, batch_dims) in [(2, -1), (2, 2), (0, 1)] {
        run!(device, aclnnGatherV3, table, dim, index, batch_dims, 1, out)
            .is_refused(INVALID, &format!("batchDims is {batch_dims}"));
    }
    run!(device, aclnnGatherV3, table, 2, &ints(&[3]), 1, 1, out).is_refused(INVALID, "must start with [2]");
}

#[test]
fn the_shapes_of_the_other_readers() {
    let device = Device::of(A2);
    let (table, index) = (&floats(&[4, 3]), &ints(&[2]));
    run!(device, aclnnGatherV2, table, 0, &ints(&[]), &floats(&[3])).is_refused(INVALID, "it must be [1, 3]");
    run!(device, aclnnIndexSelect, table, 0, &ints(&[1, 2]), &floats(&[2, 3])).is_refused(INVALID, "at most 1");
    run!(device, aclnnIndexSelect, table, 0, &ints(&[0]), &floats(&[7])).is_clean();
    run!(device, aclnnIndexSelect, &floats(&[]), 0, index, &floats(&[]))
        .is_refused(UNPLANNABLE, "the result has shape [2]");
    run!(device, aclnnEmbedding, table, index, &floats(&[3, 3])).is_refused(INVALID, "it must be [2, 3]");
    run!(device, aclnnEmbedding, table, index, &floats(&[2, 4])).is_refused(UNPLANNABLE, "the result has shape [2, 3]");
    run!(device, aclnnEmbedding, &floats(&[4]), &ints(&[1]), &floats(&[1, 1])).warns("weight has 1 dimensions");
    run!(device, aclnnGather, table, 0, index, &floats(&[2])).is_refused(INVALID, "exactly 2");
    run!(device, aclnnGather, table, 0, &ints(&[1, 4]), &floats(&[1, 4])).is_refused(INVALID, "length 4 on axis 1");
    run!(device, aclnnGather, table, 0, &floats(&[0, 4]), &floats(&[0, 4])).is_clean();
    run!(device, aclnnGather, &floats(&[0]), 0, index, &floats(&[2])).is_refused(INVALID, "length 0");
    run!(device, aclnnGatherNd, table, &ints(&[3]), false, &floats(&[])).is_refused(INVALID, "it must be in [1, 2]");
    run!(device, aclnnGatherNd, table, &ints(&[]), false, &floats(&[])).is_refused(INVALID, "1 to 8");
    run!(device, aclnnTake, &floats(&[0]), index, &floats(&[2])).is_refused(INVALID, "empty");
    run!(device, aclnnTake, &floats(&[1; 9]), index, &floats(&[2])).warns("self has 9 dimensions");
}

#[test]
fn the_shapes_of_the_writers() {
    let device = Device::of(A2);
    let (table, index, rows, one) = (&floats(&[4, 3]), &ints(&[2]), &floats(&[2, 3]), &Scalar::of(ACL_FLOAT, 1.0));
    run!(device, aclnnInplaceIndexCopy, table, 1, index, rows).is_refused(INVALID, "on every axis but 1");
    run!(device, aclnnInplaceIndexCopy, table, 0, &ints(&[3]), rows).is_refused(INVALID, "it must have 2");
    run!(device, aclnnIndexAdd, table, 0, index, rows, std::ptr::null(), table).is_refused(NULL, "alpha");
    run!(device, aclnnIndexAdd, table, 0, index, rows, one, rows).is_refused(INVALID, "it must be [4, 3]");
    run!(device, aclnnInplaceScatter, table, 0, &ints(&[3, 3]), rows, 0).is_refused(INVALID, "the length of src");
    run!(device, aclnnInplaceScatter, table, 0, &ints(&[2, 3]), rows, 6).is_refused(INVALID, "reduce is 6");
    run!(device, aclnnScatterAdd, table, 0, &ints(&[2, 3]), rows, &floats(&[]))
        .is_refused(UNPLANNABLE, "out has shape []");
    run!(device, aclnnInplaceScatter, &floats(&[2]), 0, &ints(&[]), &floats(&[]), 0).is_refused(INVALID, "exactly 1");
    run!(device, aclnnInplaceScatterValue, table, 0, &ints(&[2, 3]), &Scalar::of(ACL_COMPLEX64, 1.0), 0)
        .is_refused(INVALID, "cannot hold value");
    run!(device, aclnnEmbeddingDenseBackward, rows, &ints(&[3]), 4, 0, false, table)
        .is_refused(INVALID, "one for each row");
    run!(device, aclnnEmbeddingDenseBackward, rows, index, 5, 0, false, table).is_refused(INVALID, "it must be [5, 3]");
    run!(device, aclnnEmbeddingDenseBackward, rows, index, 4, 0, false, &typed(ACL_BF16, &[4, 3])).warns("ACL_BF16");
    drop(device);
    let device = Device::of("Ascend910");
    let [wide, out] = &[(); 2].map(|()| floats(&[2, 5006]));
    run!(device, aclnnEmbeddingDenseBackward, wide, index, 2, 0, true, out).is_refused(UNTILEABLE, "fewer than 5006");
}

#[test]
fn formats_and_storage_shapes() {
    let device = Device::of(A2);
    let (index, out, tiled, nchw) =
        (&ints(&[2]), &floats(&[2]), &formatted(ACL_FORMAT_FRACTAL_NZ, &[2]), &formatted(ACL_FORMAT_NCHW, &[2]));
    run!(device, aclnnTake, tiled, index, out).is_refused(INVALID, "private format");
    run!(device, aclnnIndexSelect, out, 0, index, tiled).is_refused(INVALID, "private format");
    run!(device, aclnnGatherV2, tiled, 0, index, out).warns("ACL_FORMAT_FRACTAL_NZ");
    run!(device, aclnnGatherV2, nchw, 0, index, out).is_clean();
    run!(device, aclnnIndexCopy, out, 0, index, out, nchw).is_refused(INVALID, "format");
    run!(device, aclnnCast, nchw, ACL_FLOAT, out).is_refused(UNPLANNABLE, "format");
    run!(device, aclnnCast, out, ACL_FLOAT, nchw).is_clean();
    let overreaching = &Shape { strides: vec![2], ..Shape::dense(ACL_FLOAT, &[2]) }.allocate();
    run!(device, aclnnGatherV3, overreaching, 0, index, 0, 1, out)
        .is_refused(UNPLANNABLE, "has 2 elements; its offset and strides need 3");
    run!(device, aclnnInplaceIndexCopy, overreaching, 0, index, out)
        .is_refused(UNPLANNABLE, "selfRef is not contiguous");
}

#[test]
fn conversions_without_a_kernel() {
    let device = Device::of(REGISTER_BASED);
    run!(device, aclnnCast, &floats(&[2]), ACL_INT8, &ints(&[2])).is_refused(UNPLANNABLE, "it must be ACL_INT8");
    run!(device, aclnnCast, &ints(&[2]), ACL_HIFLOAT8, &typed(ACL_HIFLOAT8, &[2])).is_refused(UNPLANNABLE, "only to");
    run!(device, aclnnCast, &ints(&[2, 3]), ACL_INT4, &typed(ACL_INT4, &[2, 3])).is_refused(UNTILEABLE, "even");
    let odd = Shape { offset: 1, storage: 4, ..Shape::dense(ACL_INT4, &[2]) }.blank();
    run!(device, aclnnCast, &ints(&[2]), ACL_INT4, &odd).is_refused(UNPLANNABLE, "even offset");
    run!(device, aclnnInplaceCopy, &floats(&[1]), &floats(&[2])).is_refused(INVALID, "it must be [2]");
    drop(device);
    run!(Device::of(A2), aclnnInplaceCopy, &floats(&[2]), &typed(ACL_HIFLOAT8, &[2]))
        .is_refused(UNPLANNABLE, "only to");
}

#[test]
fn results_may_not_drop_a_category() {
    for product in [A2, REGISTER_BASED] {
        let device = Device::of(product);
        let (whole, real) = (&ints(&[2]), &floats(&[2]));
        let (one, half) = (&Scalar::of(ACL_INT32, 1.0), &Scalar::of(ACL_FLOAT, 0.5));
        run!(device, aclnnInplaceAdd, whole, whole, half).is_refused(INVALID, "cannot hold alpha");
        run!(device, aclnnInplaceAdd, whole, real, one).is_refused(INVALID, "cannot hold the sum");
        run!(device, aclnnInplaceAdds, whole, half, one).is_refused(INVALID, "cannot hold the sum");
        run!(device, aclnnAdd, real, &floats(&[3]), one, real).is_refused(INVALID, "equal or 1");
        // Each product enforces the rule for only one of these.
        let mut reports = [run!(device, aclnnInplaceMul, whole, real), run!(device, aclnnInplaceMuls, whole, half)];
        if product == REGISTER_BASED {
            reports.reverse();
        }
        reports[0].is_refused(INVALID, "cannot hold the product");
        reports[1].warns("cannot hold the product");
    }
}
