//! Copies and fills.

use std::ffi::c_void;

use strum::VariantArray;

use crate::base::status::*;
use crate::base::{Error, Result, Soc};
use crate::boundary::{self, c_types::*};
use crate::runtime::{Buffer, Direction, Shape};

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum MemcpyKind {
    ACL_MEMCPY_HOST_TO_HOST = 0,
    ACL_MEMCPY_HOST_TO_DEVICE = 1,
    ACL_MEMCPY_DEVICE_TO_HOST = 2,
    ACL_MEMCPY_DEVICE_TO_DEVICE = 3,
    ACL_MEMCPY_DEFAULT = 4,
    ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE = 5,
    ACL_MEMCPY_INNER_DEVICE_TO_DEVICE = 6,
    ACL_MEMCPY_INTER_DEVICE_TO_DEVICE = 7,
}
c_enum!(aclrtMemcpyKind, MemcpyKind);

const MOST_ROWS: usize = 5 << 20;
const WIDEST_ROW: usize = 5_000_000;

/// The kinds from `first` to `last` are allowed.
fn direction(kind: aclrtMemcpyKind, first: MemcpyKind, last: MemcpyKind) -> Result<Direction> {
    use MemcpyKind::*;
    let (code, first, last) = (kind.code(), first as i32, last as i32);
    match kind.known().filter(|_| (first..=last).contains(&code)) {
        Some(ACL_MEMCPY_HOST_TO_HOST) => Ok(Direction::HostToHost),
        Some(ACL_MEMCPY_HOST_TO_DEVICE) => Ok(Direction::HostToDevice),
        Some(ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE) => Ok(Direction::StagedToDevice),
        Some(ACL_MEMCPY_DEVICE_TO_HOST) => Ok(Direction::DeviceToHost),
        Some(ACL_MEMCPY_DEVICE_TO_DEVICE) => Ok(Direction::DeviceToDevice),
        Some(ACL_MEMCPY_DEFAULT) => Ok(Direction::Any),
        _ => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("kind is {code}; it must be from {first} to {last}"))),
    }
}

fn at_most(name: &str, value: usize, limit_name: &str, limit: usize, status: Status) -> Result<()> {
    if value > limit {
        return Err(Error::new(status, format!("{name} is {value}; it must be at most {limit_name}, {limit}")));
    }
    Ok(())
}

/// `None` if there is nothing to copy, in which case the card looks at no other argument.
fn check_linear(ends: [Buffer; 2], dest_max: usize, count: usize, kind: aclrtMemcpyKind) -> Result<Option<Direction>> {
    if count == 0 {
        return Ok(None);
    }
    ends.into_iter().try_for_each(Buffer::check_not_null)?;
    let direction = direction(kind, MemcpyKind::ACL_MEMCPY_HOST_TO_HOST, MemcpyKind::ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE)?;
    at_most("count", count, "destMax", dest_max, ACL_ERROR_RT_PARAM_INVALID).map(|()| Some(direction))
}

fn check_rows(
    ends: [Buffer; 2],
    pitches: [usize; 2],
    shape: Shape,
    kind: aclrtMemcpyKind,
) -> Result<Option<Direction>> {
    if shape.width == 0 || shape.height == 0 {
        return Ok(None);
    }
    ends.into_iter().try_for_each(Buffer::check_not_null)?;
    at_most("width", shape.width, "dpitch", pitches[0], ACL_ERROR_INVALID_PARAM)?;
    at_most("width", shape.width, "spitch", pitches[1], ACL_ERROR_INVALID_PARAM)?;
    let direction = direction(kind, MemcpyKind::ACL_MEMCPY_HOST_TO_DEVICE, MemcpyKind::ACL_MEMCPY_DEFAULT)?;
    at_most("height", shape.height, "the card's limit", MOST_ROWS, ACL_ERROR_RT_PARAM_INVALID)?;
    at_most("width", shape.width, "the card's limit", WIDEST_ROW, ACL_ERROR_RT_PARAM_INVALID).map(|()| Some(direction))
}

fn check_not_between_hosts(actual: Direction, status: Status) -> Result<()> {
    if actual == Direction::HostToHost {
        let message = "dst and src are both host memory; an asynchronous copy needs one of them on a device";
        return Err(Error::new(status, message));
    }
    Ok(())
}

fn check_queued_rows(soc: Soc, actual: Direction) -> Result<()> {
    if actual == Direction::DeviceToDevice && !soc.family().copies_rows_on_device {
        let product = soc.product.name;
        let message = format!("dst and src are both device memory; on {product} one of them must be host memory");
        return Err(Error::new(ACL_ERROR_INVALID_PARAM, message));
    }
    check_not_between_hosts(actual, ACL_ERROR_RT_PARAM_INVALID)
}

