//! One rank's part in one operation, from its offers to the opening of its gate.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Collectives;
use super::link::Receipt;
use super::mesh::Route;
use super::messages::{Address, Lane, Letter, Offer, Payload, Place, Slot, Terms};
use crate::base::{Clock, Finding, Kind, Site, StreamId, Ticket};
use crate::runtime::queue::Marker;
use crate::runtime::{Session, State};

pub type ExchangeId = u64;

pub struct Leg {
    pub slot: Slot,
    pub to: Address,
    pub terms: Terms,
    pub follows_peer: bool,
}

pub enum Stage {
    Queued,
    Posted(Instant),
    /// What each leg has received, or why the operation has failed.
    Decided(Result<Vec<Payload>, String>),
}

pub struct Exchange {
    pub address: Address,
    pub site: Site,
    pub place: Place,
    /// Its stream, and the last task there that is over when it is posted.
    pub after: (StreamId, Ticket),
    pub legs: Vec<Leg>,
    pub gate: Arc<Marker>,
    pub stage: Stage,
    /// The operations whose probes it has passed on lately.
    pub probed_by: BTreeSet<(Address, ExchangeId)>,
}

impl Exchange {
    pub fn new(address: Address, site: Site, place: Place, after: (StreamId, Ticket), legs: Vec<Leg>) -> Exchange {
        let (gate, probed_by) = Default::default();
        Exchange { address, site, place, after, legs, gate, stage: Stage::Queued, probed_by }
    }
}

/// The program may end as soon as its stream has got past the gate, and the other ranks must still get their letters.
pub struct Opening {
    gate: Arc<Marker>,
    receipts: Vec<Receipt>,
    since: Instant,
    patience: Duration,
}

impl Collectives {
    pub(super) fn add_exchange(&mut self, exchange: Exchange) -> ExchangeId {
        let (id, address) = (self.new_id(), exchange.address);
        self.exchanges.insert(id, exchange);
        let member = self.member_mut(address);
        member.undecided.insert(id);
        if let Some(message) = member.failure.as_ref().map(|failure| failure.message.clone()) {
            self.decide(id, Err(message), Vec::new(), Duration::ZERO);
        }
        id
    }

    pub(super) fn undecided(&self, id: ExchangeId) -> Option<&Exchange> {
        self.exchanges.get(&id).filter(|exchange| !matches!(exchange.stage, Stage::Decided(_)))
    }

    /// The legs whose offers have not come.
    pub(super) fn missing<'a>(&'a self, exchange: &'a Exchange) -> impl Iterator<Item = &'a Leg> {
        let mailbox = self.mailbox(exchange.address);
        exchange.legs.iter().filter(move |leg| mailbox.is_none_or(|mailbox| !mailbox.offers.contains_key(&leg.slot)))
    }

    pub fn is_posted(&self, id: ExchangeId) -> bool {
        self.posted.contains(&id)
    }

    /// The posted operation that has this gate.
    pub fn behind(&self, gate: &Arc<Marker>) -> Option<ExchangeId> {
        self.posted.iter().copied().find(|id| Arc::ptr_eq(&self.exchanges[id].gate, gate))
    }

    /// Whether a stream may get on without any thread of the program doing anything.
    pub fn awaits_other_processes(&self) -> bool {
        let mut awaited = self.posted.iter().flat_map(|id| self.missing(&self.exchanges[id]));
        !self.opening.is_empty() || awaited.any(|leg| self.route(leg.to) != Route::Here)
    }

    /// The operation has its place in its stream's order, which the ranks of this process get to know.
    pub fn publish_order(&mut self, id: ExchangeId, after: &Clock) {
        let Some(exchange) = self.undecided(id) else { return };
        let (mut clock, rank) = (after.clone(), self.members[&exchange.address].rank);
        clock.advance(exchange.after.0, exchange.after.1);
        let nearby = exchange.legs.iter().filter(|leg| matches!(self.route(leg.to), Route::Here | Route::Absent));
        for (to, slot) in Vec::from_iter(nearby.map(|leg| (leg.to, leg.slot.mirrored(rank)))) {
            self.mailbox_mut(to).map(|mailbox| mailbox.clocks.insert(slot, clock.clone()));
        }
        self.unordered.insert(id);
    }

    /// The gates that have come to know what they are after, each with that.
    pub fn take_ordered(&mut self) -> Vec<(Arc<Marker>, Clock)> {
        let known = self.unordered.iter().filter_map(|id| Some((*id, self.clock_of_peers(&self.exchanges[id])?)));
        let known: Vec<_> = known.collect();
        let take = |(id, clock)| {
            self.unordered.remove(&id);
            (self.exchanges[&id].gate.clone(), clock)
        };
        known.into_iter().map(take).collect()
    }

    fn clock_of_peers(&self, exchange: &Exchange) -> Option<Clock> {
        let mut clock = Clock::default();
        for leg in exchange.legs.iter().filter(|leg| leg.follows_peer) {
            if matches!(self.route(leg.to), Route::Here | Route::Absent) {
                clock.join(self.mailbox(exchange.address)?.clocks.get(&leg.slot)?);
            }
        }
        Some(clock)
    }

