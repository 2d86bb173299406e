//! The return address of the export that is running.

use crate::base::Site;

/// Every function from the export down to this one must be inlined into the export.
#[inline(always)]
pub fn here(function: &'static str) -> Site {
    let in_exports_frame = 0u8;
    // One byte back lands in the calling instruction, whose line may differ from that of the next.
    Site::new(return_address(std::hint::black_box(&in_exports_frame)).saturating_sub(1), function)
}

/// Out of line, so that the export's own frame is sure to be set up.
#[cfg(all(frame_pointers, any(target_arch = "x86_64", target_arch = "aarch64")))]
#[inline(never)]
fn return_address(_: &u8) -> usize {
    let address;
    // SAFETY: with frame pointers, each frame record holds the caller's record and then the return address. Two are
    // read, this function's and the export's, and both were compiled with them.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("mov {0}, [rbp]", "mov {0}, [{0} + 8]", out(reg) address, options(readonly, preserves_flags));
        // XPACLRI removes a pointer signature, and does nothing on cores that have none.
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("ldr x30, [x29]", "ldr x30, [x30, 8]", "hint 7", out("x30") address, options(readonly, preserves_flags));
    }
    address
}

/// The caller's frame is the first that lies above a variable of the export.
#[cfg(not(all(frame_pointers, any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[inline(never)]
fn return_address(in_exports_frame: &u8) -> usize {
    let (limit, mut address) = (std::ptr::from_ref(in_exports_frame).addr(), 0);
    let visit = |frame: &backtrace::Frame| {
        address = frame.ip().addr();
        frame.sp().addr() <= limit
    };
    // SAFETY: on Linux this calls `_Unwind_Backtrace`, which is thread-safe; only resolving symbols needs the lock.
    unsafe { backtrace::trace_unsynchronized(visit) };
    address
}
