//! The trace of `ACLSIM_TRACE`.

use serde_json::Value;

use super::cases::wrong;
use super::{lines_with, read_json};
use crate::support::{Program, Run};

const SOURCE: &str = "c_tests/misuse/programs/two_streams.c";

fn events(run: &Run) -> Vec<Value> {
    read_json(&run.path("trace.json"))["traceEvents"].as_array().unwrap().clone()
}

fn select<'a>(events: &'a [Value], category: &str, name: &str) -> Vec<&'a Value> {
    events.iter().filter(|event| event["cat"] == category && event["name"] == name).collect()
}

fn track(event: &Value) -> (&Value, &Value) {
    (&event["pid"], &event["tid"])
}

/// In whole nanoseconds, as a viewer reads them.
fn span(event: &Value) -> (u64, u64) {
    let [start, length] = ["ts", "dur"].map(|key| (event[key].as_f64().unwrap_or(0.0) * 1000.0).round() as u64);
    (start, start + length)
}

fn holds(slice: &Value, inner: &Value) -> bool {
    track(slice) == track(inner) && span(slice).0 <= span(inner).0 && span(inner).1 <= span(slice).1
}

#[test]
fn trace_has_calls_tasks_arrows_and_findings() {
    let run = Program::compile(SOURCE).command().env("ACLSIM_TRACE", "trace.json").run();
    let events = events(&run);
    let place = format!("{SOURCE}:{}", lines_with(SOURCE, "aclnnEmbedding(")[0]);
    let (calls, tasks) = (select(&events, "call", "aclnnEmbedding"), select(&events, "task", "aclnnEmbedding"));
    assert_eq!((calls.len(), tasks.len()), (3, 3), "{run}");
    for (call, task) in calls.iter().zip(&tasks) {
        assert!([call, task].iter().all(|event| event["args"]["at"].as_str().unwrap().ends_with(&place)));
        assert!(call["args"]["status"] == 0 && span(call).0 < span(task).0 && track(call) != track(task));
    }

    let (records, waits) =
        (select(&events, "task", "aclrtRecordEvent"), select(&events, "task", "aclrtStreamWaitEvent"));
    let ends = select(&events, "event", "event");
    assert_eq!((records.len(), waits.len(), ends.len()), (2, 2, 4));
    for ((arrow, record), wait) in ends.chunks(2).zip(records).zip(waits) {
        assert!(arrow[0]["ph"] == "s" && arrow[1]["ph"] == "f" && arrow[0]["id"] == arrow[1]["id"]);
        assert!(holds(record, arrow[0]) && holds(wait, arrow[1]) && span(arrow[0]) <= span(arrow[1]), "{arrow:?}");
        assert!(track(wait) == track(tasks[0]) && track(record) != track(wait));
    }

    let findings = select(&events, "finding", "stream-race");
    assert_eq!(findings.len(), 1, "{run}");
    assert_eq!(findings[0]["args"]["message"], run.findings()[0].message);
    assert!(run.findings()[0].message.contains(&format!("reads indices on stream {} ", tasks[0]["tid"])), "{run}");
    assert!((span(calls[2]).0..=span(calls[2]).1).contains(&span(findings[0]).0));

    // Perfetto drops a slice that overlaps another on its row without lying inside it.
    let slices: Vec<_> = events.iter().filter(|event| event["ph"] == "X").collect();
    for (a, b) in slices.iter().flat_map(|a| slices.iter().map(move |b| (a, b))).filter(|(a, b)| track(a) == track(b)) {
        assert!(span(a).1 <= span(b).0 || span(b).1 <= span(a).0 || holds(a, b) || holds(b, a), "{a} {b}");
    }
    let is_named = |slice| events.iter().any(|event| event["name"] == "thread_name" && track(event) == track(slice));
    assert!(slices.into_iter().all(is_named));
}

#[test]
fn trace_is_whole_after_a_crash() {
    let events = events(&wrong("device_memory_on_host", "load").env("ACLSIM_TRACE", "trace.json").run());
    assert_eq!(select(&events, "call", "aclrtMemset").len(), 1);
    assert_eq!(select(&events, "finding", "device-memory-on-host").len(), 1);
}

#[test]
fn long_trace_loses_nothing() {
    let command = wrong("missing_sync", "work_far_back_in_a_long_queue_is_remembered");
    let events = events(&command.env("ACLSIM_TRACE", "trace.json").run());
    assert_eq!(["call", "task"].map(|category| select(&events, category, "aclrtMemsetAsync").len()), [3001; 2]);
}
