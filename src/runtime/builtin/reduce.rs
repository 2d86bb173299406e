//! The copy that combines its source with what the target holds.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, bytes_of, bytes_of_mut};
use half::{bf16, f16};

use super::check_aligned;
use crate::base::DataType::{self, *};
use crate::base::status::*;
use crate::base::{Bytes, Error, Generation, Result};
use crate::runtime::queue::{Builtin, Effect};
use crate::runtime::{Handle, Session};

#[derive(Clone, Copy, PartialEq)]
pub enum Reduction {
    Sum,
    Max,
    Min,
}

fn types_of(generation: Generation) -> &'static [DataType] {
    const ALL: &[DataType] = &[ACL_FLOAT, ACL_FLOAT16, ACL_INT16, ACL_INT8, ACL_INT32, ACL_BF16, ACL_UINT32];
    match generation {
        Generation::Training => &ALL[..1],
        Generation::Inference => &ALL[..3],
        Generation::Edge => &ALL[..5],
        Generation::AtlasA2 => &ALL[..6],
        Generation::RegisterBased => ALL,
    }
}

fn combine<T: Pod + PartialOrd>(to: Bytes, from: Bytes, reduction: Reduction, add: fn(T, T) -> T) {
    let load = |bytes: Bytes| {
        let mut value = T::zeroed();
        bytes_of_mut(&mut value).iter_mut().zip(bytes).for_each(|(to, from)| *to = from.load(Relaxed));
        value
    };
    for (to, from) in to.chunks_exact(size_of::<T>()).zip(from.chunks_exact(size_of::<T>())) {
        let (old, new) = (load(to), load(from));
        let result = match reduction {
            Reduction::Sum => add(old, new),
            Reduction::Max if new > old => new,
            Reduction::Min if new < old => new,
            _ => old,
        };
        to.iter().zip(bytes_of(&result)).for_each(|(to, &from)| to.store(from, Relaxed));
    }
}

fn reduce(dtype: DataType, to: Bytes, from: Bytes, reduction: Reduction) {
    match dtype {
        ACL_FLOAT => combine::<f32>(to, from, reduction, |a, b| a + b),
        ACL_FLOAT16 => combine::<f16>(to, from, reduction, |a, b| a + b),
        ACL_BF16 => combine::<bf16>(to, from, reduction, |a, b| a + b),
        ACL_INT8 => combine(to, from, reduction, i8::wrapping_add),
        ACL_INT16 => combine(to, from, reduction, i16::wrapping_add),
        ACL_INT32 => combine(to, from, reduction, i32::wrapping_add),
        _ => combine(to, from, reduction, u32::wrapping_add),
    }
}

impl Session {
    /// `count` is in bytes.
    pub fn reduce(
        &mut self,
        [to, from]: [usize; 2],
        count: usize,
        reduction: Reduction,
        dtype: DataType,
        stream: Handle,
    ) -> Result<()> {
        let (id, soc) = (self.open_stream(stream)?, self.config.soc);
        let (types, product) = (types_of(soc.generation()), soc.product.name);
        if !types.contains(&dtype) {
            let message = format!("type is {dtype:?}; on {product} it must be one of {types:?}");
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        if reduction != Reduction::Sum && soc.generation() == Generation::Inference {
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, format!("on {product}, kind must be the sum")));
        }
        if count == 0 || !count.is_multiple_of(dtype.size()) {
            let message = format!("count is {count}; it must be a positive multiple of {} bytes", dtype.size());
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        check_aligned("src", from, dtype.size())?;
        check_aligned("dst", to, dtype.size())?;
        let (regions, claimed) = self.bind_spans(id, &[("dst", to, count, true), ("src", from, count, false)])?;
        let effect = Effect::Run(Arc::new(move |memory| {
            reduce(dtype, memory[0], memory[1], reduction);
            Ok(())
        }));
        self.enqueue_builtin(id, claimed.clone(), Builtin { regions, claimed, effect })
    }
}
