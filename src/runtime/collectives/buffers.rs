//! An operation bound to memory.

use std::sync::Arc;

use super::messages::{Lane, Payload};
use super::{Operation, Piece, Reducer};
use crate::base::status::*;
use crate::base::{Access, Accesses, Error, Finding, Footprint, Kind, Result, Role};
use crate::runtime::State;
use crate::runtime::memory::{Detached, Region, read_bytes, write_bytes};

/// Its memory stays valid even if the program frees it.
pub struct Buffers {
    pub accesses: Accesses,
    /// Of the first accesses; the rest are their twins.
    regions: Vec<Region>,
    /// For each part, what it sends and what it receives.
    parts: Vec<[Option<Region>; 2]>,
    reduction: Option<Reducer>,
}

impl Operation {
    /// Those that are read or written, by address. A reduction's result is listed once.
    fn pieces(&self, written: bool) -> Vec<&Piece> {
        let pieces = self.parts.iter().map(|part| if written { &part.receives } else { &part.sends });
        let mut pieces: Vec<_> = pieces.filter(|piece| !piece.is_empty()).collect();
        pieces.sort_by_key(|piece| piece.addresses().start);
        if !written || self.reduction.is_some() {
            pieces.dedup();
        }
        pieces
    }
}

impl State {
    fn bind_piece(&self, piece: &Piece, device: usize) -> Result<Region> {
        let status = if piece.address == 0 { HCCL_E_PTR } else { HCCL_E_PARA };
        self.bind(piece.name, piece.address, piece.offsets.clone(), device).map_err(|error| error.with_status(status))
    }

    /// Done once for each call, even if its operation is bound later.
    pub(super) fn check_buffers(&mut self, operation: &Operation, rank: usize, device: usize) -> Result<()> {
        let (read, written) = (operation.pieces(false), operation.pieces(true));
        read.iter().chain(&written).try_for_each(|piece| self.bind_piece(piece, device).map(drop))?;
        if let Some(pair) = written.windows(2).find(|pair| pair[1].addresses().start < pair[0].addresses().end) {
            let (name, first, second) = (pair[0].name, pair[0].addresses(), pair[1].addresses());
            let message = format!("two parts of {name}, at {first:#x?} and {second:#x?}, overlap; they must be apart");
            self.tolerate(Finding::new(Kind::Overlap, message), HCCL_E_PARA)?;
        }
        let own = operation.parts.iter().find(|part| (part.peer, part.lane) == (rank, Lane::Collective));
        let in_place = own.filter(|own| own.sends.addresses() == own.receives.addresses());
        let overlap = read.iter().filter(|piece| in_place.is_none_or(|own| own.sends != ***piece)).find_map(|piece| {
            let ours = piece.addresses();
            let other = written.get(written.partition_point(|other| other.addresses().end <= ours.start))?;
            (other.addresses().start < ours.end).then_some((piece, other))
        });
        if let Some((from, to)) = overlap {
            let message = format!(
                "{} (at {:#x?}) shares bytes with {} (at {:#x?}), other than as this rank's own part in place; the \
                 card may overwrite them before it has sent them",
                to.name,
                to.addresses(),
                from.name,
                from.addresses()
            );
            self.report(self.site, &Finding::new(Kind::Overlap, message).into_warning());
        }
        Ok(())
    }

    pub(super) fn bind_buffers(&mut self, operation: &Operation, device: usize) -> Result<Buffers> {
        let (mut accesses, mut regions) = (Accesses::new(), Vec::new());
        for writes in [false, true] {
            for run in joined(operation.pieces(writes)) {
                let region = self.bind_piece(&run, device)?;
                let bytes = Footprint::contiguous(run.addresses().start, run.offsets.len());
                accesses.push(Access { name: run.name, bytes, writes, allocation: region.allocation(), part: None });
                regions.push(region);
            }
        }
        if let Some(overlap) = self.complete_accesses(&mut accesses, &regions, |_, _| true) {
            self.report(self.site, &overlap.into_warning());
        }
        let bind = |piece: &Piece| (!piece.is_empty()).then(|| self.bind_piece(piece, device)).transpose();
        let parts = operation.parts.iter().map(|part| Ok([bind(&part.sends)?, bind(&part.receives)?]));
        Ok(Buffers { parts: parts.collect::<Result<_>>()?, accesses, regions, reduction: operation.reduction })
    }
}

/// `pieces` are by address. Those of one buffer that touch become one.
fn joined(pieces: Vec<&Piece>) -> Vec<Piece> {
    let mut runs: Vec<Piece> = Vec::new();
    for piece in pieces {
        match runs.last_mut() {
            Some(last) if last.address == piece.address && piece.offsets.start <= last.offsets.end => {
                last.offsets.end = last.offsets.end.max(piece.offsets.end);
            }
            _ => runs.push(piece.clone()),
        }
    }
    runs
}

impl Buffers {
    pub fn detach(&self) -> Vec<Detached> {
        self.regions.iter().zip(&self.accesses).map(|(region, access)| region.detach(access.name)).collect()
    }

    /// What each part sends.
    pub fn read(&self) -> Result<Vec<Payload>> {
        let (mut payloads, mut last) = (Vec::<Payload>::new(), None);
        for [sends, _] in &self.parts {
            let bytes = sends.as_ref().map_or(&[][..], Region::bytes);
            payloads.push(match payloads.last() {
                Some(same) if last == Some(bytes.as_ptr_range()) => same.clone(),
                _ => Arc::new(read_bytes(bytes).ok_or_else(|| no_room(bytes.len()))?),
            });
            last = Some(bytes.as_ptr_range());
        }
        Ok(payloads)
    }

    /// `payloads` has what each part receives.
    pub fn write(&self, payloads: Vec<Payload>) {
        let mut received = self.parts.iter().zip(payloads).filter_map(|([_, to], from)| Some((to.as_ref()?, from)));
        let Some(reduction) = self.reduction else {
            return received.for_each(|(to, from)| write_bytes(to.bytes(), &from));
        };
        if let Some((to, first)) = received.next() {
            let mut total = Arc::unwrap_or_clone(first);
            received.for_each(|(_, next)| reduction.add_to(&mut total, &next));
            write_bytes(to.bytes(), &total);
        }
    }

    /// Only a reduction computes with its input. The others may well move padding.
    pub fn find_unwritten(&self) -> Option<Finding> {
        self.reduction?;
        self.accesses.iter().zip(&self.regions).filter(|(access, _)| !access.writes).find_map(|(access, region)| {
            let gap = region.first_unwritten(&access.bytes)?;
            let (name, first, end) = (access.name, region.offset_of(gap.start), region.offset_of(gap.end));
            let message = format!("{name} is read where nothing has written: bytes {first}..{end} of its allocation");
            Some(Finding::new(Kind::UninitializedRead, message).with(Role::Allocation, access.allocation))
        })
    }

    pub fn mark_written(&self) {
        let written = self.accesses.iter().zip(&self.regions).filter(|(access, _)| access.writes);
        written.for_each(|(access, region)| region.mark_written(&access.bytes));
    }
}

fn no_room(bytes: usize) -> Error {
    Error::new(ACL_ERROR_RT_MEMORY_ALLOCATION, format!("the host has no room for a copy of the {bytes} bytes to send"))
}
