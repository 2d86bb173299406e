//! What the CPU offers: an instruction set, chosen at run time, and its caches.
//!
//! A hot loop is written once, as a [`Loop`], and compiled for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod caches;
mod floats;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

pub use caches::Caches;
pub use floats::{Floats, LANES, widen_f16, without_low_bits};

use crate::base::{Isa, Tuning};

/// The bytes of a cache line.
pub const LINE: usize = 64;

/// [`Instructions::prefetch`] for loops that are compiled only once. Every CPU of these two kinds has it.
#[inline(always)]
pub fn prefetch(_address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    avx2::Avx2::prefetch(_address);
    #[cfg(target_arch = "aarch64")]
    neon::Neon::prefetch(_address);
}

/// The operations that the compiler does not choose by itself.
pub trait Instructions {
    type Floats: Floats;
    /// Whether the registers hold 32 of those, and not just 8.
    const HAS_WIDE_REGISTERS: bool = false;

    /// Starts loading a cache line. Any address is allowed.
    fn prefetch(address: *const u8);

    /// Stores 16 bytes past the caches.
    ///
    /// # Safety
    /// `to` is writable and aligned to 16, and [`Instructions::fence`] runs before the bytes are accessed again.
    unsafe fn stream_16(to: *mut u8, bytes: [u8; 16]);

    /// Copies a cache line, storing it past the caches.
    ///
    /// # Safety
    /// As for [`Instructions::stream_16`], with `to` aligned to [`LINE`] and `from` readable.
    unsafe fn stream_line(to: *mut u8, from: *const u8);

    /// Orders streamed stores before all later ones.
    fn fence();
}

/// Code to compile for each instruction set. `run` and the loops that it calls must be `#[inline(always)]`.
pub trait Loop {
    type Output;

    /// # Safety
    /// The CPU has the instructions, and the conditions that the implementing type states hold.
    unsafe fn run<I: Instructions>(self) -> Self::Output;
}

/// An instruction set that this CPU is known to have, and the cache sizes to plan for.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    isa: Isa,
    pub caches: Caches,
}

impl Cpu {
    pub fn new(tuning: Tuning) -> Cpu {
        let allowed: &[Isa] = match tuning.isa {
            Some(Isa::Portable) => &[],
            Some(Isa::Neon) => &[Isa::Neon],
            Some(Isa::Avx2) => &[Isa::Avx2, Isa::Neon],
            Some(Isa::Avx512) | None => &[Isa::Avx512, Isa::Avx2, Isa::Neon],
        };
        let isa = allowed.iter().copied().find(|&isa| is_available(isa)).unwrap_or(Isa::Portable);
        Cpu { isa, caches: Caches::detected() }
    }

    /// For conversions, which give the same bits with any instructions and are made where no tuning is at hand.
    pub fn best() -> Cpu {
        Cpu::new(Tuning { threads: 1, isa: None })
    }

    /// # Safety
    /// The conditions that the type of `work` states hold.
    pub unsafe fn run<L: Loop>(self, work: L) -> L::Output {
        // SAFETY: `new` has checked that the CPU has the instruction set.
        unsafe {
            match self.isa {
                #[cfg(target_arch = "x86_64")]
                Isa::Avx512 => avx512::run(work),
                #[cfg(target_arch = "x86_64")]
                Isa::Avx2 => avx2::run(work),
                #[cfg(target_arch = "aarch64")]
                Isa::Neon => neon::run(work),
                _ => portable::run(work),
            }
        }
    }

    /// See [`Instructions::fence`].
    pub fn fence(self) {
        struct Fence;
        impl Loop for Fence {
            type Output = ();

            #[inline(always)]
            unsafe fn run<I: Instructions>(self) {
                I::fence();
            }
        }
        // SAFETY: a fence has no conditions.
        unsafe { self.run(Fence) }
    }

    /// Each instruction set of this CPU, with its real caches and with caches so small that test data outgrows them.
    #[cfg(test)]
    pub fn variants() -> Vec<Cpu> {
        let sizes = [Caches::detected(), Caches { private: 4096, shared: 0 }, Caches { private: 15, shared: 0 }];
        let sets = [Isa::Portable, Isa::Neon, Isa::Avx2, Isa::Avx512].into_iter().filter(|&isa| is_available(isa));
        sets.flat_map(|isa| sizes.map(|caches| Cpu { isa, caches })).collect()
    }
}

fn is_available(isa: Isa) -> bool {
    match isa {
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512 => avx512::is_available(),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2 => avx2::is_available(),
        #[cfg(target_arch = "aarch64")]
        Isa::Neon => neon::is_available(),
        other => other == Isa::Portable,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_setting_caps_the_instruction_set() {
        let chosen = |isa| Cpu::new(Tuning { threads: 1, isa }).isa;
        let available: Vec<_> = Cpu::variants().iter().map(|cpu| cpu.isa).collect();
        for &isa in &available {
            assert_eq!(chosen(Some(isa)), isa);
        }
        assert_eq!(Some(&chosen(None)), available.last());
        let foreign = if cfg!(target_arch = "aarch64") { Isa::Avx512 } else { Isa::Neon };
        assert!(available.contains(&chosen(Some(foreign))));
    }
}
