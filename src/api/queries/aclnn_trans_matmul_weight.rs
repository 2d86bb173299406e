//! The size of a weight in FRACTAL_NZ.

use crate::base::Card;
use crate::boundary::{self, Out, c_types::*};
use crate::ops::matmul::tiles;

/// The number of elements, not bytes, that `aclnnTransMatmulWeight` writes for a 16-bit weight of this shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnCalculateMatmulWeightSize(
    tensorShape: *const aclIntArray,
    weightTensorSize: *mut u64,
) -> aclnnStatus {
    // SAFETY: by the C contract it is null or writable.
    let size = unsafe { Out::new("weightTensorSize", weightTensorSize) }.aclnn();
    boundary::produce("aclnnCalculateMatmulWeightSize", size, |call| {
        tiles::float16_weight_size(
            &Card::new(call.soc()),
            call.descriptors.int_arrays.get("tensorShape", tensorShape.addr())?,
        )
    })
}

/// The same for a weight of FLOAT16, BF16 or INT8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclnnCalculateMatmulWeightSizeV2(
    tensorShape: *const aclIntArray,
    dataType: aclDataType,
    weightTensorSize: *mut u64,
) -> aclnnStatus {
    // SAFETY: by the C contract it is null or writable.
    let size = unsafe { Out::new("weightTensorSize", weightTensorSize) }.aclnn();
    boundary::produce("aclnnCalculateMatmulWeightSizeV2", size, |call| {
        tiles::has_tiled_weights(&Card::new(call.soc()))?;
        tiles::typed_weight_size(call.descriptors.int_arrays.get("tensorShape", tensorShape.addr())?, dataType.known())
    })
}
