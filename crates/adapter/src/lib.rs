//! `libaclsim_adapter.so`: what `torch-npu` needs beside the simulator. It has no state of its own.
//!
//! The toolkit shows it under the names of vendor libraries that ordinary programs do not link, so for them an absent
//! function stays a link error. Exports that ignore their arguments declare none, which the C ABIs allow.
#![allow(non_snake_case)]

/// Exports `$symbol`, which refuses and says that aclsim lacks `$what`.
macro_rules! absent {
    ($symbol:expr) => {
        absent!($symbol, $symbol);
    };
    ($symbol:expr, $what:expr) => {
        const _: () = {
            #[unsafe(export_name = $symbol)]
            extern "C" fn refuse() -> std::ffi::c_int {
                // SAFETY: the text ends with a null.
                unsafe { $crate::simulator::refuse(concat!($what, "\0").as_ptr().cast()) }
            }
        };
    };
}

mod blocks;
mod functions;
mod operators;
mod pair;
mod simulator;
