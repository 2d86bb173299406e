//! Finds the memory of a plan's operands at the moment of a launch.

use std::ops::Range;

use smallvec::SmallVec;

use super::State;
use super::memory::{Pool, Region};
use super::overlaps::{check_overlaps, may_coincide};
use super::queue::Compute;
use crate::base::status::*;
use crate::base::{Access, Accesses, Error, Finding, Footprint, Kind, Operand, Part, Result, Role, Use};

/// Further out, a card is sure to meet unmapped memory and fault.
const LONGEST_OVERRUN: usize = 256 << 20;

/// What a launch adds to its plan.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub device: usize,
    /// `None` where the program has not provided one, and may go on all the same.
    pub workspace: Option<usize>,
    /// Whether the card would write a contiguous output where it was in phase one, even if it has moved since.
    pub keeps_old_outputs: bool,
}

struct Bindings<'a> {
    accesses: &'a mut Accesses,
    regions: &'a mut SmallVec<[Region; 4]>,
}

impl Bindings<'_> {
    /// Inlined, so that both are built in their places.
    #[inline(always)]
    fn add(&mut self, name: &'static str, bytes: Footprint, writes: bool, part: Option<Part>, region: Region) {
        self.accesses.push(Access { name, bytes, writes, allocation: region.allocation(), part });
        self.regions.push(region);
    }
}

impl State {
    /// Adds a region and an access for each operand that has elements, and last for the workspace.
    pub(super) fn bind_all(&mut self, compute: &mut Compute, accesses: &mut Accesses, place: Place) -> Result<()> {
        let Place { device, workspace, keeps_old_outputs } = place;
        let Compute { work, regions, is_staged, .. } = compute;
        let mut bound = Bindings { accesses, regions };
        for (position, operand, usage) in work.operands.in_memory() {
            let stays = keeps_old_outputs && matches!(usage, Use::Writes { .. }) && operand.described().is_contiguous();
            let (name, bytes, address) = (operand.name, operand.footprint(), self.address_of(operand, stays)?);
            // Only a checked address is safe to add to.
            let origin = || address + bytes.extent().start;
            let part = || usage.is_partial().then(|| Part { position: position as u32, origin: origin() });
            if let Some(region) = self.memory.resolve_usual(address, bytes.extent(), device) {
                bound.add(name, bytes.shifted(address), usage.writes(), part(), region);
                continue;
            }
            let region = self.bind(name, address, bytes.extent(), device).or_else(|mut error| {
                let created = self.descriptors.tensors.created(operand.handle).map(|site| (Role::Creation, site));
                error.finding.iter_mut().for_each(|finding| finding.related.extend(created));
                *is_staged = true;
                self.bind_overrun(error, name, address, bytes.extent(), device)
            })?;
            bound.add(name, inside(bytes.shifted(address), &region), usage.writes(), part(), region);
        }
        match workspace {
            Some(workspace) => {
                let (name, size) = ("workspace", work.workspace_size());
                if let Some(region) = self.memory.resolve_usual(workspace, 0..size, device) {
                    bound.add(name, Footprint::contiguous(workspace, size), true, None, region);
                } else {
                    let region = self.bind(name, workspace, 0..size, device).or_else(|error| {
                        *is_staged = true;
                        self.bind_overrun(as_workspace_mistake(error), name, workspace, 0..size, device)
                    })?;
                    bound.add(name, inside(Footprint::contiguous(workspace, size), &region), true, None, region);
                }
            }
            None => *is_staged = true,
        }
        let overlap = check_overlaps(&work.operands, accesses).err();
        let alias = self.complete_accesses(accesses, regions.iter(), |a, b| may_coincide(&work.operands, a, b));
        overlap.or(alias).map_or(Ok(()), |finding| {
            *is_staged = true;
            self.tolerate(finding, ACLNN_ERR_PARAM_INVALID)
        })
    }

