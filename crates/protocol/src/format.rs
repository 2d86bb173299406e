//! Tensor formats.

use strum::{Display, VariantArray};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[allow(non_camel_case_types)]
pub enum Format {
    ACL_FORMAT_UNDEFINED = -1,
    ACL_FORMAT_NCHW = 0,
    ACL_FORMAT_NHWC = 1,
    ACL_FORMAT_ND = 2,
    ACL_FORMAT_NC1HWC0 = 3,
    ACL_FORMAT_FRACTAL_Z = 4,
    ACL_FORMAT_NC1HWC0_C04 = 12,
    ACL_FORMAT_HWCN = 16,
    ACL_FORMAT_NDHWC = 27,
    ACL_FORMAT_FRACTAL_NZ = 29,
    ACL_FORMAT_NCDHW = 30,
    ACL_FORMAT_NDC1HWC0 = 32,
    ACL_FRACTAL_Z_3D = 33,
    ACL_FORMAT_NC = 35,
    ACL_FORMAT_NCL = 47,
    ACL_FORMAT_FRACTAL_NZ_C0_16 = 50,
    ACL_FORMAT_FRACTAL_NZ_C0_32 = 51,
    ACL_FORMAT_FRACTAL_NZ_C0_2 = 52,
    ACL_FORMAT_FRACTAL_NZ_C0_4 = 53,
    ACL_FORMAT_FRACTAL_NZ_C0_8 = 54,
}

impl Format {
    /// Whether the elements lie where the strides say.
    pub fn is_strided(self) -> bool {
        !self.is_private() && self != Format::ACL_FORMAT_UNDEFINED
    }

    /// Whether the format is one of the device's own tiled layouts.
    pub fn is_private(self) -> bool {
        use Format::*;
        matches!(
            self,
            ACL_FORMAT_NC1HWC0
                | ACL_FORMAT_NC1HWC0_C04
                | ACL_FORMAT_NDC1HWC0
                | ACL_FORMAT_FRACTAL_Z
                | ACL_FRACTAL_Z_3D
                | ACL_FORMAT_FRACTAL_NZ
                | ACL_FORMAT_FRACTAL_NZ_C0_2
                | ACL_FORMAT_FRACTAL_NZ_C0_4
                | ACL_FORMAT_FRACTAL_NZ_C0_8
                | ACL_FORMAT_FRACTAL_NZ_C0_16
                | ACL_FORMAT_FRACTAL_NZ_C0_32
        )
    }
}
