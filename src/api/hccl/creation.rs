//! The ways to make a communicator.

use std::ffi::{OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::rank_table::RankTable;
use super::root_info::{RootInfo, new_key, temporary_folder};
use super::rules::{check_product, rank_below};
use super::settings::Settings;
use super::{HCCL_ROOT_INFO_BYTES, HcclCommConfig, HcclRootInfo, call};
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{Call, In, Out, Text, c_types::*};
use crate::runtime::{Meeting, Membership, Origin};

/// As many as one machine can have devices.
const MOST_RANKS: usize = 64;
const NO_SUB_COMMUNICATOR: u64 = 0xFFFF_FFFF;

fn check_size(name: &str, size: usize) -> Result<usize> {
    match size {
        1..=MOST_RANKS => Ok(size),
        0 => Err(Error::new(HCCL_E_PARA, format!("{name} is 0; it must be at least 1"))),
        _ => {
            Err(Error::new(HCCL_E_NOT_SUPPORT, format!("{name} is {size}; one machine has at most {MOST_RANKS} ranks")))
        }
    }
}

fn check_distinct(name: &str, values: &[usize]) -> Result<()> {
    let repeated = values.iter().enumerate().find(|&(position, value)| values[..position].contains(value));
    repeated.map_or(Ok(()), |(_, value)| {
        Err(Error::new(HCCL_E_PARA, format!("{name} has {value} twice; each must differ")))
    })
}

fn name_from(key: u64) -> String {
    format!("aclsim_{key:016x}")
}

/// For one rank to call. Its process must live until the ranks have met.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclGetRootInfo(rootInfo: *mut HcclRootInfo) -> HcclResult {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("rootInfo", rootInfo.cast::<[u8; HCCL_ROOT_INFO_BYTES]>()) }.hccl();
    call("HcclGetRootInfo", |call| {
        call.current_device()?;
        out.check(call).map(|out| out.write(RootInfo::fresh()))
    })
}

fn meet_at_root(
    call: &mut Call,
    size: u32,
    info: In<u8>,
    rank: u32,
    config: Option<In<u8>>,
    out: Out<HcclComm>,
) -> Result<()> {
    let (card, size) = (current_card(call)?, check_size("nRanks", size as usize)?);
    let (rank, out) = (rank_below("rank", rank, size)?, out.hccl().check(call)?);
    let info = RootInfo::parse(&info.hccl().read(call, HCCL_ROOT_INFO_BYTES as u64)?)?;
    let Settings { name, limits } = Settings::read(call, config.map(In::hccl))?;
    check_product(call);
    let (origin, name) = (Origin::RootInfo(info.root()), name.unwrap_or_else(|| name_from(info.key)));
    let meeting = Meeting { origin, key: info.key, base: info.base, size, rank, card, name, limits };
    call.join(meeting).map(|handle| out.write(from_handle(handle)))
}

/// Makes this thread's device a rank, and returns once all ranks have called it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclCommInitRootInfo(
    nRanks: u32,
    rootInfo: *const HcclRootInfo,
    rank: u32,
    comm: *mut HcclComm,
) -> HcclResult {
    // SAFETY: by the C contract each is null or points to what the prototype says.
    let (info, out) = unsafe { (In::new("rootInfo", rootInfo.cast()), Out::new("comm", comm)) };
    call("HcclCommInitRootInfo", |call| meet_at_root(call, nRanks, info, rank, None, out))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclCommInitRootInfoConfig(
    nRanks: u32,
    rootInfo: *const HcclRootInfo,
    rank: u32,
    config: *const HcclCommConfig,
    comm: *mut HcclComm,
) -> HcclResult {
    // SAFETY: by the C contract each is null or points to what the prototype says.
    let (info, config, out) =
        unsafe { (In::new("rootInfo", rootInfo.cast()), In::new("config", config.cast()), Out::new("comm", comm)) };
    call("HcclCommInitRootInfoConfig", |call| meet_at_root(call, nRanks, info, rank, Some(config), out))
}

fn meet_by_table(call: &mut Call, path: Text, rank: u32, config: Option<In<u8>>, out: Out<HcclComm>) -> Result<()> {
    let (card, path, out) = (current_card(call)?, path.hccl(), out.hccl().check(call)?);
    let path = Path::new(OsStr::from_bytes(path.read(call)?.to_bytes()));
    let Settings { name, limits } = Settings::read(call, config.map(In::hccl))?;
    let RankTable { key, cards } = RankTable::read(path)?;
    let size = check_size("the number of ranks in clusterInfo", cards.len())?;
    let rank = rank_below("rank", rank, size)?;
    if cards[rank] != card {
        let message = format!("clusterInfo puts rank {rank} on device {}, but this thread is on {card}", cards[rank]);
        return Err(Error::new(HCCL_E_UNAVAIL, message));
    }
    check_product(call);
    let name = name.unwrap_or_else(|| "hccl_world_group".to_owned());
    let key = xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), key);
    let meeting = Meeting { origin: Origin::RankTable, key, base: temporary_folder(), size, rank, card, name, limits };
    call.join(meeting).map(|handle| out.write(from_handle(handle)))
}

