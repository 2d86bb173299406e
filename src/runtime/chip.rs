//! What each chip tells a program about itself. None of it changes how the simulator computes.

use crate::base::status::ACL_ERROR_RT_FEATURE_NOT_SUPPORT;
use crate::base::{Error, Generation, Result, Soc};

/// The figures that differ between the chips of one generation.
#[derive(Clone, Copy, Debug)]
pub struct Chip {
    pub cube_cores: u32,
    pub vector_cores: u32,
    pub cpu_cores: u32,
    pub cache_bytes: u64,
}

/// SoC names without "Ascend", then their cube, vector and AI CPU cores and their L2 cache in MiB.
#[rustfmt::skip]
const CHIPS: &[(&str, [u32; 4])] = &[
    ("910B1 910B2 910B2C 910_9381 910_9382 910_9391 910_9392", [24, 48, 6, 192]),
    ("910B3 910_9372", [20, 40, 6, 192]),
    ("910B4-1 910_9362 910_9363", [20, 40, 6, 168]),
    ("910B4", [20, 40, 6, 96]),
    ("950PR_9599 950DT_9591 950DT_9592 950DT_9595 950DT_9596 950DT_95A1 950DT_95A2", [36, 72, 6, 128]),
    ("950PR_9589 950DT_9581 950DT_9581x 950DT_9582 950DT_9582x 950DT_9585 950DT_9586", [32, 64, 6, 128]),
    ("950PR_958b 950DT_9583 950DT_9584 950DT_9587 950DT_9588", [32, 64, 7, 112]),
    ("950PR_9579 950DT_9571 950DT_9572 950DT_9575 950DT_9576", [28, 56, 7, 128]),
    ("950PR_957b 950PR_957bx 950PR_957c 950DT_9573 950DT_9574 950DT_9577 950DT_9578", [28, 56, 5, 112]),
    ("950PR_957d", [28, 56, 5, 96]),
    ("950DT_950x 950DT_950y", [8, 16, 5, 32]),
    ("950PR_950z", [4, 8, 5, 16]),
    ("310B1 310B2 310B3 310B4", [1, 1, 4, 4]),
    ("310P1", [10, 8, 8, 16]),
    ("310P3", [8, 7, 7, 16]),
    ("310P5 310P7", [8, 7, 8, 16]),
    ("910A 910ProA 910PremiumA", [32, 0, 4, 32]),
    ("910ProB", [30, 0, 4, 32]),
];

impl Chip {
    pub fn of(soc: Soc) -> Result<Chip> {
        let name = soc.name.to_string_lossy();
        let row =
            CHIPS.iter().find(|(names, _)| names.split(' ').any(|short| name.strip_prefix("Ascend") == Some(short)));
        let &(_, [cube_cores, vector_cores, cpu_cores, cache]) =
            row.ok_or_else(|| Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, format!("{name}'s cores are not known")))?;
        Ok(Chip { cube_cores, vector_cores, cpu_cores, cache_bytes: u64::from(cache) << 20 })
    }
}

/// What the chips of one generation have in common.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// The vendor's number for the instruction set.
    pub architecture: u32,
    /// Per device, default streams included.
    pub most_streams: usize,
    pub has_huge_streams: bool,
    pub has_task_updates: bool,
    /// BF16, and infinity and NaN in place of saturation.
    pub has_full_floats: bool,
    /// The bytes that `aclrtMalloc` adds to each allocation.
    pub padding: usize,
}

impl Family {
    pub fn of(soc: Soc) -> Family {
        let newer = Family {
            architecture: 2201,
            most_streams: 1984,
            has_huge_streams: true,
            has_task_updates: true,
            has_full_floats: true,
            padding: 32,
        };
        let older = Family { has_task_updates: false, has_full_floats: false, ..newer };
        match soc.generation() {
            Generation::AtlasA2 => newer,
            Generation::RegisterBased => Family { architecture: 3510, padding: 0, ..newer },
            Generation::Training => Family { architecture: 1001, most_streams: 2048, ..older },
            Generation::Edge => Family { architecture: 3002, most_streams: 512, ..older },
            Generation::Inference => Family {
                architecture: 2002,
                most_streams: 1024,
                has_huge_streams: false,
                has_task_updates: true,
                ..older
            },
        }
    }
}
