//! The link settings of the adapter's library.

fn main() {
    println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libaclsim_adapter.so,-z,nodelete");
    // The older kind of search path, which comes before `LD_LIBRARY_PATH` and so before a real toolkit.
    println!("cargo::rustc-link-arg-cdylib=-Wl,--disable-new-dtags,-rpath,$ORIGIN");
}
