//! The part of the vendor's stack that an export stands for.

use super::symbols::Detail;
use crate::base::Status;
use crate::base::status::{ACL_ERROR_INTERNAL_ERROR, ACLNN_ERR_INNER, HCCL_E_INTERNAL};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The calls of `acl/` that use a device.
    Runtime,
    /// Those that do not.
    Host,
    /// `aclnn/`: tensors, executors and their kin.
    Descriptors,
    Operators,
    /// `hccl/`.
    Collectives,
    /// `aclsim/`, which the vendor does not have.
    Simulator,
}

impl Layer {
    /// The status with which it reports a failure of its own.
    pub(super) fn internal_status(self) -> Status {
        match self {
            Layer::Runtime | Layer::Host | Layer::Simulator => ACL_ERROR_INTERNAL_ERROR,
            Layer::Descriptors | Layer::Operators => ACLNN_ERR_INNER,
            Layer::Collectives => HCCL_E_INTERNAL,
        }
    }

    /// A framework makes many descriptors for each operator, and its user can do nothing wrong with them.
    pub(super) fn detail(self, keeps_stacks: bool) -> Detail {
        match self {
            _ if keeps_stacks => Detail::Callers,
            Layer::Runtime | Layer::Operators | Layer::Collectives | Layer::Simulator => Detail::Line,
            Layer::Host | Layer::Descriptors => Detail::Address,
        }
    }

    pub(super) fn needs_device(self) -> bool {
        matches!(self, Layer::Runtime | Layer::Operators | Layer::Collectives)
    }
}
