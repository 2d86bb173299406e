//! The types of the exports' parameters. The headers declare these names themselves.
#![allow(non_camel_case_types)]

use std::ffi::{c_int, c_void};

use crate::base::{DataType, Format, Result, Status};

pub type aclError = c_int;
pub type aclnnStatus = i32;
pub type aclFloat16 = u16;

pub type aclrtContext = *mut c_void;
pub type aclrtStream = *mut c_void;
pub type aclrtEvent = *mut c_void;
pub type aclrtNotify = *mut c_void;
pub type aclrtAllocator = *mut c_void;
pub type aclrtAllocatorAddr = *mut c_void;
pub type aclrtAllocatorBlock = *mut c_void;
pub type aclrtAllocatorDesc = *mut c_void;
pub type aclrtDrvMemHandle = *mut c_void;
pub type aclmdlRI = *mut c_void;
pub type aclmdlRICondHandle = *mut c_void;
pub type aclrtTaskGrp = *mut c_void;
pub type aclrtLabel = *mut c_void;
pub type aclrtLabelList = *mut c_void;
pub type HcclComm = *mut c_void;

macro_rules! opaque_types {
    ($($name:ident),*) => {$(
        /// Only ever seen behind a pointer, which is a handle and is never dereferenced.
        #[repr(C)]
        pub struct $name([u8; 0]);
    )*};
}

opaque_types!(aclTensor, aclScalar, aclIntArray, aclFloatArray, aclBoolArray, aclTensorList, aclScalarList);
opaque_types!(aclOpExecutor, aclDataBuffer);

/// The pointer that the program holds for a handle.
pub(crate) fn from_handle<T>(handle: usize) -> *mut T {
    std::ptr::without_provenance_mut(handle)
}

macro_rules! enum_codes {
    ($($name:ident),*) => {$(
        /// A C enum as it arrives. C may pass any number, so it is converted with a check.
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub c_int);

        impl $name {
            pub fn code(self) -> c_int {
                self.0
            }
        }
    )*};
}

enum_codes!(aclDataType, aclFormat, aclrtRunMode, aclrtLastErrLevel, aclrtStreamStatus, aclrtCallbackBlockType);
enum_codes!(aclrtEventStatus, aclrtEventRecordedStatus, aclrtMemcpyKind, aclrtMemMallocPolicy, aclrtMemAttr);
enum_codes!(aclrtHostRegisterType, aclrtMemAccessFlags, aclrtMemSharedHandleType, aclrtReduceKind);
enum_codes!(aclrtRandomNumFuncType);
enum_codes!(aclrtMemHandleType, aclrtMemAllocationType, aclrtMemLocationType, aclrtMemGranularityOptions);
enum_codes!(aclCannAttr, aclDeviceInfo, aclrtDevAttr, aclrtDevFeatureType, aclrtDevResLimitType, aclrtErrorType);
enum_codes!(aclrtFloatOverflowMode, aclSysParamOpt, aclCompileOpt, aclCANNPackageName, HcclResult, HcclConfig);
enum_codes!(aclrtAicoreErrorType, aclrtEventWaitStatus, aclrtMallocAttrType);
enum_codes!(aclmdlRICaptureMode, aclmdlRICaptureStatus, aclmdlRICondHandleFlag, aclmdlRICondTaskType);
enum_codes!(aclrtCondition, aclrtCompareDataType, aclrtStreamAttr);
enum_codes!(HcclDataType, HcclReduceOp, HcclSendRecvType);

pub(crate) trait Require {
    type Known;

    /// The value of an argument; a number that the enum does not have is refused with `status`.
    fn require(self, name: &str, status: Status) -> Result<Self::Known>;
}

/// Ties a code to the enum that names its values.
macro_rules! c_enum {
    ($code:ty, $known:ty) => {
        impl $code {
            /// `None` for a number that the enum does not have.
            pub fn known(self) -> Option<$known> {
                <$known as strum::VariantArray>::VARIANTS.iter().copied().find(|&known| Self::from(known) == self)
            }
        }

        impl $crate::boundary::c_types::Require for $code {
            type Known = $known;

            fn require(self, name: &str, status: $crate::base::Status) -> $crate::base::Result<$known> {
                let codes = <$known as strum::VariantArray>::VARIANTS.iter().map(|&known| Self::from(known).code());
                self.known().ok_or_else(|| {
                    let (code, kind, codes) = (self.code(), stringify!($code), Vec::from_iter(codes));
                    let message = format!("{name} is {code}; it must be an {kind}, one of {codes:?}");
                    $crate::base::Error::new(status, message)
                })
            }
        }

        impl From<$known> for $code {
            fn from(known: $known) -> Self {
                Self(known as std::ffi::c_int)
            }
        }
    };
}

pub(crate) use c_enum;

c_enum!(aclDataType, DataType);
c_enum!(aclFormat, Format);
