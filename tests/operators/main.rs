//! What a stored case cannot say of an operator: faults, wording, and values that are known bit for bit.

mod arithmetic;
mod attention;
mod bad_indices;
mod bad_values;
mod conversion;
mod data_dependent;
mod device;
mod experts;
mod random;
mod reading;
mod report;
mod statuses;
mod tensor;
mod writing;
