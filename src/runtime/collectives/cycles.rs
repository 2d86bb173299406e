//! Operations that wait for each other, across ranks, communicators and streams.
//!
//! One that has waited for a while sends a probe to each rank that it lacks. That rank passes it on if its own part
//! stands behind another waiting operation. Letters keep their order, so a probe that comes back proves a cycle.

use std::collections::BTreeSet;

use super::agreement::ranks_in_words;
use super::exchanges::{Exchange, Stage};
use super::messages::{Address, Departure, Hop, Letter, Slot, Story};
use super::{Collectives, ExchangeId};
use crate::base::Kind;
use crate::runtime::{Session, State};

impl Collectives {
    fn wait_in_words(&self, exchange: &Exchange, peers: &[usize]) -> String {
        let member = &self.members[&exchange.address];
        let (rank, function, peers) = (member.rank, exchange.site.function, ranks_in_words(peers));
        format!("rank {rank} of {} waits in {function} for {peers}", member.name)
    }

    /// `from` has the rank at which a probe has come in, and its way so far.
    pub(super) fn probe(&mut self, id: ExchangeId, from: Option<(Address, &[Hop])>) {
        let Some(exchange) = self.undecided(id) else { return };
        let (address, rank) = (exchange.address, self.members[&exchange.address].rank);
        let (awaited, trail) = from.unwrap_or((address, &[]));
        let letters = self.missing(exchange).map(|leg| {
            let (place, wait) = (exchange.place.clone(), self.wait_in_words(exchange, &[leg.slot.peer]));
            let trail = [trail, &[Hop { address, exchange: id, awaited, rank, place, wait }]].concat();
            (leg.to, Letter::Probe(leg.slot.mirrored(rank), trail))
        });
        Vec::from_iter(letters).into_iter().for_each(|(to, letter)| self.send(to, letter));
    }

    /// Each operation passes on one probe of each other one in a round, however many ways lead to it.
    pub(super) fn start_round(&mut self) {
        for id in &self.posted {
            self.exchanges.get_mut(id).expect("it is posted").probed_by.clear();
        }
    }
}

impl State {
    /// The waiting operation that has to end before the rank can post its offer for the slot.
    fn obstacle(&self, address: Address, slot: Slot) -> Option<ExchangeId> {
        let member = self.collectives.members.get(&address);
        if member.and_then(|member| member.numbers.get(&(slot.lane, slot.peer))).is_none_or(|&last| last < slot.number)
        {
            return self.exchange_that_holds_the_host();
        }
        let mut exchanges = member?.undecided.iter().map(|id| &self.collectives.exchanges[id]);
        let exchange = exchanges.find(|exchange| exchange.legs.iter().any(|leg| leg.slot == slot))?;
        self.exchange_that_holds(exchange.after.0).filter(|_| matches!(exchange.stage, Stage::Queued))
    }

    pub(super) fn follow_probe(&mut self, to: Address, slot: Slot, mut trail: Vec<Hop>) {
        let Some(id) = self.obstacle(to, slot) else { return };
        let exchange = self.collectives.exchanges.get_mut(&id).expect("it is posted");
        match trail.iter().position(|hop| (hop.address, hop.exchange) == (exchange.address, id)) {
            Some(0) => {
                let waits = BTreeSet::from_iter(trail.iter().map(|hop| hop.wait.clone()));
                let message =
                    format!("the ranks' operations are in different orders, and none can end: {}", listed(waits));
                let calls = trail.iter().map(|hop| (hop.rank, hop.place.clone())).collect();
                trail[0].awaited = to;
                trail.rotate_left(1);
                self.pass_verdict(Story { kind: Kind::CollectiveMismatch, message, calls }, trail);
            }
            None if trail.first().is_some_and(|first| exchange.probed_by.insert((first.address, first.exchange))) => {
                self.collectives.probe(id, Some((to, &trail)));
            }
            _ => {}
        }
    }

    /// It goes against the direction of the waits, so it reaches each operation before the offer that would end it.
    pub(super) fn pass_verdict(&mut self, story: Story, mut trail: Vec<Hop>) {
        let Some(own) = trail.pop() else { return };
        if let Some(next) = trail.last().map(|hop| hop.address) {
            self.collectives.send(next, Letter::Verdict(story.clone(), trail));
        }
        self.fail(own.exchange, story.clone());
        // Otherwise the operation that stood behind would now go ahead, and might succeed on ranks outside the cycle.
        if self.collectives.members.get(&own.awaited).is_some_and(|member| member.failure.is_none()) {
            self.collectives.give_up(own.awaited, &story.message.clone(), &Departure::Failed(story));
        }
    }
}

impl Session {
    /// For a process in which no thread can move, and no operation waits for another process.
    pub(in crate::runtime) fn fail_stuck_exchanges(&mut self) {
        let ids = self.collectives.posted.clone();
        // A cycle is the better explanation.
        self.collectives.start_round();
        ids.iter().for_each(|&id| self.collectives.probe(id, None));
        self.settle_exchanges();
        if self.collectives.posted == ids {
            let (collectives, mut waits, mut calls) = (&self.collectives, BTreeSet::new(), BTreeSet::new());
            for exchange in ids.iter().map(|id| &collectives.exchanges[id]) {
                let peers = BTreeSet::from_iter(collectives.missing(exchange).map(|leg| leg.slot.peer));
                waits.insert(collectives.wait_in_words(exchange, &Vec::from_iter(peers)));
                calls.extend(collectives.calls(exchange));
            }
            let message = format!("no thread is left to call what the ranks wait for: {}", listed(waits));
            let story = Story { kind: Kind::CollectiveMismatch, message, calls };
            ids.into_iter().for_each(|id| self.fail(id, story.clone()));
        }
        self.stir();
    }
}

fn listed(waits: BTreeSet<String>) -> String {
    Vec::from_iter(waits).join("; ")
}
