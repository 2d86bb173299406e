//! The three numbers of a device. A process uses the user id; the logical id counts all of the machine's cards,
//! whatever `ASCEND_RT_VISIBLE_DEVICES` says. The simulated machine is no container, so the physical id is the logical
//! one.

use super::as_invalid_parameter;
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{Call, Layer, Out, c_types::*};

fn card_of(call: &Call, name: &str, device: i32) -> Result<i32> {
    call.device_id(name, device).map(|device| call.config.cards[device] as i32)
}

fn device_of(call: &Call, name: &str, card: i32) -> Result<i32> {
    call.device_count()?;
    let device = usize::try_from(card).ok().and_then(|card| call.device_of_card(card));
    device.map(|device| device as i32).ok_or_else(|| {
        let message = format!("{name} is {card}; it must be a visible card, one of {:?}", call.config.cards);
        Error::new(ACL_ERROR_RT_INVALID_DEVICEID, message)
    })
}

/// The calls for physical ids refuse a negative one as a bad number, not as a bad device.
fn physical(id: i32, result: Result<i32>) -> Result<i32> {
    result.map_err(|error| if id < 0 { as_invalid_parameter(error) } else { error })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetLogicDevIdByUserDevId(userDevid: i32, logicDevId: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("logicDevId", logicDevId) };
    Layer::Host.produce("aclrtGetLogicDevIdByUserDevId", out, |call| card_of(call, "userDevid", userDevid))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetUserDevIdByLogicDevId(logicDevId: i32, userDevid: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("userDevid", userDevid) };
    Layer::Host.produce("aclrtGetUserDevIdByLogicDevId", out, |call| device_of(call, "logicDevId", logicDevId))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetPhyDevIdByUserDevId(userDevId: i32, phyDevId: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("phyDevId", phyDevId) };
    Layer::Host
        .produce("aclrtGetPhyDevIdByUserDevId", out, |call| physical(userDevId, card_of(call, "userDevId", userDevId)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetUserDevIdByPhyDevId(phyDevId: i32, userDevId: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("userDevId", userDevId) };
    Layer::Host
        .produce("aclrtGetUserDevIdByPhyDevId", out, |call| physical(phyDevId, device_of(call, "phyDevId", phyDevId)))
}

/// Despite its name it takes a user id, as on the card.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetPhyDevIdByLogicDevId(logicDevId: i32, phyDevId: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("phyDevId", phyDevId) };
    Layer::Host.produce("aclrtGetPhyDevIdByLogicDevId", out, |call| {
        physical(logicDevId, card_of(call, "logicDevId", logicDevId))
    })
}

/// Despite its name it gives a user id, as on the card.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetLogicDevIdByPhyDevId(phyDevId: i32, logicDevId: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("logicDevId", logicDevId) };
    Layer::Host
        .produce("aclrtGetLogicDevIdByPhyDevId", out, |call| physical(phyDevId, device_of(call, "phyDevId", phyDevId)))
}
