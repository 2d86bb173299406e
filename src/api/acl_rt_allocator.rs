//! `acl/acl_rt_allocator.h`: a program's own allocator for a stream. It is kept and handed back; operators never call
//! it, on the card either.

use std::ffi::c_void;
use std::ptr::null_mut;

use crate::base::status::ACL_ERROR_INVALID_PARAM;
use crate::base::{Error, Result};
use crate::boundary::{Layer, Out, c_types::*};
use crate::runtime::Allocator;

pub type aclrtAllocatorAllocFunc = Option<unsafe extern "C" fn(allocator: aclrtAllocator, size: usize) -> *mut c_void>;
pub type aclrtAllocatorFreeFunc = Option<unsafe extern "C" fn(allocator: aclrtAllocator, block: aclrtAllocatorBlock)>;
pub type aclrtAllocatorAllocAdviseFunc =
    Option<unsafe extern "C" fn(allocator: aclrtAllocator, size: usize, addr: aclrtAllocatorAddr) -> *mut c_void>;
pub type aclrtAllocatorGetAddrFromBlockFunc = Option<unsafe extern "C" fn(block: aclrtAllocatorBlock) -> *mut c_void>;

fn not_null(name: &str, address: usize) -> Result<usize> {
    match address {
        0 => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is null; it may not be"))),
        _ => Ok(address),
    }
}

#[inline(always)]
fn set(
    function: &'static str,
    description: aclrtAllocatorDesc,
    (name, address): (&str, usize),
    member: fn(&mut Allocator) -> &mut usize,
) -> aclError {
    Layer::Host.call(function, |call| {
        let allocator = call.allocators.descriptions.get_mut("allocatorDesc", description.addr())?;
        not_null(name, address).map(|address| *member(allocator) = address)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtAllocatorCreateDesc() -> aclrtAllocatorDesc {
    let description = Layer::Host.create("aclrtAllocatorCreateDesc", |call| {
        let site = call.site;
        call.allocators.descriptions.insert(Allocator::default(), site)
    });
    description.map_or(null_mut(), from_handle)
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtAllocatorDestroyDesc(allocatorDesc: aclrtAllocatorDesc) -> aclError {
    Layer::Host.call("aclrtAllocatorDestroyDesc", |call| {
        let site = call.site;
        call.allocators.descriptions.remove("allocatorDesc", allocatorDesc.addr(), site).map(drop)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtAllocatorSetObjToDesc(allocatorDesc: aclrtAllocatorDesc, allocator: aclrtAllocator) -> aclError {
    set("aclrtAllocatorSetObjToDesc", allocatorDesc, ("allocator", allocator.expose_provenance()), |it| &mut it.object)
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtAllocatorSetAllocFuncToDesc(
    allocatorDesc: aclrtAllocatorDesc,
    func: aclrtAllocatorAllocFunc,
) -> aclError {
    let function = ("func", func.map_or(0, |it| it as usize));
    set("aclrtAllocatorSetAllocFuncToDesc", allocatorDesc, function, |it| &mut it.allocate)
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtAllocatorSetFreeFuncToDesc(
    allocatorDesc: aclrtAllocatorDesc,
    func: aclrtAllocatorFreeFunc,
) -> aclError {
    let function = ("func", func.map_or(0, |it| it as usize));
    set("aclrtAllocatorSetFreeFuncToDesc", allocatorDesc, function, |it| &mut it.free)
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtAllocatorSetAllocAdviseFuncToDesc(
    allocatorDesc: aclrtAllocatorDesc,
    func: aclrtAllocatorAllocAdviseFunc,
) -> aclError {
    let function = ("func", func.map_or(0, |it| it as usize));
    set("aclrtAllocatorSetAllocAdviseFuncToDesc", allocatorDesc, function, |it| &mut it.allocate_near)
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtAllocatorSetGetAddrFromBlockFuncToDesc(
    allocatorDesc: aclrtAllocatorDesc,
    func: aclrtAllocatorGetAddrFromBlockFunc,
) -> aclError {
    let function = ("func", func.map_or(0, |it| it as usize));
    set("aclrtAllocatorSetGetAddrFromBlockFuncToDesc", allocatorDesc, function, |it| &mut it.address_of)
}

/// Takes a copy of the description, which needs all but the function that takes advice. The latest one counts.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtAllocatorRegister(stream: aclrtStream, allocatorDesc: aclrtAllocatorDesc) -> aclError {
    Layer::Host.call("aclrtAllocatorRegister", |call| call.register_allocator(stream.addr(), allocatorDesc.addr()))
}

/// Each result but the first may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtAllocatorGetByStream(
    stream: aclrtStream,
    allocatorDesc: *mut aclrtAllocatorDesc,
    allocator: *mut aclrtAllocator,
    allocFunc: *mut aclrtAllocatorAllocFunc,
    freeFunc: *mut aclrtAllocatorFreeFunc,
    allocAdviseFunc: *mut aclrtAllocatorAllocAdviseFunc,
    getAddrFromBlockFunc: *mut aclrtAllocatorGetAddrFromBlockFunc,
) -> aclError {
    let pointers: [(_, *mut usize); 5] = [
        ("allocator", allocator.cast()),
        ("allocFunc", allocFunc.cast()),
        ("freeFunc", freeFunc.cast()),
        ("allocAdviseFunc", allocAdviseFunc.cast()),
        ("getAddrFromBlockFunc", getAddrFromBlockFunc.cast()),
    ];
    // SAFETY: by the C contract each is null or writable, and each gets an address that came as its type.
    let (out, members) =
        unsafe { (Out::new("allocatorDesc", allocatorDesc), pointers.map(|(name, it)| Out::new(name, it))) };
    Layer::Host.produce("aclrtAllocatorGetByStream", out, |call| {
        let members: Result<Vec<_>> = members.into_iter().map(|member| member.check_optional(call)).collect();
        let (description, Allocator { object, allocate, free, allocate_near, address_of }) =
            call.allocator_of(stream.addr())?;
        let addresses = [object, allocate, free, allocate_near, address_of];
        members?.into_iter().zip(addresses).for_each(|(member, address)| member.write(address));
        Ok(from_handle(description))
    })
}

/// A stream that has none, or that is already destroyed, is no mistake.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtAllocatorUnregister(stream: aclrtStream) -> aclError {
    Layer::Host.call("aclrtAllocatorUnregister", |call| {
        not_null("stream", stream.addr()).map(|stream| _ = call.allocators.registered.remove(&stream))
    })
}
