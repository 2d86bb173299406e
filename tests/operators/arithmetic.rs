//! The type in which a scalar is added or multiplied.

use aclsim::DataType::{self, *};
use aclsim::*;

use crate::device::{A2, Device, REGISTER_BASED, run};
use crate::tensor::{Scalar, Tensor, blank};

#[test]
fn products_differ_in_the_type_that_a_scalar_takes() {
    let result = |product, dtype: DataType, multiplies: bool| {
        let device = Device::of(product);
        let (input, out) = (Tensor::of(dtype, &[1], &[3]), blank(ACL_DOUBLE, &[1]));
        let (other, one) = (Scalar::of(ACL_DOUBLE, 0.1), Scalar::of(ACL_INT32, 1.0));
        match multiplies {
            true => run!(device, aclnnMuls, &input, &other, &out).is_clean(),
            false => run!(device, aclnnAdds, &input, &other, &one, &out).is_clean(),
        }
        out.values()[0]
    };
    assert_eq!(result(A2, ACL_INT32, false), 3.0 + 0.1);
    assert_eq!(result(REGISTER_BASED, ACL_INT32, false), f64::from(3.0f32 + 0.1));
    assert_eq!(result(A2, ACL_FLOAT16, false), 3.099609375);
    assert_eq!(result(REGISTER_BASED, ACL_FLOAT16, false), f64::from(3.0f32 + 0.1));
    assert_eq!(result(A2, ACL_FLOAT16, true), 0.2998046875);
    assert_eq!(result(REGISTER_BASED, ACL_FLOAT16, true), 0.300048828125);
}