/// Whether there is anything to fill.
fn check_fill(target: Buffer, max_count: usize, count: usize) -> Result<bool> {
    if count > 0 {
        target.check_not_null()?;
    }
    at_most("count", count, "maxCount", max_count, ACL_ERROR_RT_PARAM_INVALID).map(|()| count > 0)
}

/// Copies at once, and waits for no stream. The addresses decide the direction, not `kind`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemcpy(
    dst: *mut c_void,
    destMax: usize,
    src: *const c_void,
    count: usize,
    kind: aclrtMemcpyKind,
) -> aclError {
    // SAFETY: by the C contract each has `count` bytes.
    let (to, from) = unsafe { (Buffer::new("dst", dst, count), Buffer::new("src", src, count)) };
    boundary::call("aclrtMemcpy", |call| match check_linear([to, from], destMax, count, kind)? {
        Some(_) if !to.is_same_as(from) => call.copy_now(to, from, Shape::linear(count)),
        _ => Ok(()),
    })
}

/// Queues a copy. With pageable host memory it synchronises the stream and copies before it returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemcpyAsync(
    dst: *mut c_void,
    destMax: usize,
    src: *const c_void,
    count: usize,
    kind: aclrtMemcpyKind,
    stream: aclrtStream,
) -> aclError {
    // SAFETY: by the C contract each has `count` bytes.
    let (to, from) = unsafe { (Buffer::new("dst", dst, count), Buffer::new("src", src, count)) };
    boundary::call("aclrtMemcpyAsync", |call| match check_linear([to, from], destMax, count, kind)? {
        Some(direction) => call.copy_on_stream([to, from], Shape::linear(count), direction, stream.addr(), |actual| {
            check_not_between_hosts(actual, ACL_ERROR_RT_FEATURE_NOT_SUPPORT)
        }),
        None => Ok(()),
    })
}

/// Copies `height` rows of `width` bytes at once, to or from a device; a pitch is the distance between rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemcpy2d(
    dst: *mut c_void,
    dpitch: usize,
    src: *const c_void,
    spitch: usize,
    width: usize,
    height: usize,
    kind: aclrtMemcpyKind,
) -> aclError {
    // SAFETY: by the C contract each has `height` rows of `width` bytes.
    let (to, from) = unsafe { (Buffer::new("dst", dst, dpitch), Buffer::new("src", src, spitch)) };
    let shape = Shape { width, height };
    boundary::call("aclrtMemcpy2d", |call| {
        check_rows([to, from], [dpitch, spitch], shape, kind)?
            .map_or(Ok(()), |direction| call.copy_rows_now(to, from, shape, direction))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemcpy2dAsync(
    dst: *mut c_void,
    dpitch: usize,
    src: *const c_void,
    spitch: usize,
    width: usize,
    height: usize,
    kind: aclrtMemcpyKind,
    stream: aclrtStream,
) -> aclError {
    // SAFETY: by the C contract each has `height` rows of `width` bytes.
    let (to, from) = unsafe { (Buffer::new("dst", dst, dpitch), Buffer::new("src", src, spitch)) };
    let shape = Shape { width, height };
    boundary::call("aclrtMemcpy2dAsync", |call| match check_rows([to, from], [dpitch, spitch], shape, kind)? {
        Some(direction) => {
            let soc = call.soc();
            call.copy_on_stream([to, from], shape, direction, stream.addr(), |actual| check_queued_rows(soc, actual))
        }
        None => Ok(()),
    })
}

/// Fills device or pinned memory with the low byte of `value`, at once, and waits for no stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemset(devPtr: *mut c_void, maxCount: usize, value: i32, count: usize) -> aclError {
    // SAFETY: by the C contract it has `count` bytes.
    let target = unsafe { Buffer::new("devPtr", devPtr, count) };
    boundary::call("aclrtMemset", |call| match check_fill(target, maxCount, count)? {
        true => call.fill_now(target, value as u8, count),
        false => Ok(()),
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemsetAsync(
    devPtr: *mut c_void,
    maxCount: usize,
    value: i32,
    count: usize,
    stream: aclrtStream,
) -> aclError {
    // SAFETY: by the C contract it has `count` bytes.
    let target = unsafe { Buffer::new("devPtr", devPtr, count) };
    boundary::call("aclrtMemsetAsync", |call| match check_fill(target, maxCount, count)? {
        true => call.fill_on_stream(target, value as u8, count, stream.addr()),
        false => Ok(()),
    })
}
