//! Host functions queued on a stream, run by a worker or by a thread that the program subscribed.

use std::collections::{BTreeMap, VecDeque};

use super::queue::{Action, Activity, posix_thread};
use super::{Handle, Session, Timeout};
use crate::base::status::*;
use crate::base::{Clock, Error, Result, TaskId};

pub type HostFunction = Box<dyn FnOnce() + Send>;

pub(super) struct Callback {
    pub function: HostFunction,
    /// The `pthread_t` of the thread that must run it; `None` for a worker.
    pub subscriber: Option<u64>,
    /// Whether later work on the stream waits for it.
    pub blocks: bool,
}

/// A callback that its stream has reached.
struct Due {
    callback: Callback,
    task: TaskId,
    after: Clock,
}

#[derive(Default)]
pub(super) struct Callbacks {
    due: BTreeMap<u64, VecDeque<Due>>,
    /// The threads inside a callback, with the work that the callback is ordered after.
    running: Vec<(u64, Clock)>,
}

impl Callbacks {
    pub fn is_any_running(&self) -> bool {
        !self.running.is_empty()
    }

    /// What this thread knows to have finished, beyond what the host has observed.
    pub fn order(&self) -> Clock {
        let ours = self.running.iter().rev().find(|(thread, _)| *thread == posix_thread());
        ours.map(|(_, after)| after.clone()).unwrap_or_default()
    }
}

impl Session {
    pub fn subscribe(&mut self, thread: u64, stream: Handle) -> Result<()> {
        let id = self.stream_id(stream)?;
        let stream = self.stream_mut(id);
        if stream.subscriber.is_some() || stream.has_host_functions {
            let message = "stream already has a thread for its callbacks; it can have only one";
            return Err(Error::new(ACL_ERROR_RT_STREAM_SUBSCRIBE, message));
        }
        stream.subscriber = Some(thread);
        Ok(())
    }

    pub fn unsubscribe(&mut self, thread: u64, stream: Handle) -> Result<()> {
        let id = self.find_stream(stream)?;
        match &mut self.stream_mut(id).subscriber {
            None => Err(Error::new(ACL_ERROR_RT_STREAM_SUBSCRIBE, "stream has no thread from aclrtSubscribeReport")),
            Some(other) if *other != thread => {
                let message =
                    format!("threadId is {thread:#x}; it must be the thread subscribed to stream, {other:#x}");
                Err(Error::new(ACL_ERROR_RT_THREAD_SUBSCRIBE, message))
            }
            subscriber => {
                *subscriber = None;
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
        self.enqueue(id, Default::default(), Action::Callback(Callback { function, subscriber: None, blocks: true }));
        Ok(())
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
        self.enqueue(id, Default::default(), Action::Callback(Callback { function, subscriber, blocks }));
        Ok(())
    }

    /// Waits until a callback is due on this thread, and runs those that are.
    pub fn process_callbacks(&mut self, timeout: Timeout) -> Result<()> {
        let thread = posix_thread();
        loop {
            if let Some(due) = self.callbacks.due.remove(&thread) {
                due.into_iter().for_each(|due| self.run_callback(due));
                self.ensure_worker();
                return Ok(());
            }
            if !self.streams.values().any(|stream| stream.subscriber == Some(thread) && !stream.is_retired) {
                let message = "this thread is subscribed to no stream; call aclrtSubscribeReport first";
                return Err(Error::new(ACL_ERROR_RT_THREAD_SUBSCRIBE, message));
            }
            if timeout.has_expired() {
                return Err(Error::new(ACL_ERROR_RT_REPORT_TIMEOUT, format!("no callback came due within {timeout}")));
            }
            self.await_progress(timeout.remaining());
        }
    }

    /// Starts the callback that its stream has just reached.
    pub(super) fn dispatch_callback(&mut self, task: TaskId, callback: Callback) {
        let due = Due { callback, task, after: self.clock_through(task.stream, task.ticket) };
        let Some(thread) = due.callback.subscriber else {
            return self.run_callback(due);
        };
        if due.callback.blocks {
            self.stream_mut(task.stream).activity = Activity::Callback { thread, site: task.site };
        } else {
            self.finish(task);
        }
        self.callbacks.due.entry(thread).or_default().push_back(due);
        self.announce_progress();
    }

    fn run_callback(&mut self, Due { callback, task, after }: Due) {
        let (thread, started) = (posix_thread(), self.now_if_timed());
        // The function may read what the stream has downloaded and refill what it has uploaded.
        self.settle_pinned(&after);
        if callback.blocks {
            self.stream_mut(task.stream).activity = Activity::Callback { thread, site: task.site };
        }
        self.callbacks.running.push((thread, after));
        self.unlocked(callback.function);
        let running = &mut self.callbacks.running;
        running.remove(running.iter().rposition(|(other, _)| *other == thread).expect("pushed above"));
        self.trace_run(task, started, None);
        if callback.blocks {
            self.stream_mut(task.stream).callback_ended = self.scheduler.last_ticket;
            self.finish(task);
        }
    }
}
