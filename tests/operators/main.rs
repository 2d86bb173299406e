//! Every operator, through its exported C functions.

mod arithmetic;
mod bad_indices;
mod conversion;
mod device;
mod manual;
mod oracle;
mod reading;
mod statuses;
mod tensor;
mod writing;
