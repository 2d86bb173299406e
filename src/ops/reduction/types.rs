//! The types that several reductions take.

use crate::ops::prelude::*;

/// What every product sorts.
pub const SORTABLE: Dtypes = Dtypes::of(Dtypes::INTEGERS).and(&[ACL_FLOAT, ACL_FLOAT16]);
pub const REALS: Dtypes = Dtypes::FLOATS.and(Dtypes::INTEGERS);
pub const POSITIONS: Dtypes = Dtypes::of(&[ACL_INT64]);
