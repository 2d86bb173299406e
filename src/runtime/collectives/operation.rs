//! An operation as the program names it: which bytes go to each peer, and which come from it.

use std::fmt::Display;
use std::ops::Range;

use super::Reducer;
use super::messages::Lane;

/// A stretch of one of a call's buffers. It may be empty.
#[derive(Clone, Default, PartialEq)]
pub struct Piece {
    pub name: &'static str,
    pub address: usize,
    pub offsets: Range<usize>,
}

impl Piece {
    pub(super) fn addresses(&self) -> Range<usize> {
        self.address.saturating_add(self.offsets.start)..self.address.saturating_add(self.offsets.end)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.offsets.is_empty()
    }
}

/// The arguments that the ranks must agree on, by name.
pub type Values<'a> = &'a [(&'a str, &'a dyn Display)];

#[derive(Clone)]
pub(super) struct Part {
    pub peer: usize,
    pub lane: Lane,
    pub values: Vec<(String, String)>,
    pub sends: Piece,
    pub receives: Piece,
    /// Whether later work comes after what the peer has queued before the operation.
    pub follows_peer: bool,
}

#[derive(Clone, Default)]
pub struct Operation {
    pub(super) parts: Vec<Part>,
    /// If all that is received goes to one place.
    pub(super) reduction: Option<Reducer>,
}

impl Operation {
    /// `pieces` gives what goes to a rank and what comes from it, this one included.
    pub fn collective(size: usize, values: Values, pieces: impl Fn(usize) -> (Piece, Piece)) -> Operation {
        let part = |peer| {
            let (sends, receives) = pieces(peer);
            let follows_peer = !receives.is_empty();
            Part { peer, lane: Lane::Collective, values: in_words(values), sends, receives, follows_peer }
        };
        Operation { parts: (0..size).map(part).collect(), reduction: None }
    }

    pub fn barrier(size: usize) -> Operation {
        let mut barrier = Operation::collective(size, &[], |_| Default::default());
        barrier.parts.iter_mut().for_each(|part| part.follows_peer = true);
        barrier
    }

    pub fn reducing(self, reduction: Reducer) -> Operation {
        Operation { reduction: Some(reduction), ..self }
    }

    pub fn add_message(&mut self, is_sent: bool, peer: usize, values: Values, piece: Piece) {
        let (lane, sends, receives) = match is_sent {
            true => (Lane::Send, piece, Piece::default()),
            false => (Lane::Receive, Piece::default(), piece),
        };
        self.parts.push(Part { peer, lane, values: in_words(values), sends, receives, follows_peer: true });
    }

    pub(super) fn is_collective(&self) -> bool {
        self.parts.iter().any(|part| part.lane == Lane::Collective)
    }
}

fn in_words(values: Values) -> Vec<(String, String)> {
    values.iter().map(|(name, value)| ((*name).to_owned(), value.to_string())).collect()
}
