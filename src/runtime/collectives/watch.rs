//! The thread that looks at operations which have waited for a while. A host may only poll, so no waiter could.

use std::time::Duration;

use super::exchanges::Stage;
use super::mesh::Route;
use super::messages::Story;
use super::{Collectives, ExchangeId, link};
use crate::runtime::{NO_SITE, Session, State};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

impl Collectives {
    fn needs_watch(&self) -> bool {
        !self.posted.is_empty() || !self.opening.is_empty()
    }

    fn timeout(&self, id: ExchangeId, waited: Duration) -> Option<Story> {
        let exchange = &self.exchanges[&id];
        let limits = self.members[&exchange.address].limits;
        self.missing(exchange).find_map(|leg| {
            let (what, limit) = match self.route(leg.to) {
                Route::Absent => ("join", limits.join),
                _ => ("reach it", limits.operation),
            };
            (waited > limit).then(|| self.lost(exchange, leg, &format!("did not {what} within {limit:?}"), None))
        })
    }
}

impl State {
    fn look_at_exchanges(&mut self) {
        self.collectives.start_round();
        for id in self.collectives.posted.clone() {
            let Stage::Posted(since) = self.collectives.exchanges[&id].stage else { continue };
            match self.collectives.timeout(id, since.elapsed()) {
                Some(story) => self.fail(id, story),
                None if since.elapsed() > BETWEEN_LOOKS => self.collectives.probe(id, None),
                None => {}
            }
        }
    }
}

impl Session {
    pub(super) fn ensure_watch(&mut self) {
        if self.collectives.is_watched || !self.collectives.needs_watch() {
            return;
        }
        let runtime = self.runtime;
        let watch = move || {
            let mut session = runtime.lock(NO_SITE);
            while session.collectives.needs_watch() {
                session.unlocked(|| std::thread::sleep(BETWEEN_LOOKS));
                session.look_at_exchanges();
                session.stir();
            }
            session.collectives.is_watched = false;
        };
        // Without a thread, the next letter or operation tries again.
        self.collectives.is_watched = link::spawn(watch).is_ok();
    }
}
