//! The connection to another process. A thread reads and a thread writes, so that no call ever waits on a socket.

use std::io::{self, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{Sender, channel};
use std::thread::Builder;

use super::messages::Message;
use crate::os::{self, Unforked};

pub type LinkId = u64;

/// Dropping it ends the connection, after all that has been sent.
pub struct Link {
    queue: Sender<Message>,
    sent: u64,
    /// The greatest number once nothing more can be written.
    written: Arc<AtomicU64>,
}

/// Says when messages are with the kernel, and so arrive even if this process ends.
#[derive(Clone)]
pub struct Receipt(Arc<AtomicU64>, u64);

impl Receipt {
    pub fn has_come(&self) -> bool {
        self.0.load(SeqCst) >= self.1
    }
}

impl Link {
    /// `heard` gets each message, and `None` at the end.
    pub fn open(
        socket: Unforked<UnixStream>,
        heard: impl Fn(Option<Message>) + Send + 'static,
        has_written: impl Fn() + Send + 'static,
    ) -> io::Result<Link> {
        let (socket, written, (queue, messages)) = (Arc::new(socket), Arc::new(AtomicU64::new(0)), channel());
        let (output, count) = (socket.clone(), written.clone());
        spawn(move || {
            let outcome = messages.iter().try_for_each(|message| {
                write(&output, message)?;
                count.fetch_add(1, SeqCst);
                has_written();
                io::Result::Ok(())
            });
            count.store(u64::MAX, SeqCst);
            has_written();
            // After a failure the other end is gone, and its last messages are still to be read.
            let _ = outcome.and_then(|()| output.shutdown(Shutdown::Both));
        })?;
        spawn(move || {
            let mut input = BufReader::new(&**socket);
            while let Ok(message) = read(&mut input) {
                heard(Some(message));
            }
            heard(None);
        })?;
        Ok(Link { queue, sent: 0, written })
    }

    pub fn send(&mut self, message: Message) {
        self.sent += 1;
        // If the connection has ended, the reader says so.
        let _ = self.queue.send(message);
    }

    pub fn receipt(&self) -> Receipt {
        Receipt(self.written.clone(), self.sent)
    }
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    os::spawn(Builder::new().name("aclsim-ranks".into()), work).map(drop)
}

/// A message is its JSON and then its payload, each behind its length.
fn write(mut socket: &UnixStream, mut message: Message) -> io::Result<()> {
    let (text, payload) = (serde_json::to_vec(&message)?, message.payload().cloned().unwrap_or_default());
    let length = |part: &[u8]| (part.len() as u64).to_le_bytes();
    socket.write_all(&[&length(&text)[..], &text, &length(&payload)].concat())?;
    socket.write_all(&payload)
}

fn read(input: &mut impl Read) -> io::Result<Message> {
    let mut message: Message = serde_json::from_slice(&read_part(input)?)?;
    let bytes = read_part(input)?;
    if let Some(payload) = message.payload() {
        *payload = Arc::new(bytes);
    }
    Ok(message)
}

fn read_part(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut length, mut bytes) = ([0; 8], Vec::new());
    input.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    bytes.try_reserve_exact(length as usize)?;
    match input.take(length).read_to_end(&mut bytes)? as u64 == length {
        true => Ok(bytes),
        false => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}
