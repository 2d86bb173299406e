//! Tensors, scalars, arrays and lists. They live on the host and need no context.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::handles::HandleKind;
use super::leaks::Leaks;
use super::{Handle, Table};
use crate::base::{Descriptor, Element, Error, Layout, Operand, Result, Storage, dense_strides};

/// A model describes the same few hundred views again and again.
const REMEMBERED_VIEWS: usize = 1024;

pub struct Tensor {
    described: Arc<Described>,
    pub address: usize,
}

struct Described {
    descriptor: Descriptor,
    /// Creation accepts nonsense, so the verdict waits for the first operator.
    layout: Result<Arc<Layout>, String>,
}

impl Described {
    fn new(descriptor: Descriptor) -> Arc<Described> {
        Arc::new(Described { layout: Layout::new(&descriptor).map(Arc::new), descriptor })
    }
}

impl Tensor {
    pub fn descriptor(&self) -> &Descriptor {
        &self.described.descriptor
    }

    /// Makes it a contiguous tensor of this shape, at the same place.
    pub(super) fn resize(&mut self, dims: &[usize]) {
        let signed = |numbers: &[usize]| numbers.iter().map(|&number| number as i64).collect();
        let (strides, storage) = (signed(&dense_strides(dims)), signed(dims));
        self.described = Described::new(Descriptor { dims: signed(dims), strides, storage, ..*self.descriptor() });
    }

    /// As on the card, operators see the new format, and `aclGetFormat` still gives that of the view.
    pub(super) fn store_in(&mut self, storage: &Storage) {
        let layout = self.described.layout.clone().map(|layout| Arc::new(layout.stored_in(storage)));
        let storage = storage.dims.iter().map(|&length| length as i64).collect();
        self.described =
            Arc::new(Described { descriptor: Descriptor { storage, ..self.descriptor().clone() }, layout });
    }

    pub(super) fn has_layout(&self, layout: &Arc<Layout>) -> bool {
        self.described.layout.as_ref().is_ok_and(|own| Arc::ptr_eq(own, layout) || own == layout)
    }
}

pub struct Descriptors {
    pub tensors: Table<Tensor>,
    pub scalars: Table<Element>,
    pub int_arrays: Table<Vec<i64>>,
    pub float_arrays: Table<Vec<f32>>,
    pub bool_arrays: Table<Vec<u8>>,
    /// A list owns its members.
    pub tensor_lists: Table<Vec<Handle>>,
    pub scalar_lists: Table<Vec<Handle>>,
    /// Each buffer's address and size.
    pub data_buffers: Table<(usize, usize)>,
    /// By their fingerprints. A collision forgets the older.
    recent_views: Vec<Option<Arc<Described>>>,
}

impl Default for Descriptors {
    fn default() -> Descriptors {
        Descriptors {
            tensors: Table::new(HandleKind::Tensor),
            scalars: Table::new(HandleKind::Scalar),
            int_arrays: Table::new(HandleKind::IntArray),
            float_arrays: Table::new(HandleKind::FloatArray),
            bool_arrays: Table::new(HandleKind::BoolArray),
            tensor_lists: Table::new(HandleKind::TensorList),
            scalar_lists: Table::new(HandleKind::ScalarList),
            data_buffers: Table::new(HandleKind::DataBuffer),
            recent_views: vec![None; REMEMBERED_VIEWS],
        }
    }
}

impl Descriptors {
    pub fn describe(&mut self, descriptor: Descriptor, address: usize) -> Tensor {
        let described = match &mut self.recent_views[(descriptor.fingerprint() >> 32) as usize % REMEMBERED_VIEWS] {
            Some(known) if known.descriptor == descriptor => known,
            place => place.insert(Described::new(descriptor)),
        };
        Tensor { described: described.clone(), address }
    }

    #[inline(always)]
    pub fn operand(&self, name: &'static str, handle: Handle) -> Result<Operand> {
        let tensor = self.tensors.get(name, handle)?;
        match &tensor.described.layout {
            Ok(layout) => Ok(Operand::new(name, handle, tensor.address, layout.clone())),
            Err(problem) => Err(Error::invalid(format!("{name} {problem}"))),
        }
    }

    pub(super) fn list_leaks(&self, leaks: &mut Leaks) {
        // The members of a leaked list are that list's leak, not more of them.
        let lists = self.tensor_lists.iter().chain(self.scalar_lists.iter());
        let members: BTreeSet<_> = lists.flat_map(|(_, members, _)| members).copied().collect();
        leaks.add_table(&self.tensors, &members);
        leaks.add_table(&self.scalars, &members);
        leaks.add_table(&self.int_arrays, &members);
        leaks.add_table(&self.float_arrays, &members);
        leaks.add_table(&self.bool_arrays, &members);
        leaks.add_table(&self.tensor_lists, &members);
        leaks.add_table(&self.scalar_lists, &members);
        leaks.add_table(&self.data_buffers, &members);
    }
}
