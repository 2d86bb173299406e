//! The `aclsim` command.

fn main() {}
