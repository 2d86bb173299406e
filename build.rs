//! The operators' exports, the link settings of the shared library, and what its code and tests must know of the build.

mod build {
    mod c_type;
    pub mod exports;
    mod null_status;
    pub mod signature;
}

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=src/ops");
    match build::signature::read_all(Path::new("src/ops")) {
        Ok(signatures) => {
            let out = env::var_os("OUT_DIR").expect("Cargo sets it");
            build::exports::write(&signatures, Path::new(&out)).expect("OUT_DIR is writable");
        }
        Err(problem) => println!("cargo::error={problem}"),
    }

    // The vendor's library names are links to this one file, and the loader tells by this name that they are the same.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libaclsim.so");
    // Worker threads and signal handlers outlive `dlclose`, so the code must too.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");

    for variable in ["TARGET", "HOST"] {
        println!("cargo::rustc-env={variable}={}", env::var(variable).expect("Cargo sets it"));
    }

    println!("cargo::rustc-check-cfg=cfg(frame_pointers)");
    if forces_frame_pointers(&env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default()) {
        println!("cargo::rustc-cfg=frame_pointers");
    }
}

/// The last mention decides, as it does for rustc.
fn forces_frame_pointers(flags: &str) -> bool {
    let mut values = flags.split('\x1f').filter_map(|flag| Some(flag.split_once("force-frame-pointers")?.1));
    values.next_back().is_some_and(|value| matches!(value, "" | "=yes" | "=y" | "=on" | "=true"))
}
