//! Notifies as the program sees them, within a process and between processes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use super::handles::HandleKind;
use super::memory::{Key, Sort};
use super::queue::{Builtin, Condition, Effect, SharedLatch};
use super::{Handle, Session, State, Table};
use crate::base::status::*;
use crate::base::{Accesses, Error, Finding, Generation, Kind, Result, Role};

pub(super) struct Notify {
    pub context: Handle,
    device: usize,
    /// An imported one has none of this process's.
    id: Option<u32>,
    latch: SharedLatch,
}

pub(super) struct Notifies {
    pub table: Table<Notify>,
    /// For each device, how many ids have been handed out, and which of them are free again.
    ids: BTreeMap<usize, (u32, BTreeSet<u32>)>,
}

impl Default for Notifies {
    fn default() -> Notifies {
        Notifies { table: Table::new(HandleKind::Notify), ids: BTreeMap::new() }
    }
}

fn most_notifies(generation: Generation) -> u32 {
    match generation {
        Generation::RegisterBased => 65535,
        Generation::AtlasA2 => 8192,
        Generation::Edge => 2048,
        Generation::Training | Generation::Inference => 1024,
    }
}

impl State {
    pub fn create_notify(&mut self) -> Result<Handle> {
        let (context, device) = (self.current_context()?, self.current_device()?);
        let most = most_notifies(self.config.soc.generation());
        let (count, free) = self.notifies.ids.entry(device).or_default();
        if *count - free.len() as u32 >= most {
            let message = format!("device {device} has {most} notifies, the most that it allows");
            return Err(Error::new(ACL_ERROR_RT_NO_NOTIFY_RESOURCE, message));
        }
        let id = free.pop_first().unwrap_or_else(|| std::mem::replace(count, *count + 1));
        self.add_notify(Notify { context, device, id: Some(id), latch: Default::default() })
    }

    fn add_notify(&mut self, notify: Notify) -> Result<Handle> {
        let latch = notify.latch.clone();
        self.notifies.table.insert(notify, self.site).inspect(|&handle| latch.set_handle(handle))
    }

    pub fn destroy_notify(&mut self, handle: Handle) -> Result<()> {
        let Notify { device, id, .. } = self.notifies.table.remove("notify", handle, self.site)?;
        self.notifies.ids.entry(device).or_default().1.extend(id);
        Ok(())
    }

    pub fn notify_id(&self, handle: Handle) -> Result<u32> {
        let Notify { id, latch, .. } = self.notifies.table.get("notify", handle)?;
        Ok(id.or_else(|| Some(latch.share()?.log()[0].load(SeqCst) as u32)).unwrap_or(0))
    }

    pub fn reset_notifies(&mut self, handles: &[Handle]) -> Result<()> {
        self.current_context()?;
        let all: Result<Vec<_>> = handles.iter().map(|&handle| self.notifies.table.get("notifies", handle)).collect();
        all?.into_iter().for_each(|notify| notify.latch.reset());
        Ok(())
    }

    pub fn export_notify(&mut self, handle: Handle, is_public: bool) -> Result<Key> {
        let (id, notify) = (self.notify_id(handle)?, self.notifies.table.get("notify", handle)?);
        let (device, latch) = (notify.device, notify.latch.clone());
        if latch.share().is_some() {
            let message = "notify is already shared between processes; it has one key, from its first export";
            return Err(Error::new(ACL_ERROR_RT_INTERNAL_ERROR, message));
        }
        let share = self.new_share(Sort::Notify, device, is_public)?;
        share.log()[0].store(id.into(), SeqCst);
        let key = share.key;
        latch.share_through(share, self);
        Ok(key)
    }

    pub fn admit_to_notify(&mut self, handle: Handle, processes: &[i32]) -> Result<()> {
        let share = self.notifies.table.get("notify", handle)?.latch.share().filter(|share| !share.is_imported);
        let message = "notify was not exported by this process; call aclrtNotifyGetExportKey first";
        share.ok_or_else(|| Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message))?.admit(processes)
    }

    pub fn import_notify(&mut self, key: Key, enables_peer: bool) -> Result<Handle> {
        let (context, device) = (self.current_context()?, self.current_device()?);
        let (share, latch) = (self.import_share("key", key, Sort::Notify)?, SharedLatch::default());
        let peer = self.device_of_card(share.card()).filter(|&owner| enables_peer && owner != device);
        self.device(device).peers.extend(peer);
        latch.share_through(share, self);
        self.add_notify(Notify { context, device, id: None, latch })
    }

    /// A notify is a register of one device, and only that device's streams can wait on it.
    fn check_waiter(&mut self, handle: Handle, device: usize) -> Result<()> {
        let notify = self.notifies.table.get("notify", handle)?;
        let (share, card) = (notify.latch.share(), self.config.cards[device]);
        let owner = share.as_ref().map_or(self.config.cards[notify.device], |share| share.card());
        if owner == card {
            return Ok(());
        }
        let message = format!("notify is of card {owner} and stream of card {card}; only its own card can wait for it");
        let mut finding = Finding::new(Kind::WrongContext, message);
        finding.related.extend(self.notifies.table.created(handle).map(|site| (Role::Creation, site)));
        if share.is_some() {
            return Err(finding.refuse(ACL_ERROR_RT_PARAM_INVALID));
        }
        // The vendor's code checks only one that is shared.
        self.report(self.site, &finding.into_warning());
        Ok(())
    }
}

impl Session {
    pub fn record_notify(&mut self, handle: Handle, stream: Handle) -> Result<()> {
        let effect = Effect::Raise(self.notifies.table.get("notify", handle)?.latch.clone());
        let id = self.open_stream(stream)?;
        self.enqueue_builtin(id, Accesses::new(), Builtin { regions: Vec::new(), claimed: Accesses::new(), effect })
    }

    pub fn wait_notify(&mut self, handle: Handle, stream: Handle, limit: Option<Duration>) -> Result<()> {
        let latch = self.notifies.table.get("notify", handle)?.latch.clone();
        let id = self.open_stream(stream)?;
        let device = self.streams[&id].device;
        self.check_waiter(handle, device)?;
        self.enqueue_gate(id, Accesses::new(), Condition::Notify(latch), limit)
    }
}
