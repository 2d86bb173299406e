//! How a scalar argument affects the type of a result.

use crate::kernels::blocks::convert_element;
use crate::kernels::number::read_element;
use crate::ops::prelude::*;

/// The type in which a tensor and the scalar `other`, which `alpha` may scale, are combined; `None` if there is none.
pub fn scalar_promotion(
    card: &Card,
    tensor: DataType,
    other: Scalar,
    alpha: Option<Scalar>,
    out: DataType,
) -> Result<Option<DataType>> {
    if !card.has_register_cores() {
        return Ok(validate::promote_with_scalar_type(tensor, other.dtype, out));
    }
    let common = validate::promote_with_scalar_category(tensor, other.dtype);
    if let Some(narrow @ (ACL_FLOAT16 | ACL_BF16)) = common {
        for scalar in [other].into_iter().chain(alpha) {
            if !survives_rounding(scalar_as(scalar, ACL_FLOAT)?, narrow) {
                return Ok(Some(ACL_FLOAT));
            }
        }
    }
    Ok(common)
}

fn survives_rounding(float: Element, dtype: DataType) -> bool {
    let rounded = convert_element(convert_element(float, dtype), ACL_FLOAT);
    (read_element::<f32>(rounded) - read_element::<f32>(float)).abs() <= f32::EPSILON
}

/// Checks `alpha` and `out` against `what`, a sum or difference of type `dtype`.
pub fn check_scaled(what: &str, dtype: DataType, alpha: Scalar, out: &Out) -> Result<()> {
    // Booleans take an integer for `alpha` too.
    validate::can_hold(what, if dtype == ACL_BOOL { ACL_INT64 } else { dtype }, alpha.name, alpha.dtype)?;
    validate::can_hold(out.name, out.dtype(), what, dtype)
}
