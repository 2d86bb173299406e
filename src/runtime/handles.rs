//! Handles: numbers typed as pointers, looked up and never dereferenced.

use std::collections::VecDeque;

use strum::{Display, FromRepr};

use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result, Role, Site};

/// From the top: an 8-bit tag that no address has, the kind (6), the generation (20), the slot (26) and four zeros.
pub type Handle = usize;

const TAG: usize = 0xAC;
const GENERATIONS: usize = 1 << 20;
const SLOTS: usize = 1 << 26;
/// How many dead slots keep their history before the oldest is reused.
const REMEMBERED: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, FromRepr)]
pub enum HandleKind {
    #[strum(to_string = "aclrtContext")]
    Context = 1,
    #[strum(to_string = "aclrtStream")]
    Stream,
    #[strum(to_string = "aclrtEvent")]
    Event,
    #[strum(to_string = "aclrtDrvMemHandle")]
    PhysicalMemory,
    #[strum(to_string = "aclrtNotify")]
    Notify,
    #[strum(to_string = "aclrtAllocatorDesc")]
    AllocatorDesc,
    #[strum(to_string = "aclDataBuffer")]
    DataBuffer,
    #[strum(to_string = "aclTensor")]
    Tensor,
    #[strum(to_string = "aclScalar")]
    Scalar,
    #[strum(to_string = "aclIntArray")]
    IntArray,
    #[strum(to_string = "aclFloatArray")]
    FloatArray,
    #[strum(to_string = "aclBoolArray")]
    BoolArray,
    #[strum(to_string = "aclTensorList")]
    TensorList,
    #[strum(to_string = "aclScalarList")]
    ScalarList,
    #[strum(to_string = "aclOpExecutor")]
    Executor,
    #[strum(to_string = "aclmdlRI")]
    Graph,
    #[strum(to_string = "aclrtTaskGrp")]
    TaskGroup,
    #[strum(to_string = "aclmdlRICondHandle")]
    Condition,
    #[strum(to_string = "aclrtLabel")]
    Label,
    #[strum(to_string = "aclrtLabelList")]
    LabelList,
    #[strum(to_string = "HcclComm")]
    Communicator,
}

impl HandleKind {
    /// The statuses for a null handle and for any other bad one.
    fn statuses(self) -> (Status, Status) {
        match self {
            HandleKind::Context => (ACL_ERROR_INVALID_PARAM, ACL_ERROR_RT_CONTEXT_NULL),
            HandleKind::Stream | HandleKind::Event => (ACL_ERROR_INVALID_PARAM, ACL_ERROR_RT_INVALID_HANDLE),
            HandleKind::Notify => (ACL_ERROR_INVALID_PARAM, ACL_ERROR_RT_INVALID_HANDLE),
            HandleKind::AllocatorDesc => (ACL_ERROR_INVALID_PARAM, ACL_ERROR_INVALID_PARAM),
            HandleKind::Graph
            | HandleKind::TaskGroup
            | HandleKind::Condition
            | HandleKind::Label
            | HandleKind::LabelList => (ACL_ERROR_INVALID_PARAM, ACL_ERROR_RT_INVALID_HANDLE),
            HandleKind::PhysicalMemory => (ACL_ERROR_INVALID_PARAM, ACL_ERROR_RT_PARAM_INVALID),
            HandleKind::DataBuffer => (ACL_ERROR_INVALID_PARAM, ACL_ERROR_INVALID_PARAM),
            HandleKind::Communicator => (HCCL_E_PTR, HCCL_E_PARA),
            _ => (ACLNN_ERR_PARAM_NULLPTR, ACLNN_ERR_PARAM_INVALID),
        }
    }
}

struct Slot<T> {
    generation: usize,
    created: Site,
    /// The object, or the call that ended it.
    state: Result<T, (Role, Site)>,
}

/// The objects of one kind. Each lookup takes the argument's name, for the message.
pub struct Table<T> {
    kind: HandleKind,
    slots: Vec<Slot<T>>,
    dead: VecDeque<usize>,
}

impl<T> Table<T> {
    pub(super) fn new(kind: HandleKind) -> Table<T> {
        Table { kind, slots: Vec::new(), dead: VecDeque::new() }
    }

    pub fn insert(&mut self, object: T, created: Site) -> Result<Handle> {
        let mut slot = Slot { generation: 0, created, state: Ok(object) };
        let reusable = if self.dead.len() > REMEMBERED { self.dead.pop_front() } else { None };
        let position = reusable.unwrap_or(self.slots.len());
        if let Some(old) = self.slots.get_mut(position) {
            slot.generation = (old.generation + 1) % GENERATIONS;
            *old = slot;
        } else if position < SLOTS && self.slots.try_reserve(1).is_ok() {
            self.slots.push(slot);
        } else {
            let message = format!("{position} {} objects are alive, and there is no room for more", self.kind);
            return Err(Error::new(ACL_ERROR_RT_MEMORY_ALLOCATION, message));
        }
        Ok(self.handle(position))
    }

    pub fn find(&self, handle: Handle) -> Option<&T> {
        self.slot(handle)?.state.as_ref().ok()
    }

