//! Scalar arguments as values of an operator's type.

use crate::base::DataType::{self, *};
use crate::base::{Result, Scalar, Soc};
use crate::kernels::elementwise::convert_scalar;
use crate::kernels::number::read_scalar;
use crate::validate::{self, Dtypes};

/// Converts the argument `name` to `dtype`, which is one of [`Dtypes::CONVERTIBLE`].
pub fn scalar_as(name: &str, scalar: Scalar, dtype: DataType) -> Result<Scalar> {
    const READABLE: Dtypes = Dtypes::CONVERTIBLE.and(&[ACL_HIFLOAT8, ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN]);
    validate::type_in(name, scalar.dtype, READABLE)?;
    Ok(convert_scalar(scalar, dtype))
}

/// The type in which a tensor and the scalar `other`, which `alpha` may scale, are combined; `None` if there is none.
pub fn scalar_promotion(
    soc: Soc,
    tensor: DataType,
    other: Scalar,
    alpha: Option<Scalar>,
    out: DataType,
) -> Result<Option<DataType>> {
    if !soc.has_register_cores() {
        return Ok(validate::promote_with_scalar_type(tensor, other.dtype, out));
    }
    let common = validate::promote_with_scalar_category(tensor, other.dtype);
    if let Some(narrow @ (ACL_FLOAT16 | ACL_BF16)) = common {
        for (name, scalar) in [("other", other)].into_iter().chain(alpha.map(|alpha| ("alpha", alpha))) {
            if !survives_rounding(scalar_as(name, scalar, ACL_FLOAT)?, narrow) {
                return Ok(Some(ACL_FLOAT));
            }
        }
    }
    Ok(common)
}

fn survives_rounding(float: Scalar, dtype: DataType) -> bool {
    let rounded = convert_scalar(convert_scalar(float, dtype), ACL_FLOAT);
    (read_scalar::<f32>(rounded) - read_scalar::<f32>(float)).abs() <= f32::EPSILON
}
