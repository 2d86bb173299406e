//! `aclnn/acl_meta.h`: descriptors and executors.

mod array;
mod executor;
mod list;
mod tensor;

pub use array::*;
pub use executor::*;
pub use list::*;
pub use tensor::*;

use crate::base::Result;
use crate::boundary::{Call, Layer, Out, c_types::*};
use crate::runtime::{Descriptors, Table};

/// Picks the table of one kind of descriptor.
type Shelf<T> = fn(&mut Descriptors) -> &mut Table<T>;

/// The creators return null where other calls return a status.
#[inline(always)]
fn create<T, C>(function: &'static str, shelf: Shelf<T>, make: impl FnOnce(&mut Call) -> Result<T>) -> *mut C {
    let handle = Layer::Descriptors.create(function, |call| {
        let (descriptor, site) = (make(call)?, call.site);
        shelf(&mut call.descriptors).insert(descriptor, site)
    });
    handle.map_or(std::ptr::null_mut(), from_handle)
}

/// The destructors accept null.
#[inline(always)]
fn destroy<T>(function: &'static str, shelf: Shelf<T>, name: &str, handle: usize) -> aclnnStatus {
    Layer::Descriptors.call(function, |call| remove(call, shelf, name, handle).map(drop))
}

fn remove<T>(call: &mut Call, shelf: Shelf<T>, name: &str, handle: usize) -> Result<Option<T>> {
    let site = call.site;
    (handle != 0).then(|| shelf(&mut call.descriptors).remove(name, handle, site)).transpose()
}

/// # Safety
/// `size` must be null or writable.
#[inline(always)]
unsafe fn get_size<T>(
    function: &'static str,
    shelf: Shelf<Vec<T>>,
    name: &str,
    handle: usize,
    size: *mut u64,
) -> aclnnStatus {
    // SAFETY: the caller vouches for the pointer.
    let out = unsafe { Out::new("size", size) }.aclnn();
    Layer::Descriptors.produce(function, out, |call| Ok(shelf(&mut call.descriptors).get(name, handle)?.len() as u64))
}
