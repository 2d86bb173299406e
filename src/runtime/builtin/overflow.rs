//! The flag that a device raises when it saturates a result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::base::status::ACL_ERROR_RT_PARAM_INVALID;
use crate::base::{Accesses, Error, Result, StreamId};
use crate::runtime::queue::{Builtin, Effect};
use crate::runtime::{Handle, Session, State};

const STATUS_BYTES: usize = 64;

/// By device. Kernels set them without the lock, and a launch need not count references to them.
static FLAGS: [AtomicBool; 64] = [const { AtomicBool::new(false) }; _];

pub(in crate::runtime) fn clear_overflow(device: usize) {
    FLAGS[device].store(false, Relaxed);
}

impl State {
    /// For a stream that saturates.
    pub(in crate::runtime) fn overflow_flag_of(&self, id: StreamId) -> Option<&'static AtomicBool> {
        let stream = &self.streams[&id];
        (stream.detects_overflow || self.always_saturates()).then(|| &FLAGS[stream.device])
    }
}

impl Session {
    pub fn read_overflow(&mut self, address: usize, size: usize, stream: Handle) -> Result<()> {
        if size != STATUS_BYTES {
            let message = format!("outputSize is {size}; it must be {STATUS_BYTES}");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        let id = self.open_stream(stream)?;
        self.check_not_captured(id, "asked for the overflow status")?;
        let flag = &FLAGS[self.streams[&id].device];
        let (regions, claimed) = self.bind_spans(id, &[("outputAddr", address, size, true)])?;
        let effect = Effect::Run(Arc::new(|memory| {
            memory[0].iter().for_each(|byte| byte.store(0, Relaxed));
            memory[0][0].store(flag.load(Relaxed).into(), Relaxed);
            Ok(())
        }));
        self.enqueue_builtin(id, claimed.clone(), Builtin { regions, claimed, effect })
    }

    pub fn reset_overflow(&mut self, stream: Handle) -> Result<()> {
        let id = self.open_stream(stream)?;
        self.check_not_captured(id, "told to reset the overflow status")?;
        let device = self.streams[&id].device;
        let effect = Effect::Run(Arc::new(move |_| {
            clear_overflow(device);
            Ok(())
        }));
        self.enqueue_builtin(id, Accesses::new(), Builtin { regions: Vec::new(), claimed: Accesses::new(), effect })
    }
}