    pub(super) fn decide(
        &mut self,
        id: ExchangeId,
        outcome: Result<Vec<Payload>, String>,
        receipts: Vec<Receipt>,
        patience: Duration,
    ) {
        let exchange = self.exchanges.get_mut(&id).expect("it is undecided");
        exchange.stage = Stage::Decided(outcome);
        let (address, legs) = (exchange.address, std::mem::take(&mut exchange.legs));
        self.opening.push(Opening { gate: exchange.gate.clone(), receipts, since: Instant::now(), patience });
        self.posted.remove(&id);
        self.unordered.remove(&id);
        self.member_mut(address).undecided.remove(&id);
        let mailbox = self.mailbox_mut(address).expect("a member keeps its mesh");
        for leg in legs {
            mailbox.offers.remove(&leg.slot);
            mailbox.clocks.remove(&leg.slot);
        }
        self.remove_if_done(address);
    }
}

impl State {
    /// Does all that follows from the letters that have come.
    pub(super) fn settle_exchanges(&mut self) {
        loop {
            while let Some((to, letter)) = self.collectives.inbox.pop_front() {
                self.deliver(to, letter);
            }
            self.collectives.take_ordered().into_iter().for_each(|(gate, clock)| self.order_gate(&gate, clock));
            for id in Vec::from_iter(self.collectives.posted.iter().copied()) {
                self.try_to_decide(id);
            }
            if self.collectives.inbox.is_empty() {
                break;
            }
        }
        let is_due = |it: &mut Opening| it.receipts.iter().all(Receipt::has_come) || it.since.elapsed() > it.patience;
        for opening in Vec::from_iter(self.collectives.opening.extract_if(.., is_due)) {
            self.release_gate(&opening.gate);
            self.collectives.has_news = true;
        }
    }

    fn deliver(&mut self, to: Address, letter: Letter) {
        let Some(mailbox) = self.collectives.mailbox_mut(to) else { return };
        match letter {
            Letter::Offer(slot, offer) => {
                mailbox.last_calls.insert(slot.peer, offer.place.clone());
                mailbox.offers.insert(slot, offer);
            }
            Letter::Left(rank, departure, slots) => {
                slots.iter().for_each(|slot| drop(mailbox.offers.remove(slot)));
                mailbox.departures.entry(rank).or_insert(departure);
            }
            Letter::Probe(slot, trail) => self.follow_probe(to, slot, trail),
            Letter::Verdict(story, trail) => self.pass_verdict(story, trail),
        }
    }

    fn try_to_decide(&mut self, id: ExchangeId) {
        let Some(exchange) = self.collectives.undecided(id) else { return };
        if let Some(story) = self.collectives.failure_of(exchange) {
            return self.fail(id, story);
        }
        if self.collectives.missing(exchange).next().is_some() {
            return;
        }
        let (mesh, site) = (&self.collectives.meshes[&exchange.address.mesh], exchange.site);
        let offers = exchange.legs.iter().map(|leg| (leg, &mesh.mailboxes[&exchange.address].offers[&leg.slot]));
        let is_batch = |terms: &Terms| terms.function == "HcclBatchSendRecv";
        let is_mixed = offers
            .clone()
            .any(|(leg, offer)| leg.slot.lane != Lane::Collective && is_batch(&leg.terms) != is_batch(&offer.terms));
        let payloads = offers.map(|(_, offer)| offer.payload.clone()).collect();
        let (receipts, patience) =
            (mesh.receipts().collect(), self.collectives.members[&exchange.address].limits.operation);
        self.collectives.decide(id, Ok(payloads), receipts, patience);
        if is_mixed {
            let message = "only one end of this message is in HcclBatchSendRecv; the manual pairs a batch with a batch";
            self.report(site, &Finding::new(Kind::Undocumented, message));
        }
    }
}

impl Session {
    /// Its stream has reached the operation. `payloads` has what each leg sends.
    pub(in crate::runtime) fn post(&mut self, id: ExchangeId, payloads: Vec<Payload>) {
        let collectives = &mut self.collectives;
        let Some(exchange) = collectives.undecided(id) else { return };
        let rank = collectives.members[&exchange.address].rank;
        let letters = exchange.legs.iter().zip(payloads).map(|(leg, payload)| {
            let offer = Offer { terms: leg.terms.clone(), place: exchange.place.clone(), payload };
            (leg.to, Letter::Offer(leg.slot.mirrored(rank), offer))
        });
        Vec::from_iter(letters).into_iter().for_each(|(to, letter)| collectives.send(to, letter));
        collectives.exchanges.get_mut(&id).expect("it has just been found").stage = Stage::Posted(Instant::now());
        collectives.posted.insert(id);
    }

    /// Whoever has changed something about the ranks calls this. It may release the lock.
    pub(in crate::runtime) fn stir(&mut self) {
        self.settle_exchanges();
        if std::mem::take(&mut self.collectives.has_news) {
            self.announce_progress();
            self.ensure_worker();
        }
        self.ensure_watch();
        self.finish_pinned_work();
    }
}
