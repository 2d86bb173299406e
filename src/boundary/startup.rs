//! What happens when the library is loaded, and at its first call.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::simulator::{HOST, SIMULATOR, Simulator};
use super::{crash, cxx, environment, fork, symbols};
use crate::sanitizer::Reporter;

/// The process that started output files as it loaded the library, and so has to finish them.
static OWES_FILES: AtomicU32 = AtomicU32::new(0);

#[used]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = at_load;

/// The program may crash or fork before its first call.
extern "C" fn at_load() {
    let _ = std::panic::catch_unwind(|| {
        let destinations = environment::destinations_at_load();
        if !destinations.is_empty() {
            OWES_FILES.store(std::process::id(), Relaxed);
            Reporter::start_files(&destinations, HOST);
        }
    });
}

pub(super) fn owes_files() -> bool {
    OWES_FILES.load(Relaxed) == std::process::id()
}

#[inline]
pub(super) fn simulator() -> &'static Simulator {
    SIMULATOR.get_or_init(|| {
        cxx::find_demangler();
        symbols::find_interpreter();
        symbols::note_permanent_modules();
        let simulator = Simulator::new();
        fork::install_handlers();
        crash::install_handlers(simulator.has_files);
        simulator
    })
}
