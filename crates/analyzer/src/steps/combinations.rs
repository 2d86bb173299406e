//! The registered combinations of dtypes and formats: the columns of the registration's lists.

use super::registration::{Registration, Slot};
use crate::cpp::ast::Symbol;
use crate::distinct::distinct;
use crate::model::Combination;
use crate::platform::{dtype_name, format_name};

pub fn combinations(registration: &Registration) -> Vec<Combination> {
    let slots: Vec<&Slot> = registration.inputs.iter().chain(&registration.outputs).collect();
    let lengths = slots.iter().flat_map(|slot| {
        [slot.has_columns.then_some(slot.dtypes.len()), slot.has_format_columns.then_some(slot.formats.len())]
    });
    let count = lengths.flatten().max().filter(|_| slots.iter().any(|slot| slot.has_columns)).unwrap_or(0);
    // A list of another length says only which values there are.
    let in_column = |list: &[Symbol], has_columns: bool, column: usize| match list {
        _ if has_columns && list.len() == count => Some(list[column].clone()),
        [first, rest @ ..] if rest.iter().all(|other| other == first) => Some(first.clone()),
        _ => None,
    };
    distinct((0..count).map(|column| {
        Combination {
            dtypes: slots.iter().map(|slot| dtype_name(&in_column(&slot.dtypes, slot.has_columns, column)?)).collect(),
            formats: slots
                .iter()
                .map(|slot| Some(format_name(&in_column(&slot.formats, slot.has_format_columns, column)?)))
                .collect(),
        }
    }))
}
