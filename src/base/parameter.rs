//! The types of an operator's parameters. `build/c_type.rs` says what each is in C.

use std::ops::Deref;
use std::sync::Arc;

use super::{Element, Layout, Restride};

/// A tensor as one argument of an operator.
#[derive(Clone, Debug)]
pub struct Operand {
    /// The parameter's name in the C prototype, with the position for a member of a list.
    pub name: &'static str,
    /// Where phase two finds the address, which may change between the phases.
    pub handle: usize,
    /// The address in phase one.
    pub address: usize,
    described: Arc<Layout>,
    /// Set where the operator looks at a part of the tensor, or at its elements in another order.
    restrided: Option<Arc<Layout>>,
}

impl Operand {
    pub fn new(name: &'static str, handle: usize, address: usize, layout: Arc<Layout>) -> Operand {
        Operand { name, handle, address, described: layout, restrided: None }
    }

    /// Whether the two have their first element at one address in phase one.
    pub fn starts_with(&self, other: &Operand) -> bool {
        let start = |operand: &Operand| operand.address.wrapping_add(operand.footprint().extent().start);
        start(self) == start(other)
    }

    /// The layout that the program gave it.
    pub fn described(&self) -> &Arc<Layout> {
        &self.described
    }
}

impl Deref for Operand {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        self.restrided.as_ref().unwrap_or(&self.described)
    }
}

macro_rules! tensor_types {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name(pub(super) Operand);

        impl $name {
            /// For the C boundary, where the signature says which type a tensor gets.
            pub fn declared(operand: Operand) -> $name {
                $name(operand)
            }
        }

        impl Deref for $name {
            type Target = Operand;

            fn deref(&self) -> &Operand {
                &self.0
            }
        }

        impl Restride for $name {
            fn geometry(&self) -> (&[usize], &[usize]) {
                (self.dims(), self.strides())
            }

            fn restrided(&self, dims: &[usize], strides: &[usize], skipped: usize) -> $name {
                let layout = Layout::restrided(self, dims, strides, skipped);
                $name(Operand { restrided: Some(Arc::new(layout)), ..self.0.clone() })
            }
        }
    )*};
}

tensor_types!(
    /// A tensor that is only read.
    In,
    /// A tensor that is only written.
    Out,
    /// A tensor that is read and then written.
    InOut
);

impl Out {
    /// As many elements as it has, side by side from its first one on.
    pub fn flattened(self) -> Out {
        Out(Operand { restrided: Some(Arc::new(Layout::flattened(&self))), ..self.0 })
    }
}

impl InOut {
    /// The same tensor as an input and as an output, for an in-place form.
    pub fn split(self) -> (In, Out) {
        (In(self.0.clone()), Out(self.0))
    }
}

/// A value with the name of its parameter, for messages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Named<T> {
    pub name: &'static str,
    pub value: T,
}

impl<T> Deref for Named<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

pub type Int = Named<i64>;
pub type Scalar = Named<Element>;
pub type Scalars = Named<Vec<Scalar>>;
pub type Ints = Named<Vec<i64>>;
pub type Floats = Named<Vec<f32>>;
pub type Bools = Named<Vec<bool>>;
pub type Text = Named<String>;
pub type List<T> = Named<Vec<T>>;

/// An output that the vendor's prototype declares `const`.
pub type Const<T> = T;
/// An input that the vendor's prototype does not declare `const`.
pub type Mut<T> = T;
