//! Host functions queued on a stream, run by a worker or by a thread that the program subscribed.

use std::collections::BTreeMap;

use super::queue::{Action, Callback, HostFunction};
use super::{Handle, Session, State, Timeout};
use crate::base::status::*;
use crate::base::{Error, Result, StreamId};
use crate::os::posix_thread;

const MOST_SUBSCRIBERS: usize = 1024;

/// For each subscribed thread, its device and the number of its streams.
pub(super) type Subscribers = BTreeMap<u64, (usize, usize)>;

impl State {
    pub(super) fn end_subscription(&mut self, id: StreamId) {
        let Some(thread) = self.stream_mut(id).subscriber.take() else { return };
        match self.subscribers.get_mut(&thread) {
            Some((_, count @ 2..)) => *count -= 1,
            _ => drop(self.subscribers.remove(&thread)),
        }
    }
}

impl Session {
    pub fn subscribe(&mut self, thread: u64, stream: Handle) -> Result<()> {
        let id = self.stream_id(stream)?;
        let (stream, known) = (&self.streams[&id], self.subscribers.get(&thread));
        let device = stream.device;
        if stream.subscriber.is_some() || stream.has_host_functions {
            let message = "stream already has a thread for its callbacks; it can have only one";
            return Err(Error::new(ACL_ERROR_RT_STREAM_SUBSCRIBE, message));
        }
        if let Some((other, _)) = known.filter(|&&(other, _)| other != device) {
            let message = format!(
                "threadId ({thread:#x}) serves streams of device {other}, and stream is on device {device}; a thread \
                 can serve only one device"
            );
            return Err(Error::new(ACL_ERROR_RT_THREAD_SUBSCRIBE, message));
        }
        if known.is_none() && self.subscribers.len() == MOST_SUBSCRIBERS {
            let message = format!("threadId ({thread:#x}) is one too many; a process can subscribe {MOST_SUBSCRIBERS}");
            return Err(Error::new(ACL_ERROR_RT_INTERNAL_ERROR, message));
        }
        self.subscribers.entry(thread).or_insert((device, 0)).1 += 1;
        self.stream_mut(id).subscriber = Some(thread);
        Ok(())
    }

    pub fn unsubscribe(&mut self, thread: u64, stream: Handle) -> Result<()> {
        let id = self.find_stream(stream)?;
        match self.streams[&id].subscriber {
            None => Err(Error::new(ACL_ERROR_RT_STREAM_SUBSCRIBE, "stream has no thread from aclrtSubscribeReport")),
            Some(other) if other != thread => {
                let message =
                    format!("threadId is {thread:#x}; it must be the thread subscribed to stream, {other:#x}");
                Err(Error::new(ACL_ERROR_RT_THREAD_SUBSCRIBE, message))
            }
            Some(_) => {
                self.end_subscription(id);
                // A thread in aclrtProcessReport may have lost its last stream.
                self.announce_progress();
                Ok(())
            }
        }
    }

    pub fn launch_host_function(&mut self, stream: Handle, function: HostFunction) -> Result<()> {
        let id = self.open_stream(stream)?;
        let stream = self.stream_mut(id);
        if stream.subscriber.is_some() {
            let message = "stream is subscribed with aclrtSubscribeReport; it takes only aclrtLaunchCallback";
            return Err(Error::new(ACL_ERROR_RT_STREAM_SUBSCRIBE, message));
        }
        stream.has_host_functions = true;
        self.enqueue_callback(id, Callback { function, subscriber: None, blocks: true, is_launchers_own: false })
    }

    pub fn launch_callback(&mut self, stream: Handle, function: HostFunction, blocks: bool) -> Result<()> {
        let id = self.open_stream(stream)?;
        let stream = self.stream_mut(id);
        if stream.has_host_functions {
            let message = "stream has been used with aclrtLaunchHostFunc; it takes only that call";
            return Err(Error::new(ACL_ERROR_RT_STREAM_SUBSCRIBE, message));
        }
        let subscriber = stream.subscriber;
        if subscriber.is_none() {
            let message = "stream has no thread for its callbacks; call aclrtSubscribeReport first";
            return Err(Error::new(ACL_ERROR_RT_STREAM_NO_CB_REG, message));
        }
        let is_launchers_own = subscriber == Some(posix_thread());
        self.enqueue_callback(id, Callback { function, subscriber, blocks, is_launchers_own })
    }

    fn enqueue_callback(&mut self, id: StreamId, callback: Callback) -> Result<()> {
        self.enqueue(id, Default::default(), Action::Callback(callback))?;
        // The host may wait for it by its own means, and would then wait out a worker's nap.
        self.wake_worker_if_needed();
        Ok(())
    }

    /// Waits until a callback is due on this thread, and runs those that are.
    pub fn process_callbacks(&mut self, timeout: Timeout) -> Result<()> {
        let thread = posix_thread();
        loop {
            if self.run_due_callbacks(thread) {
                return Ok(());
            }
            if !self.subscribers.contains_key(&thread) {
                let message = "this thread is subscribed to no stream; call aclrtSubscribeReport first";
                return Err(Error::new(ACL_ERROR_RT_THREAD_SUBSCRIBE, message));
            }
            if timeout.has_expired() {
                return Err(Error::new(ACL_ERROR_RT_REPORT_TIMEOUT, format!("no callback came due within {timeout}")));
            }
            self.await_progress(timeout.remaining());
        }
    }
}
