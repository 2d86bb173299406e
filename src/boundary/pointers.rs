//! Pointers from C. Making one of these is the export's one unsafe step; using it is safe and checked.

use std::ffi::{CStr, c_char};

use smallvec::SmallVec;

use super::call::Call;
use super::host_pages::{SMALLEST_PAGE, can_access};
use crate::base::status::*;
use crate::base::{Error, Result, Status};
use crate::runtime::is_handle;

/// The statuses for a null pointer and for any other bad one.
type Statuses = (Status, Status);
const RUNTIME: Statuses = (ACL_ERROR_INVALID_PARAM, ACL_ERROR_INVALID_PARAM);
const INNER: Statuses = (ACL_ERROR_RT_PARAM_INVALID, ACL_ERROR_RT_PARAM_INVALID);
const ACLNN: Statuses = (ACLNN_ERR_PARAM_NULLPTR, ACLNN_ERR_PARAM_INVALID);
const HCCL: Statuses = (HCCL_E_PTR, HCCL_E_PARA);

/// Catches the mistakes that have a name: null, a handle, and device memory.
fn check_address(call: &Call, name: &str, address: usize, (null, bad): Statuses) -> Result<()> {
    if address == 0 {
        return Err(Error::new(null, format!("{name} is null; it must point to host memory")));
    }
    if address < SMALLEST_PAGE || is_handle(address) {
        return Err(Error::new(bad, format!("{name} is {address:#x}; it must point to host memory")));
    }
    call.host_access_mistake(name, address).map_or(Ok(()), |finding| Err(finding.refuse(bad)))
}

/// Where an export writes a result.
pub struct Out<T> {
    name: &'static str,
    pointer: *mut T,
    statuses: Statuses,
}

/// An [`Out`] that has been checked.
pub struct Slot<T>(*mut T);

impl<T> Out<T> {
    /// # Safety
    /// `pointer` must be null, device memory, or writable for as many `T` as the call names until the export returns.
    pub unsafe fn new(name: &'static str, pointer: *mut T) -> Out<T> {
        Out { name, pointer, statuses: RUNTIME }
    }

    /// For the calls that answer with `aclnn` statuses.
    pub fn aclnn(self) -> Out<T> {
        Out { statuses: ACLNN, ..self }
    }

    pub fn hccl(self) -> Out<T> {
        Out { statuses: HCCL, ..self }
    }

    /// Of an array whose length the maker has vouched for.
    pub fn nth(&self, position: usize) -> Out<T> {
        Out { pointer: self.pointer.wrapping_add(position), ..*self }
    }

    /// For the calls that leave this pointer to the vendor's inner runtime, which has its own status.
    pub fn inner(self) -> Out<T> {
        Out { statuses: INNER, ..self }
    }

    pub fn is_null(&self) -> bool {
        self.pointer.is_null()
    }

    /// For a result that the caller may decline with a null pointer.
    pub fn check_optional(self, call: &Call) -> Result<Slot<T>> {
        if self.is_null() { Ok(Slot(self.pointer)) } else { self.check(call) }
    }

    pub fn check(self, call: &Call) -> Result<Slot<T>> {
        self.check_bytes(call, size_of::<T>())
    }

    /// For an array. `values` gives at most `count`, and is called only once there is room for them.
    pub fn write_all(
        self,
        call: &mut Call,
        count: usize,
        values: impl FnOnce(&mut Call) -> Result<Vec<T>>,
    ) -> Result<()> {
        let slot = self.check_bytes(call, count.saturating_mul(size_of::<T>()))?;
        for (position, value) in values(call)?.into_iter().take(count).enumerate() {
            Slot(slot.0.wrapping_add(position)).write(value);
        }
        Ok(())
    }

    fn check_bytes(self, call: &Call, bytes: usize) -> Result<Slot<T>> {
        let (name, address) = (self.name, self.pointer.addr());
        check_address(call, name, address, self.statuses)?;
        if !can_access(address, bytes, true) {
            let message = format!("{name} is {address:#x}; it must point to {bytes} bytes of writable host memory");
            return Err(Error::new(self.statuses.1, message));
        }
        Ok(Slot(self.pointer))
    }
}

