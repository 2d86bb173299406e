//! Why an operation fails, and what becomes of its rank.

use std::collections::BTreeSet;

use super::agreement::{differing_argument, differing_collective};
use super::exchanges::{Exchange, Leg, Stage};
use super::members::{Failure, PATIENCE_WITH_SOCKETS};
use super::mesh::Route;
use super::messages::{Address, Departure, Lane, Payload, Place, Story, WORLD};
use super::{Collectives, ExchangeId};
use crate::base::status::ACL_ERROR_RT_FFTS_PLUS_TIMEOUT;
use crate::base::{Error, Kind, Result, TaskId};
use crate::runtime::State;

impl Collectives {
    /// Of a posted operation, if it is known by now.
    pub(super) fn failure_of(&self, exchange: &Exchange) -> Option<Story> {
        if self.missing(exchange).next().is_none() {
            return self.mismatch(exchange);
        }
        let trouble = self.meshes[&exchange.address.mesh].trouble.clone();
        trouble.or_else(|| self.missing(exchange).find_map(|leg| self.loss(exchange, leg)))
    }

    pub(super) fn title(&self, exchange: &Exchange, leg: &Leg) -> String {
        let member = &self.members[&exchange.address];
        leg.slot.title(member.rank, &member.name)
    }

    /// This rank's call, and those of the ranks that have come as far.
    pub(super) fn calls(&self, exchange: &Exchange) -> BTreeSet<(usize, Place)> {
        let offer =
            |leg: &Leg| Some((leg.slot.peer, self.mailbox(exchange.address)?.offers.get(&leg.slot)?.place.clone()));
        let own = (self.members[&exchange.address].rank, exchange.place.clone());
        exchange.legs.iter().filter_map(offer).chain([own]).collect()
    }

    /// The rank's latest operation that has reached this one, or else its joining.
    pub(super) fn last_call(&self, own: Address, leg: &Leg) -> Option<(usize, Place)> {
        let joined = || self.meshes[&own.mesh].joins.iter().find(|(join, _)| join.rank == leg.to.seat);
        let latest = self.mailbox(own).and_then(|mailbox| mailbox.last_calls.get(&leg.slot.peer));
        Some((leg.slot.peer, latest.or_else(|| joined().map(|(join, _)| &join.place))?.clone()))
    }

    fn mismatch(&self, exchange: &Exchange) -> Option<Story> {
        let (offers, rank) = (&self.mailbox(exchange.address)?.offers, self.members[&exchange.address].rank);
        let theirs = |leg: &Leg| (leg.slot.peer, &offers[&leg.slot].terms);
        let first = exchange.legs.first()?;
        let (leg, difference) = match first.slot.lane {
            Lane::Collective => (first, differing_collective(&Vec::from_iter(exchange.legs.iter().map(theirs)))?),
            _ => exchange
                .legs
                .iter()
                .find_map(|leg| Some((leg, differing_argument(&[(rank, &leg.terms), theirs(leg)])?)))?,
        };
        let message = format!("the ranks disagree on {}: {difference}", self.title(exchange, leg));
        Some(Story { kind: Kind::CollectiveMismatch, message, calls: self.calls(exchange) })
    }

    fn loss(&self, exchange: &Exchange, leg: &Leg) -> Option<Story> {
        let (own, has_hung_up) = (exchange.address, self.route(leg.to) == Route::Ended);
        let departure = |address, rank| self.mailbox(address)?.departures.get(&rank);
        let from_world = || departure(Address { group: WORLD, ..own }, leg.to.seat).filter(|_| has_hung_up);
        let (what, place) = match departure(own, leg.slot.peer).or_else(from_world) {
            Some(Departure::Failed(story)) => return Some(story.clone()),
            Some(Departure::Destroyed(place)) => ("has destroyed its communicator", Some(place)),
            Some(Departure::Abandoned(place)) => {
                ("has dropped an operation, since its stream was destroyed or has failed", Some(place))
            }
            Some(Departure::Exited) => ("has exited", None),
            None if has_hung_up => ("has died or called _exit", None),
            None => return None,
        };
        Some(self.lost(exchange, leg, what, place))
    }

    pub(super) fn lost(&self, exchange: &Exchange, leg: &Leg, what: &str, place: Option<&Place>) -> Story {
        let (peer, mut calls) = (leg.slot.peer, self.calls(exchange));
        calls.extend(place.map(|place| (peer, place.clone())).or_else(|| self.last_call(exchange.address, leg)));
        let message = format!("{} needs rank {peer}, which {what}", self.title(exchange, leg));
        Story { kind: Kind::RankLost, message, calls }
    }

    /// Fails all that the rank has queued and will queue, and tells the others.
    pub(super) fn give_up(&mut self, address: Address, message: &str, departure: &Departure) {
        let member = self.member_mut(address);
        member.failure.get_or_insert_with(|| Failure { message: message.to_owned(), task: None, was_queried: false });
        let ids = member.undecided.clone();
        let posted = ids.intersection(&self.posted).flat_map(|id| &self.exchanges[id].legs);
        let slots: Vec<_> = posted.map(|leg| leg.slot).collect();
        self.depart(address, departure, &slots);
        let receipts = self.receipts();
        ids.into_iter()
            .for_each(|id| self.decide(id, Err(message.to_owned()), receipts.clone(), PATIENCE_WITH_SOCKETS));
    }

    /// For an operation whose stream will not go through with it.
    pub fn abandon(&mut self, id: ExchangeId, reason: &str) {
        if let Some(exchange) = self.undecided(id) {
            let message = format!("{} was dropped: {reason}", exchange.site.function);
            self.give_up(exchange.address, &message, &Departure::Abandoned(exchange.place.clone()));
        }
    }

    /// For the last task of an operation. The card would end it with this status after `HCCL_EXEC_TIMEOUT`.
    pub fn take_outcome(&mut self, id: ExchangeId, task: TaskId) -> Result<Vec<Payload>> {
        let Some(Exchange { address, stage: Stage::Decided(outcome), .. }) = self.exchanges.remove(&id) else {
            unreachable!("its gate has opened")
        };
        outcome.map_err(|message| {
            let failure = self.members.get_mut(&address).and_then(|member| member.failure.as_mut());
            failure.map(|failure| failure.task.get_or_insert(task));
            Error::new(ACL_ERROR_RT_FFTS_PLUS_TIMEOUT, message)
        })
    }
}

impl State {
    /// Each rank reports only its first failure, since the later ones follow from that.
    pub(super) fn fail(&mut self, id: ExchangeId, story: Story) {
        let Some(&Exchange { address, site, .. }) = self.collectives.undecided(id) else { return };
        let rank = self.collectives.members[&address].rank;
        self.report(site, &story.finding(rank));
        self.collectives.give_up(address, &story.message.clone(), &Departure::Failed(story));
    }

    /// For an operation whose last task will never run.
    pub(in crate::runtime) fn drop_exchange(&mut self, id: ExchangeId) {
        self.collectives.abandon(id, "its stream will not run it");
        self.collectives.exchanges.remove(&id);
        self.settle_exchanges();
    }
}
