//! Tests of the `aclsim` command as a user runs it, in one binary so that it is linked once.

mod adapter;
mod build_systems;
mod cases;
mod check;
mod coverage;
mod docs;
mod first_release;
mod install;
mod npu_smi;
mod own_operator;
mod run;
mod shell;
mod strict_link;
mod sweep;
mod verdict;
