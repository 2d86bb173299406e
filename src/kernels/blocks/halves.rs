//! Converts between FLOAT and FLOAT16, a vector at a time.

use half::f16;

use crate::kernels::cpu::{Cpu, Floats, Instructions, LANES, Loop};

/// Elements side by side, with any alignment. Both arrays have `count` of them, and do not overlap.
pub struct Conversion {
    pub from: *const u8,
    pub to: *mut u8,
    pub count: usize,
    /// From FLOAT16, or else to it.
    pub widens: bool,
}

pub fn convert(source: &[u8], target: &mut [u8], widens: bool) {
    let count = source.len().min(target.len()) / size_of::<f16>();
    assert_eq!(if widens { target.len() } else { source.len() }, count * size_of::<f32>());
    // SAFETY: the slices have that many elements.
    unsafe { Cpu::best().run(Conversion { from: source.as_ptr(), to: target.as_mut_ptr(), count, widens }) }
}

impl Loop for Conversion {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Instructions>(self) {
        let Conversion { from, to, count, widens } = self;
        // The last vector overlaps the one before it.
        let (vectors, rest) = if count < LANES { (0, 0..count) } else { (count.div_ceil(LANES), 0..0) };
        let vectors = (0..vectors).map(|number| (number * LANES).min(count - LANES));
        // SAFETY: the caller's promise.
        unsafe {
            if widens {
                let (from, to) = (from.cast::<f16>(), to.cast::<f32>());
                for at in vectors {
                    I::Floats::load_f16(from.add(at).cast()).store(to.add(at));
                }
                rest.for_each(|at| to.add(at).write_unaligned(from.add(at).read_unaligned().to_f32()));
            } else {
                let (from, to) = (from.cast::<f32>(), to.cast::<f16>());
                for at in vectors {
                    I::Floats::load_f32(from.add(at).cast()).store_f16(to.add(at).cast());
                }
                rest.for_each(|at| to.add(at).write_unaligned(f16::from_f32(from.add(at).read_unaligned())));
            }
        }
    }
}
