//! Which Python frames are the user's own, and whose backward pass a thread is running.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::python::{self, PythonFrame};
use crate::os::{is_thread_named, thread_id};

/// What passes a user's call on. A script may well live in a folder called `torch`, but not in one beside its packages.
const PLUMBING: [&str; 5] =
    ["-packages/torch/", "-packages/torch_npu/", "-packages/aclsim/", "/contextlib.py", "<frozen "];
/// What calls a user's tests and cells. Nothing from there outwards is the user's.
const RUNNERS: [&str; 2] = ["-packages/_pytest/", "-packages/IPython/"];
const AUTOGRAD: &str = "-packages/torch/autograd/";
const STARTERS_OF_BACKWARD: [&str; 2] = ["backward", "grad"];

thread_local! {
    static RUNS_BACKWARD: bool = is_thread_named("pt_autograd");
    static HAS_STARTED_BACKWARD: Cell<bool> = const { Cell::new(false) };
}

/// Where a call stands in a Python program.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Script {
    /// Innermost first.
    pub frames: Vec<PythonFrame>,
    /// Whether PyTorch made the call for a backward pass. The last of the frames may then be the one that started it.
    pub is_backward: bool,
}

impl Script {
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty() && !self.is_backward
    }
}

/// The threads whose latest call came from inside `backward`. PyTorch runs the pass itself on threads of its own.
#[derive(Default)]
pub struct BackwardPasses(Vec<(i32, PythonFrame)>);

impl BackwardPasses {
    /// The first `most` of the user's frames. A thread that has none, such as a `DataLoader`'s, gives its innermost.
    pub fn script(&mut self, most: usize) -> Script {
        let (mut frames, mut has_plumbing, mut starts_backward) = (Vec::new(), false, false);
        python::walk(|frame| {
            if RUNNERS.iter().any(|part| frame.file.contains(part)) {
                return ControlFlow::Break(());
            }
            if !PLUMBING.iter().any(|part| frame.file.contains(part)) {
                frames.extend(frame.describe());
            } else if frames.is_empty() {
                has_plumbing = true;
                starts_backward |= frame.file.contains(AUTOGRAD)
                    && frame.describe().is_some_and(|frame| STARTERS_OF_BACKWARD.contains(&&*frame.function));
            }
            if frames.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let is_backward = RUNS_BACKWARD.with(|runs| *runs);
        if is_backward {
            // Of several passes at once, nothing says which one this is.
            frames.extend(self.0.first().filter(|_| self.0.len() == 1 && frames.len() < most).map(|it| it.1.clone()));
        } else if HAS_STARTED_BACKWARD.replace(starts_backward) || starts_backward {
            let thread = thread_id();
            self.0.retain(|(starter, _)| *starter != thread);
            self.0.extend(frames.first().filter(|_| starts_backward).map(|frame| (thread, frame.clone())));
        } else if frames.is_empty() && has_plumbing {
            python::walk(|frame| {
                frames.extend(frame.describe());
                if frames.is_empty() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        Script { frames, is_backward }
    }
}