    #[inline(always)]
    pub fn get(&self, name: &str, handle: Handle) -> Result<&T> {
        match self.find(handle) {
            Some(object) => Ok(object),
            None => Err(self.refuse(name, handle)),
        }
    }

    pub fn get_mut(&mut self, name: &str, handle: Handle) -> Result<&mut T> {
        self.get(name, handle)?;
        Ok(self.slots[position_of(handle)].state.as_mut().expect("the handle was just found"))
    }

    pub fn remove(&mut self, name: &str, handle: Handle, site: Site) -> Result<T> {
        self.end(name, handle, (Role::Destruction, site))
    }

    pub(super) fn end(&mut self, name: &str, handle: Handle, ending: (Role, Site)) -> Result<T> {
        self.get(name, handle)?;
        self.dead.push_back(position_of(handle));
        let state = std::mem::replace(&mut self.slots[position_of(handle)].state, Err(ending));
        Ok(state.expect("the handle was just found"))
    }

    pub(super) fn is_unused(&self) -> bool {
        self.slots.is_empty()
    }

    pub(super) fn kind(&self) -> HandleKind {
        self.kind
    }

    pub(super) fn created(&self, handle: Handle) -> Option<Site> {
        self.slot(handle).map(|slot| slot.created)
    }

    /// Each live object with its handle and the call that created it.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Handle, &T, Site)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(position, slot)| Some((self.handle(position), slot.state.as_ref().ok()?, slot.created)))
    }

    fn handle(&self, position: usize) -> Handle {
        TAG << 56 | (self.kind as usize) << 50 | self.slots[position].generation << 30 | position << 4
    }

    fn slot(&self, handle: Handle) -> Option<&Slot<T>> {
        let position = position_of(handle);
        self.slots.get(position).filter(|_| self.handle(position) == handle)
    }

    /// Says why `handle` is not a live object of this table.
    #[cold]
    pub fn refuse(&self, name: &str, handle: Handle) -> Error {
        let kind = self.kind;
        let bad = |what: &str| Finding::new(Kind::BadHandle, format!("{name} {what}; it must be a live {kind}"));
        let (null_status, status) = kind.statuses();
        if handle == 0 {
            return bad("is null").refuse(null_status);
        }
        let claimed = HandleKind::from_repr(handle >> 50 & 0x3F).filter(|_| is_handle(handle) && handle & 0xF == 0);
        let was_reused =
            self.slots.get(position_of(handle)).is_some_and(|slot| slot.generation > generation_of(handle));
        let finding = match (self.slot(handle), claimed) {
            (Some(&Slot { created, state: Err((Role::Launch, launch)), .. }), _) => {
                let message = format!("{name} was consumed by {}; an executor runs once", launch.function);
                Finding::new(Kind::ExecutorReuse, message).with(Role::Launch, launch).with(Role::Creation, created)
            }
            (Some(&Slot { created, state: Err((role, ended)), .. }), _) => {
                bad(&format!("was destroyed by {}", ended.function)).with(role, ended).with(Role::Creation, created)
            }
            (_, Some(other)) if other != kind => bad(&format!("({handle:#x}) is an {other}")),
            (_, Some(HandleKind::Executor)) if was_reused => {
                Finding::new(Kind::ExecutorReuse, format!("{name} was consumed long ago; an executor runs once"))
            }
            (_, Some(_)) if was_reused => bad(&format!("({handle:#x}) was destroyed long ago")),
            _ => bad(&format!("({handle:#x}) is not a handle that this library made")),
        };
        finding.refuse(status)
    }
}

/// Whether a pointer is in truth a handle of some kind.
pub fn is_handle(address: usize) -> bool {
    address >> 56 == TAG
}

fn position_of(handle: Handle) -> usize {
    handle >> 4 & (SLOTS - 1)
}

fn generation_of(handle: Handle) -> usize {
    handle >> 30 & (GENERATIONS - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SITE: Site = Site::new(1, "aclrtDestroyEvent");

    #[test]
    fn each_way_of_being_bad_is_told_apart() {
        let (mut events, mut streams) = (Table::new(HandleKind::Event), Table::new(HandleKind::Stream));
        let (event, stream) = (events.insert(7, SITE).unwrap(), streams.insert(8, SITE).unwrap());
        assert_eq!(events.remove("event", event, SITE), Ok(7));
        for (handle, status, words) in [
            (0, 100000, "is null"),
            (event, 107017, "destroyed by aclrtDestroyEvent"),
            (stream, 107017, "is an aclrtStream"),
            (event + 16, 107017, "not a handle"),
            (0x7fff_0000_1000, 107017, "not a handle"),
        ] {
            let error = events.get("event", handle).unwrap_err();
            assert!(error.status == status && error.message.contains(words), "{error:?}");
        }
    }

    #[test]
    fn slots_are_reused_but_handles_are_not() {
        let mut table = Table::new(HandleKind::Event);
        let first = table.insert((), SITE).unwrap();
        table.remove("event", first, SITE).unwrap();
        for _ in 0..10 * REMEMBERED {
            let handle = table.insert((), SITE).unwrap();
            assert!(table.find(first).is_none());
            table.remove("event", handle, SITE).unwrap();
        }
        assert_eq!(table.slots.len(), REMEMBERED + 1);
        assert!(table.get("event", first).unwrap_err().message.contains("long ago"));
    }
}
