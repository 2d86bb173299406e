//! Finds the memory of a plan's operands at the moment of a launch.

use super::State;
use super::memory::{Pool, Region};
use super::overlaps::{check_overlaps, may_coincide};
use super::queue::Compute;
use crate::base::status::*;
use crate::base::{Access, Accesses, Error, Finding, Footprint, Kind, Operand, Part, Result, Role, Use};

/// What a launch adds to its plan.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub device: usize,
    pub workspace: usize,
    /// Whether the card would write a contiguous output where it was in phase one, even if it has moved since.
    pub keeps_old_outputs: bool,
}

impl State {
    /// Adds a region and an access for each operand that has elements, and last for the workspace.
    pub(super) fn bind_all(&mut self, compute: &mut Compute, accesses: &mut Accesses, place: Place) -> Result<()> {
        let Place { device, workspace, keeps_old_outputs } = place;
        let Compute { work, regions, .. } = compute;
        let mut add = |name, address, bytes: &Footprint, writes, part, region: Region| {
            accesses.push(Access {
                name,
                bytes: bytes.shifted(address),
                writes,
                allocation: region.allocation(),
                part,
            });
            regions.push(region);
        };
        for (position, operand, usage) in work.operands.in_memory() {
            let stays = keeps_old_outputs && matches!(usage, Use::Writes { .. }) && operand.described().is_contiguous();
            let (address, region) = self.bind_operand(operand, stays, device)?;
            let part = usage
                .is_partial()
                .then_some(Part { position: position as u32, origin: address + operand.footprint().extent().start });
            add(operand.name, address, operand.footprint(), usage.writes(), part, region);
        }
        let bytes = Footprint::contiguous(0, work.workspace_size());
        let region = self.bind("workspace", workspace, &bytes, device).map_err(as_workspace_mistake)?;
        add("workspace", workspace, &bytes, true, None, region);
        let overlap = check_overlaps(&work.operands, accesses).err();
        let alias = self.complete_accesses(accesses, regions.iter(), |a, b| may_coincide(&work.operands, a, b));
        overlap.or(alias).map_or(Ok(()), |finding| Err(finding.refuse(ACLNN_ERR_PARAM_INVALID)))
    }

    /// The tensor's address of the moment, unless it `stays` where it was, and the memory of its view.
    fn bind_operand(&mut self, operand: &Operand, stays: bool, device: usize) -> Result<(usize, Region)> {
        let (name, tensor) = (operand.name, self.descriptors.tensors.get(operand.name, operand.handle)?);
        let (mut address, has_layout) = (tensor.address, tensor.has_layout(operand.described()));
        if stays && address != operand.address {
            let old = operand.address;
            let message = format!(
                "{name} has moved to {address:#x} since phase one, but the executor is not repeatable, so the card \
                 writes the result at the old address, {old:#x}"
            );
            self.report(self.site, &Finding::new(Kind::ExecutorReuse, message));
            address = old;
        }
        let tensors = &self.descriptors.tensors;
        let bound = if has_layout {
            self.bind(name, address, operand.footprint(), device).map(|region| (address, region))
        } else {
            Err(Error::invalid(format!("{name} was given another layout after phase one; only its address may change")))
        };
        bound.map_err(|mut error| {
            if let Some(finding) = &mut error.finding {
                finding.related.extend(tensors.created(operand.handle).map(|site| (Role::Creation, site)));
            }
            error
        })
    }

    fn bind(&self, name: &'static str, address: usize, bytes: &Footprint, device: usize) -> Result<Region> {
        let refuse = |finding: Finding| finding.refuse(ACLNN_ERR_PARAM_INVALID);
        let on_host =
            |what: String| Finding::new(Kind::HostMemoryAsDevice, format!("{name} {what}; it must be device memory"));
        if address == 0 {
            return Err(on_host("has a null address".to_owned()).refuse(ACLNN_ERR_PARAM_NULLPTR));
        }
        let region = self.memory.resolve(name, address, bytes.extent()).map_err(refuse)?;
        let region = region.ok_or_else(|| refuse(on_host(format!("is at {address:#x}, in host memory"))))?;
        let allocation = region.allocation();
        let Pool::Device(owner) = region.pool else {
            return Err(refuse(
                on_host(format!("is at {address:#x}, in pinned host memory")).with(Role::Allocation, allocation),
            ));
        };
        self.check_access(name, device, owner).map_err(|finding| refuse(finding.with(Role::Allocation, allocation)))?;
        Ok(region)
    }
}

/// A workspace that leaves its allocation is smaller than phase one asked for, whatever size was passed with it.
fn as_workspace_mistake(mut error: Error) -> Error {
    if let Some(finding) = error.finding.as_mut().filter(|finding| finding.kind == Kind::OutOfBounds) {
        finding.kind = Kind::Workspace;
    }
    error
}
