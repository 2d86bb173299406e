//! The exit status that all subcommands share.

/// The command itself cannot do its job, as for a bad option.
pub const TROUBLE: u8 = 2;
