//! Labels: places in a built model that a number in device memory can choose between.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::branches::{Branch, Label, Rule};
use super::misuse;
use super::nodes::Step;
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::runtime::handles::HandleKind;
use crate::runtime::leaks::Leaks;
use crate::runtime::{Handle, State, Table};

/// In a process, and in a list.
pub const MOST_LABELS: usize = 65535;

pub(super) struct Labels {
    single: Table<Label>,
    alive: usize,
    lists: Table<Vec<Label>>,
}

impl Default for Labels {
    fn default() -> Labels {
        Labels { single: Table::new(HandleKind::Label), alive: 0, lists: Table::new(HandleKind::LabelList) }
    }
}

impl Labels {
    pub fn list_leaks(&self, leaks: &mut Leaks) {
        leaks.add_table(&self.single, &BTreeSet::new());
        leaks.add_table(&self.lists, &BTreeSet::new());
    }
}

impl State {
    pub fn create_label(&mut self) -> Result<Handle> {
        self.current_context()?;
        let labels = &mut self.graphs.labels;
        if labels.alive == MOST_LABELS {
            let message = format!("{MOST_LABELS} labels are alive, the most that a process can have");
            return Err(Error::new(ACL_ERROR_RT_INTERNAL_ERROR, message));
        }
        labels.single.insert(Label::default(), self.site).inspect(|_| labels.alive += 1)
    }

    pub fn destroy_label(&mut self, handle: Handle) -> Result<()> {
        let labels = &mut self.graphs.labels;
        labels.single.remove("label", handle, self.site).map(|_| labels.alive -= 1)
    }

    pub fn create_label_list(&mut self, members: &[Handle]) -> Result<Handle> {
        self.current_context()?;
        let labels = &mut self.graphs.labels;
        let members =
            members.iter().enumerate().map(|(at, &label)| labels.single.get(&format!("labels[{at}]"), label).cloned());
        labels.lists.insert(members.collect::<Result<_>>()?, self.site)
    }

    pub fn destroy_label_list(&mut self, handle: Handle) -> Result<()> {
        self.graphs.labels.lists.remove("labelList", handle, self.site).map(drop)
    }

    pub fn set_label(&mut self, handle: Handle, stream: Handle) -> Result<()> {
        let label = self.graphs.labels.single.get("label", handle)?.clone();
        let lane = self.bound_lane("stream", stream, None)?;
        // The table holds it, and so does this call.
        if Arc::strong_count(&label) == 2 {
            let message = "label is in no list; call aclrtCreateLabelList before aclrtSetLabel";
            return Err(misuse(ACL_ERROR_RT_INTERNAL_ERROR, message));
        }
        let place = (lane, self.graphs.lane_mut(lane)?.nodes.len());
        label.set(place).map_err(|_| misuse(ACL_ERROR_RT_INTERNAL_ERROR, "label is already set; it has one place"))
    }

    /// To one of the first `count` labels of the list.
    pub fn add_jump(&mut self, index: usize, count: u32, list: Handle, stream: Handle) -> Result<()> {
        let labels = self.graphs.labels.lists.get("labelList", list)?;
        let Some(labels) = labels.get(..count as usize).filter(|_| count > 0) else {
            let message =
                format!("maxValue is {count}; it must be from 1 to the length of labelList, {}", labels.len());
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        };
        let rule = Rule::Jump(labels.to_vec());
        let lane = self.bound_lane("stream", stream, None)?;
        let operands = vec![self.number_at("ptr", index, size_of::<u32>())?];
        self.append(lane, Step::Branch(Branch { operands, rule })).map(drop)
    }
}
