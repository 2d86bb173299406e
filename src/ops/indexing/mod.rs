//! Reads and writes through indices.

mod advanced;
pub mod bad_index;
pub mod embedding;
pub mod embedding_dense_backward;
pub mod gather;
pub mod gather_nd;
pub mod gather_v2;
pub mod gather_v3;
pub mod index;
pub mod index_add;
pub mod index_copy;
pub mod index_fill;
pub mod index_put;
pub mod index_select;
mod lookup;
pub mod masked;
pub mod nonzero;
pub mod scatter;
mod scatter_route;
pub mod take;
mod update;
