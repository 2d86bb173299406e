//! The failures that `ACLSIM_FAULT` asks for.

use std::num::NonZeroU64;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// Calls of one function of the C API.
    Function(String),
    /// Calls of any function that can fail.
    AnyCall,
    /// Operator launches, which succeed and then fault on the stream.
    Task,
}

/// `TARGET[:N[:STATUS]]`: the Nth occurrence of the target fails, with a given or a fitting status.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub target: Target,
    pub nth: NonZeroU64,
    pub status: Option<i32>,
}

impl FromStr for Fault {
    type Err = String;

    fn from_str(text: &str) -> Result<Fault, String> {
        let parse = || {
            let mut parts = text.trim().split(':');
            let target = match parts.next()? {
                "*" => Target::AnyCall,
                "task" => Target::Task,
                name if is_api_name(name) => Target::Function(name.to_owned()),
                _ => return None,
            };
            let nth = parts.next().map_or(Some(NonZeroU64::MIN), |nth| nth.parse().ok())?;
            let status = match parts.next() {
                Some(status) => Some(status.parse().ok().filter(|&status| status != 0)?),
                None => None,
            };
            parts.next().is_none().then_some(Fault { target, nth, status })
        };
        parse().ok_or_else(|| {
            "TARGET[:N[:STATUS]], where TARGET is a function such as aclrtMalloc, * for any call or task for a launched \
             task, N counts from 1 and STATUS is not 0"
                .to_owned()
        })
    }
}

fn is_api_name(name: &str) -> bool {
    (name.starts_with("acl") || name.starts_with("Acl")) && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_each_form_and_refuses_the_rest() {
        let fault: Fault = "aclrtMalloc:3:207001".parse().unwrap();
        assert_eq!(fault.target, Target::Function("aclrtMalloc".into()));
        assert_eq!((fault.nth.get(), fault.status), (3, Some(207001)));
        assert_eq!("task".parse::<Fault>().unwrap().nth.get(), 1);
        assert_eq!("*:9".parse::<Fault>().unwrap().target, Target::AnyCall);
        for bad in ["", "malloc:1", "aclInit:0", "aclInit:x", "aclInit:1:0", "task:1:2:3"] {
            assert!(bad.parse::<Fault>().is_err(), "{bad}");
        }
    }
}