/// `clusterInfo` is the path of a rank table. It does not wait for the other ranks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclCommInitClusterInfo(
    clusterInfo: *const c_char,
    rank: u32,
    comm: *mut HcclComm,
) -> HcclResult {
    // SAFETY: by the C contract each is null or points to what the prototype says.
    let (path, out) = unsafe { (Text::new("clusterInfo", clusterInfo), Out::new("comm", comm)) };
    call("HcclCommInitClusterInfo", |call| meet_by_table(call, path, rank, None, out))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclCommInitClusterInfoConfig(
    clusterInfo: *const c_char,
    rank: u32,
    config: *mut HcclCommConfig,
    comm: *mut HcclComm,
) -> HcclResult {
    // SAFETY: by the C contract each is null or points to what the prototype says.
    let (path, config, out) =
        unsafe { (Text::new("clusterInfo", clusterInfo), In::new("config", config.cast()), Out::new("comm", comm)) };
    call("HcclCommInitClusterInfoConfig", |call| meet_by_table(call, path, rank, Some(config), out))
}

/// Makes all ranks of one communicator in this process: rank `i` is on `devices[i]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclCommInitAll(ndev: u32, devices: *mut i32, comms: *mut HcclComm) -> HcclResult {
    // SAFETY: by the C contract each is null or has `ndev` entries.
    let (devices, comms) = unsafe { (In::new("devices", devices).hccl(), Out::new("comms", comms).hccl()) };
    call("HcclCommInitAll", |call| {
        call.current_device()?;
        let size = check_size("ndev", ndev as usize)?;
        let slots = (0..size).map(|rank| comms.nth(rank).check(call)).collect::<Result<Vec<_>>>()?;
        let device =
            |&id: &i32| call.device_id("an entry of devices", id).map_err(|it| it.with_status(HCCL_E_INTERNAL));
        let devices = devices.read(call, ndev.into())?.iter().map(device).collect::<Result<Vec<_>>>()?;
        check_distinct("devices", &devices)?;
        let (Settings { limits, .. }, key) = (Settings::read(call, None)?, new_key());
        check_product(call);
        let handles = call.join_all(key, &name_from(key), &devices, limits)?;
        slots.into_iter().zip(handles).for_each(|(slot, handle)| slot.write(from_handle(handle)));
        Ok(())
    })
}

/// Makes a communicator of the ranks `rankIds` of `*comm`, without waiting for them. A rank that is not among them
/// need not call it, or passes null and a `subCommId` of 0xFFFFFFFF.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclCreateSubCommConfig(
    comm: *mut HcclComm,
    rankNum: u32,
    rankIds: *mut u32,
    subCommId: u64,
    subCommRankId: u32,
    config: *mut HcclCommConfig,
    subComm: *mut HcclComm,
) -> HcclResult {
    // SAFETY: by the C contract each is null or points to what the prototype says.
    let (parent, ranks, config, out) = unsafe {
        let config = In::new("config", config.cast());
        (In::new("comm", comm), In::new("rankIds", rankIds), config, Out::new("subComm", subComm))
    };
    call("HcclCreateSubCommConfig", |call| {
        call.current_device()?;
        let out = out.hccl().check(call)?;
        match (ranks.is_null(), subCommId == NO_SUB_COMMUNICATOR) {
            (true, true) => return Ok(()),
            (false, false) => {}
            _ => {
                let message =
                    format!("subCommId is {subCommId:#x}; it must be 0xffffffff if, and only if, rankIds is null");
                return Err(Error::new(HCCL_E_PARA, message));
            }
        }
        let position = rank_below("subCommRankId", subCommRankId, check_size("rankNum", rankNum as usize)?)?;
        let Settings { name, limits } = Settings::read(call, Some(config.hccl()))?;
        let parent = parent.hccl().read_one(call)?.addr();
        let Membership { rank, size } = call.membership(parent)?;
        let ranks = ranks.hccl().read(call, rankNum.into())?.into_iter();
        let ranks = ranks.map(|rank| rank_below("an entry of rankIds", rank, size)).collect::<Result<Vec<_>>>()?;
        check_distinct("rankIds", &ranks)?;
        if ranks[position] != rank {
            let message =
                format!("rankIds[subCommRankId] is {}; it must be this rank of comm, {rank}", ranks[position]);
            return Err(Error::new(HCCL_E_PARA, message));
        }
        check_product(call);
        let name = name.unwrap_or(format!("{}_sub_{subCommId}", call.communicator_name(parent)?));
        call.split(parent, &ranks, name, limits).map(|handle| out.write(from_handle(handle)))
    })
}

/// The current device by the number that it has in every process.
fn current_card(call: &mut Call) -> Result<usize> {
    let device = call.current_device()?;
    Ok(call.config.cards[device])
}
