//! Known values of `aclnnCast` and `aclnnComplex`.

use aclsim::DataType::{self, *};
use aclsim::*;

use crate::device::{A2, Device, REGISTER_BASED, run};
use crate::tensor::{Shape, Tensor};

/// The bytes that `count` elements of type `from`, stored in `bytes`, convert to.
fn cast(device: &Device, from: DataType, count: usize, bytes: &[u8], to: DataType) -> Vec<u8> {
    let (input, out) = (Shape::dense(from, &[count]).allocate(), Shape::dense(to, &[count]).allocate());
    input.memory.upload(0, bytes);
    run!(device, aclnnCast, &input, to, &out).is_clean();
    out.memory.download(count * to.bits() / 8)
}

fn from_floats(device: &Device, floats: &[f32], to: DataType) -> Vec<u8> {
    cast(device, ACL_FLOAT, floats.len(), bytemuck::cast_slice(floats), to)
}

#[test]
fn floats_round_to_even_and_truncate_to_integers() {
    let device = Device::of(A2);
    let halves = [0x6800u16, 0x6802, 0x7bff, 0x7c00, 0x0001];
    assert_eq!(
        from_floats(&device, &[2049.0, 2051.0, 65519.0, 65520.0, 6e-8], ACL_FLOAT16),
        halves.map(u16::to_le_bytes).concat()
    );
    assert_eq!(from_floats(&device, &[257.0, 259.0], ACL_BF16), [0x80, 0x43, 0x82, 0x43]);
    let integers = [-1, 0, i32::MAX, i32::MIN].map(i32::to_le_bytes).concat();
    assert_eq!(from_floats(&device, &[-1.9, f32::NAN, 1e10, f32::NEG_INFINITY], ACL_INT32), integers);
    assert_eq!(from_floats(&device, &[300.0, -1.0], ACL_UINT8), [44, 255]);
    assert_eq!(from_floats(&device, &[f32::NAN, -0.0, 1e-40], ACL_BOOL), [1, 0, 1]);
    assert_eq!(cast(&device, ACL_INT64, 1, &(i64::MAX - 2).to_le_bytes(), ACL_UINT64), (i64::MAX - 2).to_le_bytes());
    assert_eq!(cast(&device, ACL_BOOL, 2, &[2, 0], ACL_INT8), [1, 0]);
}

#[test]
fn the_narrow_types_of_ascend950() {
    let device = Device::of(REGISTER_BASED);
    let inputs = [1.0, -1.5, 1.0625, 1.1875, 448.0, 1e6, 0.001953125, -0.0];
    assert_eq!(from_floats(&device, &inputs, ACL_FLOAT8_E4M3FN), [0x38, 0xbc, 0x38, 0x3a, 0x7e, 0x7f, 0x01, 0x80]);
    assert_eq!(from_floats(&device, &inputs, ACL_FLOAT8_E5M2), [0x3c, 0xbe, 0x3c, 0x3d, 0x5f, 0x7c, 0x18, 0x80]);
    assert_eq!(from_floats(&device, &inputs, ACL_HIFLOAT8), [0x08, 0x8c, 0x09, 0x0a, 0x62, 0x6f, 0x72, 0x00]);
    assert_eq!(from_floats(&device, &inputs, ACL_FLOAT4_E2M1), [0xb2, 0x22, 0x77, 0x80]);
    assert_eq!(from_floats(&device, &inputs, ACL_FLOAT4_E1M2), [0xe4, 0x54, 0x77, 0x80]);
    assert_eq!(cast(&device, ACL_INT32, 4, &[1, -2, 7, -8].map(i32::to_le_bytes).concat(), ACL_INT4), [0xe1, 0x87]);
    assert_eq!(cast(&device, ACL_FLOAT16, 1, &[0, 0x3c], ACL_COMPLEX32), [0, 0x3c, 0, 0]);
    assert_eq!(
        cast(&device, ACL_COMPLEX32, 1, &[0, 0x3c, 0, 0xc0], ACL_COMPLEX64),
        [1.0, -2.0].map(f32::to_le_bytes).concat()
    );

    let codes: Vec<u8> = (0..=255).collect();
    for (dtype, nans) in
        [(ACL_FLOAT8_E4M3FN, 2), (ACL_FLOAT8_E5M2, 6), (ACL_HIFLOAT8, 1), (ACL_FLOAT4_E2M1, 0), (ACL_FLOAT4_E1M2, 0)]
    {
        let count = 256 * 8 / dtype.bits();
        let floats = cast(&device, dtype, count, &codes, ACL_FLOAT);
        let is_nan: Vec<_> =
            floats.chunks(4).map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap()).is_nan()).collect();
        assert_eq!(is_nan.iter().filter(|&&is_nan| is_nan).count(), nans, "{dtype}");
        let back = cast(&device, ACL_FLOAT, count, &floats, dtype);
        assert!((0..256).all(|code| is_nan[code] || back[code] == codes[code]), "{dtype}");
    }
}

/// This is how PyTorch's adapter conjugates a tensor.
#[test]
fn complex_may_take_its_real_parts_from_out() {
    let device = Device::of(A2);
    for count in [1, 3] {
        let out = Shape::dense(ACL_COMPLEX64, &[count]).allocate();
        out.memory.upload(0, bytemuck::cast_slice(&[1f32, 2.0, 3.0, 4.0, 5.0, 6.0][..2 * count]));
        let imag = Tensor::of(ACL_FLOAT, &[count], &[-2, -4, -6][..count]);
        let real = Shape { strides: vec![2], storage: 2 * count, ..Shape::dense(ACL_FLOAT, &[count]) }.allocate();
        assert_eq!(aclSetRawTensorAddr(real.handle, out.memory.0), 0);
        run!(device, aclnnComplex, &real, &imag, &out).is_clean();
        let expected = [1f32, -2.0, 3.0, -4.0, 5.0, -6.0];
        assert_eq!(out.memory.download(8 * count), bytemuck::cast_slice::<_, u8>(&expected[..2 * count]));
    }
}