    /// The tensor's address of the moment, unless it `stays` where it was.
    fn address_of(&mut self, operand: &Operand, stays: bool) -> Result<usize> {
        let (name, tensor) = (operand.name, self.descriptors.tensors.get(operand.name, operand.handle)?);
        let (address, old) = (tensor.address, operand.address);
        if !tensor.has_layout(operand.described()) {
            let message = format!("{name} was given another layout after phase one; only its address may change");
            return Err(Error::invalid(message));
        }
        if stays && address != old {
            let message = format!(
                "{name} has moved to {address:#x} since phase one, but the executor is not repeatable, so the card \
                 writes the result at the old address, {old:#x}"
            );
            self.report(self.site, &Finding::new(Kind::ExecutorReuse, message));
            return Ok(old);
        }
        Ok(address)
    }

    /// If `error` is an overrun that a card lets pass, and the program may go on: the part inside the allocation.
    fn bind_overrun(
        &mut self,
        error: Error,
        name: &'static str,
        address: usize,
        offsets: Range<usize>,
        device: usize,
    ) -> Result<Region> {
        let is_overrun = |finding: &&Finding| matches!(finding.kind, Kind::OutOfBounds | Kind::Workspace);
        let inside = self.memory.inside(address..address.saturating_add(offsets.end));
        let inside = inside.filter(|inside| inside.start == address && offsets.end - inside.len() <= LONGEST_OVERRUN);
        let (Some(finding), Some(inside)) = (error.finding.as_deref().filter(is_overrun), inside) else {
            return Err(error);
        };
        self.tolerate(finding.clone(), error.status)?;
        self.bind(name, address, offsets.start.min(inside.len())..inside.len(), device)
    }

    pub(super) fn bind(
        &self,
        name: &'static str,
        address: usize,
        offsets: Range<usize>,
        device: usize,
    ) -> Result<Region> {
        let refuse = |finding: Finding| finding.refuse(ACLNN_ERR_PARAM_INVALID);
        let on_host =
            |what: String| Finding::new(Kind::HostMemoryAsDevice, format!("{name} {what}; it must be device memory"));
        if address == 0 {
            return Err(on_host("has a null address".to_owned()).refuse(ACLNN_ERR_PARAM_NULLPTR));
        }
        let region = self.memory.resolve(name, address, offsets).map_err(refuse)?;
        let region = region.ok_or_else(|| refuse(on_host(format!("is at {address:#x}, in host memory"))))?;
        let refuse_region = |finding: Finding| refuse(finding.with(Role::Allocation, region.allocation()));
        match region.pool {
            Pool::Device(owner) if owner == device => Ok(region),
            Pool::Device(owner) => match self.check_access(name, device, owner) {
                Err(finding) if !region.is_granted_to(device) => Err(refuse_region(finding)),
                _ => Ok(region),
            },
            Pool::Pinned => {
                let mapped = self.memory.mapped_in_place(&region, device);
                mapped.ok_or_else(|| refuse_region(on_host(format!("is at {address:#x}, in pinned host memory"))))
            }
        }
    }
}

/// Those of `bytes` that lie in the region, which starts with them. Where no one footprint can say that, the gaps
/// count too.
fn inside(bytes: Footprint, region: &Region) -> Footprint {
    let (start, length) = (bytes.extent().start, region.bytes().len());
    if bytes.extent().len() <= length {
        return bytes;
    }
    match bytes.clipped(&(start..start + length)).as_slice() {
        [only] => only.clone(),
        _ => Footprint::contiguous(start, length),
    }
}

/// A workspace that leaves its allocation is smaller than phase one asked for, whatever size was passed with it.
fn as_workspace_mistake(mut error: Error) -> Error {
    if let Some(finding) = error.finding.as_mut().filter(|finding| finding.kind == Kind::OutOfBounds) {
        finding.kind = Kind::Workspace;
    }
    error
}
