//! The operators. Each file becomes the header `aclnnop/aclnn_<file>.h`.
#![allow(non_snake_case, clippy::missing_safety_doc)]

mod add;
mod cast;
mod copy;
mod embedding;
mod embedding_dense_backward;
mod gather;
mod gather_nd;
mod gather_v2;
mod gather_v3;
mod index_add;
mod index_copy;
mod index_select;
mod mul;
mod scatter;
mod scatter_add;
mod shared;
mod take;

pub use add::*;
pub use cast::*;
pub use copy::*;
pub use embedding::*;
pub use embedding_dense_backward::*;
pub use gather::*;
pub use gather_nd::*;
pub use gather_v2::*;
pub use gather_v3::*;
pub use index_add::*;
pub use index_copy::*;
pub use index_select::*;
pub use mul::*;
pub use scatter::*;
pub use scatter_add::*;
pub use take::*;
