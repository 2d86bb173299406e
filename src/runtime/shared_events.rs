//! Events that processes share. A record of this process is an ordinary one, which is also published.

use std::sync::Arc;

use super::event::{Event, EventKind, Sharing};
use super::memory::{Key, Share, Sort};
use super::queue::{Marker, PublishedRecord};
use super::{Handle, State};
use crate::base::status::*;
use crate::base::{Error, Result};

impl Event {
    /// The latest record, if it was not queued through this handle.
    pub fn foreign_record(&self) -> Option<PublishedRecord> {
        let sharing = self.sharing.as_ref()?;
        Some(PublishedRecord::latest(&sharing.share)).filter(|latest| latest.id != sharing.own_record)
    }

    /// Says whether other processes may be waiting for the record.
    pub fn announce(&mut self, record: &Marker) -> bool {
        let Some(sharing) = &mut self.sharing else { return false };
        let published = PublishedRecord::announce(&sharing.share, sharing.is_exported);
        sharing.own_record = published.id;
        record.publish_as(published);
        sharing.is_exported
    }

    pub fn check_not_shared(&self, name: &str) -> Result<()> {
        if self.sharing.is_some() {
            let message = format!("{name} has ACL_EVENT_IPC, and so keeps no time");
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        Ok(())
    }
}

impl State {
    fn event_of(&mut self, share: Share) -> Result<Handle> {
        let handle = self.create_event(EventKind::ExWithFlag, true, false)?;
        let sharing = Sharing { is_exported: share.is_imported, share: Arc::new(share), own_record: 0 };
        self.events.get_mut("event", handle)?.sharing = Some(sharing);
        Ok(handle)
    }

    pub fn create_shared_event(&mut self) -> Result<Handle> {
        let device = self.current_device()?;
        self.new_share(Sort::Event, device, true).and_then(|share| self.event_of(share))
    }

    pub fn import_event(&mut self, key: Key) -> Result<Handle> {
        self.current_context()?;
        self.import_share("handle", key, Sort::Event).and_then(|share| self.event_of(share))
    }

    pub fn export_event(&mut self, handle: Handle) -> Result<Key> {
        let Event { sharing, latest, .. } = self.events.get_mut("event", handle)?;
        let Some(sharing) = sharing else {
            let message = "event has no ACL_EVENT_IPC; it must come from aclrtCreateEventExWithFlag with that flag";
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        };
        sharing.is_exported = true;
        let (key, latest) = (sharing.share.key, latest.clone());
        latest.inspect(|marker| self.note_export_of(marker));
        Ok(key)
    }
}
