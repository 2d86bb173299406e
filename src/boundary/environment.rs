//! The variables that the process goes by, and the launcher that it runs under, whatever it has done to its own.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use once_cell::sync::OnceCell;

use crate::os::with_spare_descriptors;
use crate::sanitizer::Destinations;
use aclsim_protocol::document::Document;
use aclsim_protocol::run::RunFolder;
use aclsim_protocol::settings::{JUNIT, REPORT, Settings, TRACE};

/// Each output variable as it was when the library was loaded, and the file that it then meant.
static AT_LOAD: OnceCell<Vec<(&str, OsString, PathBuf)>> = OnceCell::new();

/// The files that the variables name as the library is loaded.
pub(super) fn destinations_at_load() -> Destinations {
    let resolve =
        |name| env::var_os(name).and_then(|value| Some((name, value.clone(), std::path::absolute(value).ok()?)));
    let outputs = AT_LOAD.get_or_init(|| [REPORT, JUNIT, TRACE].into_iter().filter_map(resolve).collect());
    let path = |name| outputs.iter().find(|(known, ..)| *known == name).map(|(.., path)| path.clone());
    Destinations { named: documents(path(REPORT), path(JUNIT)), trace: path(TRACE), run: None }
}

pub(super) struct Environment {
    run: Option<RunFolder>,
    /// What that launcher was given.
    launchers: Vec<(OsString, OsString)>,
}

impl Environment {
    pub fn find() -> Environment {
        let report = env::var_os(REPORT);
        let search = || {
            // The search takes a failure for an absence, so it must not start short of descriptors.
            drop((std::fs::File::open("/proc")?, std::fs::File::open("/proc")?));
            Ok(RunFolder::of_ancestors())
        };
        let named = report.as_ref().and_then(|report| RunFolder::holding(report.as_ref()));
        let run = named.or_else(|| with_spare_descriptors(search).ok()?);
        let launchers = run.as_ref().and_then(|run| with_spare_descriptors(|| run.variables()).ok());
        Environment { run, launchers: launchers.unwrap_or_default() }
    }

    pub fn variable(&self, name: &str) -> Option<OsString> {
        let Some(value) = env::var_os(name) else {
            return self.launchers_variable(name).filter(|_| env::var_os(REPORT).is_none());
        };
        let at_load = AT_LOAD.get().into_iter().flatten().find(|(known, old, _)| *known == name && *old == value);
        Some(at_load.map_or(value, |(.., path)| path.into()))
    }

    fn launchers_variable(&self, name: &str) -> Option<OsString> {
        self.launchers.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone())
    }

    pub fn destinations(&self, settings: &Settings) -> Destinations {
        let [report, junit] = [REPORT, JUNIT].map(|name| self.launchers_variable(name).map(PathBuf::from));
        Destinations {
            named: documents(settings.report.clone(), settings.junit.clone()),
            trace: settings.trace.clone(),
            run: self.run.clone().map(|run| (run, documents(report, junit))),
        }
    }
}

fn documents(report: Option<PathBuf>, junit: Option<PathBuf>) -> Vec<(Document, PathBuf)> {
    [(Document::Json, report), (Document::Junit, junit)]
        .into_iter()
        .filter_map(|(it, path)| Some((it, path?)))
        .collect()
}
