//! Host functions queued on a stream, run by a worker or by a thread that the program subscribed.

use super::queue::{Action, Callback, HostFunction};
use super::{Handle, Session, Timeout};
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::os::posix_thread;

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
            if self.run_due_callbacks(thread) {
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
}
