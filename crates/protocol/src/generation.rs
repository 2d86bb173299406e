//! The generations of chip, and what those of one have in common.

/// The chip generations that the vendor's operators tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// Atlas training series.
    Training,
    /// Atlas inference series.
    Inference,
    /// Atlas 200I/500 A2.
    Edge,
    /// Atlas A2 and A3.
    AtlasA2,
    /// The register-based cores of Ascend 950.
    RegisterBased,
}

#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// The vendor's number for the instruction set.
    pub architecture: u32,
    /// Per device, default streams included.
    pub most_streams: usize,
    /// Per device, of those that can be waited for.
    pub most_events: usize,
    pub has_huge_streams: bool,
    pub has_device_only_streams: bool,
    pub has_failure_mode_of_default_stream: bool,
    /// Pages of 1 GiB.
    pub has_giant_pages: bool,
    /// Whether `aclrtMemcpy2dAsync` copies from device to device.
    pub copies_rows_on_device: bool,
    /// Whether `aclrtGetErrorVerbose` works.
    pub has_error_details: bool,
    pub has_task_updates: bool,
    pub has_capture: bool,
    /// Conditional tasks, and records and waits with an `EXTERNAL` flag.
    pub has_graph_extensions: bool,
    /// BF16, and infinity and NaN in place of saturation.
    pub has_full_floats: bool,
    /// The bytes that `aclrtMalloc` adds to each allocation.
    pub padding: usize,
}

impl Generation {
    pub fn family(self) -> Family {
        let newer = Family {
            architecture: 2201,
            most_streams: 1984,
            most_events: 65536,
            has_huge_streams: true,
            has_device_only_streams: true,
            has_failure_mode_of_default_stream: true,
            has_giant_pages: true,
            copies_rows_on_device: true,
            has_error_details: true,
            has_task_updates: true,
            has_capture: true,
            has_graph_extensions: true,
            has_full_floats: true,
            padding: 32,
        };
        let older = Family {
            has_device_only_streams: false,
            has_failure_mode_of_default_stream: false,
            has_giant_pages: false,
            copies_rows_on_device: false,
            has_error_details: false,
            has_task_updates: false,
            has_capture: false,
            has_graph_extensions: false,
            has_full_floats: false,
            ..newer
        };
        match self {
            Generation::AtlasA2 => newer,
            Generation::RegisterBased => Family { architecture: 3510, padding: 0, ..newer },
            Generation::Training => Family { architecture: 1001, most_streams: 2048, most_events: 65535, ..older },
            Generation::Edge => Family { architecture: 3002, most_streams: 512, ..older },
            Generation::Inference => Family {
                architecture: 2002,
                most_streams: 1024,
                most_events: 1023,
                has_device_only_streams: true,
                has_huge_streams: false,
                has_task_updates: true,
                has_capture: true,
                ..older
            },
        }
    }
}