impl<T> Slot<T> {
    pub fn write(self, value: T) {
        if !self.0.is_null() {
            // SAFETY: the maker of the `Out` vouched for the pointer, and the check ruled out the exceptions.
            unsafe { self.0.write_unaligned(value) }
        }
    }
}

impl<const N: usize> Out<[c_char; N]> {
    /// Needs room for the string and nothing after its end, since programs pass buffers that are just large enough.
    pub fn write_text<'a>(self, call: &Call, text: impl FnOnce() -> Result<&'a CStr>) -> Result<()> {
        check_address(call, self.name, self.pointer.addr(), self.statuses)?;
        let text = text()?;
        let length = text.count_bytes() + 1;
        assert!(length <= N);
        let slot = self.check_bytes(call, length)?;
        // SAFETY: as in `Slot::write`, and the string fits.
        unsafe { slot.0.cast::<c_char>().copy_from(text.as_ptr(), length) };
        Ok(())
    }
}

/// Values that an export reads.
pub struct In<T> {
    name: &'static str,
    pointer: *const T,
    statuses: Statuses,
}

impl<T: Copy> In<T> {
    /// # Safety
    /// `pointer` must be null, device memory, or readable for as many `T` as the call names until the export returns.
    /// Every bit pattern must be a valid `T`.
    pub unsafe fn new(name: &'static str, pointer: *const T) -> In<T> {
        In { name, pointer, statuses: RUNTIME }
    }

    /// For the calls that answer with `aclnn` statuses.
    pub fn aclnn(self) -> In<T> {
        In { statuses: ACLNN, ..self }
    }

    /// For the calls that leave this pointer to the vendor's inner runtime, which has its own status.
    pub fn inner(self) -> In<T> {
        In { statuses: INNER, ..self }
    }

    pub fn hccl(self) -> In<T> {
        In { statuses: HCCL, ..self }
    }

    pub fn is_null(&self) -> bool {
        self.pointer.is_null()
    }

    pub fn read_one(&self, call: &Call) -> Result<T> {
        Ok(self.read(call, 1)?[0])
    }

    pub fn read(&self, call: &Call, count: u64) -> Result<SmallVec<[T; 8]>> {
        let (name, address, mut values) = (self.name, self.pointer.addr(), SmallVec::new());
        if count == 0 {
            return Ok(values);
        }
        check_address(call, name, address, self.statuses)?;
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let is_plausible = count.checked_mul(size_of::<T>()).is_some_and(|bytes| can_access(address, bytes, false));
        if !is_plausible || values.try_reserve_exact(count).is_err() {
            let message = format!("{name} ({address:#x}) does not point to {count} readable values");
            return Err(Error::new(self.statuses.1, message));
        }
        // SAFETY: the maker vouched for the pointer and the count, and the checks ruled out the exceptions.
        values.extend((0..count).map(|position| unsafe { self.pointer.add(position).read_unaligned() }));
        Ok(values)
    }
}

/// A C string that an export reads.
pub struct Text(In<c_char>);

impl Text {
    /// # Safety
    /// `pointer` must be null, device memory, or a C string that stays as it is until the export returns.
    pub unsafe fn new(name: &'static str, pointer: *const c_char) -> Text {
        Text(In { name, pointer, statuses: RUNTIME })
    }

    pub fn hccl(self) -> Text {
        Text(self.0.hccl())
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn read(&self, call: &Call) -> Result<&CStr> {
        let In { name, pointer, statuses } = self.0;
        check_address(call, name, pointer.addr(), statuses)?;
        // Each page is checked before the search for the end goes into it.
        let mut rest = pointer;
        loop {
            if !can_access(rest.addr(), 1, false) {
                return Err(Error::new(
                    statuses.1,
                    format!("{name} ({pointer:p}) does not point to a readable string"),
                ));
            }
            let in_page = SMALLEST_PAGE - rest.addr() % SMALLEST_PAGE;
            // SAFETY: it reads no further than the end of the page that was just checked.
            if unsafe { libc::strnlen(rest, in_page) } < in_page {
                break;
            }
            rest = rest.wrapping_add(in_page);
        }
        // SAFETY: the maker vouched for the pointer, and the check ruled out the exceptions.
        Ok(unsafe { CStr::from_ptr(pointer) })
    }
}
