//! The types of an operator's parameters. `build/c_type.rs` says what each is in C.

use std::ops::Deref;
use std::sync::Arc;

use super::{DataType, Element, Error, Layout, Restride, Result, Storage};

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
    /// Whether the card's kernel takes its memory as it lies, so that no rule of packing applies.
    pub is_taken_as_stored: bool,
    /// Whether it is copied before anything is written, on the card and here, so that an output may overlap it.
    pub is_copied_first: bool,
}

impl Operand {
    pub fn new(name: &'static str, handle: usize, address: usize, layout: Arc<Layout>) -> Operand {
        Operand {
            name,
            handle,
            address,
            described: layout,
            restrided: None,
            is_taken_as_stored: false,
            is_copied_first: false,
        }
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

    fn recast(&self, dtype: DataType, dims: &[usize]) -> Result<Operand> {
        let layout = Layout::recast(self, dtype, dims).ok_or_else(|| {
            Error::invalid(format!(
                "{} is stored as {dims:?} of {dtype}; its size in bytes must stay below 2^62",
                self.name
            ))
        })?;
        Ok(Operand { restrided: Some(Arc::new(layout)), is_taken_as_stored: true, ..self.clone() })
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

impl In {
    /// For a kernel that reads it without packing it first.
    pub fn unpacked(self) -> In {
        In(Operand { is_taken_as_stored: true, ..self.0 })
    }

    /// See [`Operand::is_copied_first`]. The kernel must make that copy.
    pub fn copied_first(self, is_copied_first: bool) -> In {
        In(Operand { is_copied_first, ..self.0 })
    }

    /// Its memory as a contiguous tensor of another type and shape, such as that of a private format with its padding.
    pub fn recast(&self, dtype: DataType, dims: &[usize]) -> Result<In> {
        self.0.recast(dtype, dims).map(In)
    }

    /// The same bits as another type of their width.
    pub fn retyped(self, dtype: DataType) -> In {
        In(Operand { restrided: Some(Arc::new(Layout::retyped(&self, dtype))), ..self.0 })
    }
}

impl Out {
    /// As [`In::recast`]. It may overwrite the very tensor that it is made of.
    pub fn recast(&self, dtype: DataType, dims: &[usize]) -> Result<Out> {
        self.0.recast(dtype, dims).map(Out)
    }

    /// As many elements as it has, side by side from its first one on.
    pub fn flattened(self) -> Out {
        Out(Operand { restrided: Some(Arc::new(Layout::flattened(&self))), ..self.0 })
    }
}

impl InOut {
    /// As phase two finds it once its plan has given it this storage.
    pub fn stored_in(self, storage: &Storage) -> InOut {
        InOut(Operand { described: Arc::new(self.described.stored_in(storage)), ..self.0 })
    }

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
#[expect(dead_code, reason = "no operator takes an aclFloatArray yet")]
pub type Floats = Named<Vec<f32>>;
pub type Bools = Named<Vec<bool>>;
pub type Text = Named<String>;
pub type List<T> = Named<Vec<T>>;

/// An output that the vendor's prototype declares `const`.
pub type Const<T> = T;
/// An input that the vendor's prototype does not declare `const`.
pub type Mut<T> = T;
