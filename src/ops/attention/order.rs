//! The orders in which a tensor has its batch, heads, tokens and channels.

use std::ops::Deref;

use crate::ops::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Bsh,
    Sbh,
    Bsnd,
    Bnsd,
}

impl Order {
    pub fn rank(self) -> usize {
        if matches!(self, Order::Bsh | Order::Sbh) { 3 } else { 4 }
    }

    pub fn token_axis(self) -> usize {
        match self {
            Order::Sbh => 0,
            Order::Bsh | Order::Bsnd => 1,
            Order::Bnsd => 2,
        }
    }

    /// Checks that the tensor has these lengths in this order, and gives it as `[batch, head, token, channel]`.
    pub fn arrange<T>(self, tensor: &T, [batch, heads, tokens, depth]: [usize; 4]) -> Result<T>
    where
        T: Restride + Clone + Deref<Target = Operand>,
    {
        let split = || tensor.unflattened(2, &[heads, depth]);
        let width = heads.saturating_mul(depth);
        match self {
            Order::Bsh => validate::shape_is(tensor, &[batch, tokens, width]).map(|()| split().permuted(&[0, 2, 1, 3])),
            Order::Sbh => validate::shape_is(tensor, &[tokens, batch, width]).map(|()| split().permuted(&[1, 2, 0, 3])),
            Order::Bsnd => {
                validate::shape_is(tensor, &[batch, tokens, heads, depth]).map(|()| tensor.permuted(&[0, 2, 1, 3]))
            }
            Order::Bnsd => validate::shape_is(tensor, &[batch, heads, tokens, depth]).map(|()| tensor.clone()),
        }
    }
}
