//! The steps of the card's plans that keep an executor from being made repeatable.

use crate::base::{Card, NEWER, Operand, P310P, P910, Reuse};

const MEMORY_COPY: Reuse = Reuse::Never("its plan copies memory through the runtime");

/// The card moves a small tensor with a memory copy, and a larger one with a kernel.
pub fn reuse_after_move(card: &Card, tensor: &Operand) -> Reuse {
    let limits = [(NEWER, 400_000), (P910, 800_000), (P310P, 31)];
    let bytes = tensor.element_count() * tensor.dtype().size();
    let is_small = limits.into_iter().any(|(products, most)| card.is(products) && bytes <= most);
    if is_small { MEMORY_COPY } else { Reuse::Direct }
}

/// For a plan whose last step copies the program's own tensor `source`, unchanged, to `out`.
pub fn reuse_after_copy(card: &Card, source: &Operand, out: &Operand) -> Reuse {
    let is_plain = source.dtype() == out.dtype() && source.dims() == out.dims();
    match is_plain && source.is_contiguous() && out.is_contiguous() {
        true if source.starts_with(out) => Reuse::Never("its plan copies a tensor onto itself"),
        true => reuse_after_move(card, source),
        false => Reuse::Composed,
    }
}

/// The oldest products cannot compute straight into a part of a larger storage.
pub(super) fn reuse_after_writing(card: &Card, out: &Operand) -> Reuse {
    let out = out.described();
    let is_part = || out.is_contiguous() && out.storage_count() != out.offset() + out.element_count();
    if card.is(P910 | P310P) && is_part() { MEMORY_COPY } else { Reuse::Composed }
}
