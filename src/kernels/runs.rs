//! Copies one run of evenly spaced elements.

use super::offsets::Run;

/// Copies elements of `width` bytes from the first view of `run`, which starts at `from`, to the second.
///
/// # Safety
/// The elements must be readable and writable, respectively.
pub unsafe fn copy_run(width: usize, from: *const u8, to: *mut u8, run: Run<2>) {
    // SAFETY: passed on to the caller.
    unsafe {
        match width {
            1 => copy_elements::<u8>(from.cast(), to.cast(), run),
            2 => copy_elements::<u16>(from.cast(), to.cast(), run),
            4 => copy_elements::<u32>(from.cast(), to.cast(), run),
            8 => copy_elements::<u64>(from.cast(), to.cast(), run),
            16 => copy_elements::<u128>(from.cast(), to.cast(), run),
            _ => unreachable!("an element of {width} bytes"),
        }
    }
}

/// # Safety
/// As for [`copy_run`]; the pointers may have any alignment.
unsafe fn copy_elements<T: Copy>(from: *const T, to: *mut T, Run { starts, steps, length }: Run<2>) {
    // SAFETY: only the elements of the run are accessed, and never through an aligned pointer.
    unsafe {
        let (from, to) = (from.add(starts[0]), to.add(starts[1]));
        match steps {
            [1, 1] => to.cast::<u8>().copy_from(from.cast(), length * size_of::<T>()),
            [0, 1] => {
                let value = from.read_unaligned();
                (0..length).for_each(|number| to.add(number).write_unaligned(value));
            }
            [from_step, to_step] => (0..length).for_each(|number| {
                to.add(number * to_step).write_unaligned(from.add(number * from_step).read_unaligned());
            }),
        }
    }
}
