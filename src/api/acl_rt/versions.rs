//! The versions of the interface and of the vendor's packages.

use std::ffi::{CStr, c_char};

use strum::VariantArray;

use super::padded;
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{Call, Layer, Out, Text, c_types::*};
use aclsim_protocol::text::excerpt;

pub const ACL_MAJOR_VERSION: i32 = 1;
pub const ACL_MINOR_VERSION: i32 = 17;
pub const ACL_PATCH_VERSION: i32 = 0;

pub const ACL_PKG_VERSION_MAX_SIZE: usize = 128;
pub const ACL_PKG_VERSION_PARTS_MAX_SIZE: usize = 64;

/// The vendor's packages whose behaviour the simulator follows, with their versions as text and as a number.
const PACKAGES: [(&str, &CStr, i32); 11] = [
    ("runtime", c"9.1.0", 90_100_000),
    ("opbase", c"9.0.0", 90_000_000),
    ("ops-nn", c"9.1.0", 90_100_000),
    ("ops-math", c"9.1.0", 90_100_000),
    ("ops-cv", c"9.1.0", 90_100_000),
    ("ops-transformer", c"9.1.0", 90_100_000),
    ("ops-legacy", c"9.1.0", 90_100_000),
    ("hccl", c"9.1.0", 90_100_000),
    ("bisheng-compiler", c"9.1.0", 90_100_000),
    ("oam-tools", c"9.1.0", 90_100_000),
    ("driver", c"25.5.0", 250_500_000),
];

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum CannPackageName {
    ACL_PKG_NAME_CANN = 0,
    ACL_PKG_NAME_RUNTIME = 1,
    ACL_PKG_NAME_COMPILER = 2,
    ACL_PKG_NAME_HCCL = 3,
    ACL_PKG_NAME_TOOLKIT = 4,
    ACL_PKG_NAME_OPP = 5,
    ACL_PKG_NAME_OPP_KERNEL = 6,
    ACL_PKG_NAME_DRIVER = 7,
}
c_enum!(aclCANNPackageName, CannPackageName);

/// The package behind each of those names.
const NUMBERED_PACKAGES: [&str; 8] =
    ["runtime", "runtime", "bisheng-compiler", "hccl", "oam-tools", "ops-legacy", "ops-legacy", "driver"];

#[repr(C)]
pub struct aclCANNPackageVersion {
    pub version: [c_char; ACL_PKG_VERSION_MAX_SIZE],
    pub majorVersion: [c_char; ACL_PKG_VERSION_PARTS_MAX_SIZE],
    pub minorVersion: [c_char; ACL_PKG_VERSION_PARTS_MAX_SIZE],
    pub releaseVersion: [c_char; ACL_PKG_VERSION_PARTS_MAX_SIZE],
    pub patchVersion: [c_char; ACL_PKG_VERSION_PARTS_MAX_SIZE],
    pub reserved: [c_char; ACL_PKG_VERSION_MAX_SIZE],
}

/// The version of the interface, not of a CANN release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetVersion(
    majorVersion: *mut i32,
    minorVersion: *mut i32,
    patchVersion: *mut i32,
) -> aclError {
    // SAFETY: by the C contract each is null or writable.
    let (major, minor, patch) = unsafe {
        (
            Out::new("majorVersion", majorVersion),
            Out::new("minorVersion", minorVersion),
            Out::new("patchVersion", patchVersion),
        )
    };
    Layer::Host.call("aclrtGetVersion", |call| {
        let (major, minor, patch) = (major.check(call)?, minor.check(call)?, patch.check(call)?);
        major.write(ACL_MAJOR_VERSION);
        minor.write(ACL_MINOR_VERSION);
        patch.write(ACL_PATCH_VERSION);
        Ok(())
    })
}

fn package(call: &Call, name: &Text) -> Result<(&'static CStr, i32)> {
    package_named(&name.read(call)?.to_string_lossy())
}

fn package_named(name: &str) -> Result<(&'static CStr, i32)> {
    let found = PACKAGES.iter().find(|(known, ..)| *known == name.replace('_', "-"));
    found.map(|&(_, text, number)| (text, number)).ok_or_else(|| {
        let known = PACKAGES.map(|(name, ..)| name).join(", ");
        Error::new(ACL_ERROR_INVALID_FILE, format!("pkgName is {}; it must be one of {known}", excerpt(name)))
    })
}

/// The version of the vendor's package that the simulator follows, in up to `ACL_PKG_VERSION_MAX_SIZE` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclsysGetVersionStr(pkgName: *mut c_char, versionStr: *mut c_char) -> aclError {
    let buffer = versionStr.cast::<[c_char; ACL_PKG_VERSION_MAX_SIZE]>();
    // SAFETY: by the C contract one is null or a string, and the other null or a buffer of that size.
    let (name, out) = unsafe { (Text::new("pkgName", pkgName), Out::new("versionStr", buffer)) };
    Layer::Host.call("aclsysGetVersionStr", |call| out.write_text(call, || Ok(package(call, &name)?.0)))
}

/// The same as a number: 9.1.0 is 90100000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclsysGetVersionNum(pkgName: *mut c_char, versionNum: *mut i32) -> aclError {
    // SAFETY: by the C contract one is null or a string, and the other null or writable.
    let (name, out) = unsafe { (Text::new("pkgName", pkgName), Out::new("versionNum", versionNum)) };
    Layer::Host.produce("aclsysGetVersionNum", out, |call| Ok(package(call, &name)?.1))
}

/// The same as text and in its parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclsysGetCANNVersion(
    name: aclCANNPackageName,
    version: *mut aclCANNPackageVersion,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("version", version) };
    Layer::Host.produce("aclsysGetCANNVersion", out, |_| {
        let package = NUMBERED_PACKAGES[name.require("name", ACL_ERROR_INVALID_PARAM)? as usize];
        let text = package_named(package)?.0.to_bytes();
        let part = |number| padded(text.split(|&byte| byte == b'.').nth(number).unwrap_or_default());
        Ok(aclCANNPackageVersion {
            version: padded(text),
            majorVersion: part(0),
            minorVersion: part(1),
            releaseVersion: part(2),
            patchVersion: part(3),
            reserved: padded(b""),
        })
    })
}
