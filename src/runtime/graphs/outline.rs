//! A graph's tasks as a list, for the program's developer to read.

use serde_json::{Value, json};

use super::nodes::{Node, Step, Template};
use crate::base::Result;
use crate::runtime::{Handle, State};

impl Node {
    fn kind(&self) -> &'static str {
        match self.step {
            Step::Task(Template::Compute { .. }, _) => "operator",
            Step::Task(Template::Transfer(_), _) => "transfer",
            Step::Task(Template::Callback(_), _) => "callback",
            Step::Task(Template::Builtin(_), _) => "built-in",
            Step::Signal(_) | Step::Record(_) | Step::SharedRecord(_) => "record",
            Step::Await(_) | Step::Wait(_) | Step::SharedWait(_) => "wait",
            Step::Reset(_) => "reset",
            Step::Branch(_) => "branch",
            Step::Exchange(_) => "collective",
            Step::End => "end",
        }
    }
}

impl State {
    /// An event of the JSON trace format for each task, those of its branches included. Times only give the order.
    pub fn outline_graph(&mut self, handle: Handle, with_memory: bool) -> Result<Vec<Value>> {
        let (graph, mut events) = (self.own_graph(handle)?, Vec::new());
        for lane in &graph.lanes {
            for (position, node) in lane.nodes.iter().enumerate() {
                let mut args = json!({
                    "Model Id": graph.id, "Stream Id": lane.stream, "Task Id": position, "Task Type": node.kind(),
                });
                if let (Step::Task(template, _), true) = (&node.step, with_memory) {
                    args["Memory"] = template.memory().into_iter().map(ToString::to_string).collect();
                }
                events.push(json!({
                    "ph": "X", "name": node.site.function, "pid": graph.id, "tid": lane.stream, "ts": 10 * position,
                    "dur": 9, "args": args,
                }));
            }
        }
        for branch in graph.branches.clone() {
            events.extend(self.outline_graph(branch, with_memory)?);
        }
        Ok(events)
    }
}
