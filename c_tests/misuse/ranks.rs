//! Ranks as processes that disagree, leave or are killed: all the others fail, with each rank's line, and none hangs.
//!
//! `MISUSE_KILLS=1000` kills that many, and `MISUSE_SEED` picks other moments.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::LazyLock;

use aclsim_protocol::kind::Kind;
use aclsim_protocol::report::{Finding, Report};

use super::{check_all, read_json, setting};
use crate::support::{self, Program, Run};

const SOURCE: &str = "c_tests/misuse/programs/ranks.c";
/// From the synchronisation, and from making the communicator.
const FAILED: i32 = 507048;
const REFUSED: i32 = 1;

/// The scenario, the kind of its finding, words of it, and the status.
const MISTAKES: [(&str, Kind, &str, i32); 15] = [
    ("operation", Kind::CollectiveMismatch, "it is HcclReduce on ranks 0, 2, but HcclBroadcast on rank 1", FAILED),
    ("count", Kind::CollectiveMismatch, "count is 2 on ranks 0, 2, but 3 on rank 1", FAILED),
    ("type", Kind::CollectiveMismatch, "but HCCL_DATA_TYPE_INT32 on rank 1", FAILED),
    ("reduction", Kind::CollectiveMismatch, "but HCCL_REDUCE_MAX on rank 1", FAILED),
    ("root", Kind::CollectiveMismatch, "root is 0 on ranks 0, 2, but 1 on rank 1", FAILED),
    ("shares", Kind::CollectiveMismatch, "rank 1 sends 8 bytes to rank 2, which expects 4", FAILED),
    ("order", Kind::CollectiveMismatch, "waits in HcclAllReduce for rank 0", FAILED),
    ("sends", Kind::CollectiveMismatch, "waits in HcclSend for rank 2", FAILED),
    ("exit", Kind::RankLost, "needs rank 1, which has exited", FAILED),
    ("death", Kind::RankLost, "needs rank 1, which has died", FAILED),
    ("orphan", Kind::RankLost, "needs rank 1, which has died", FAILED),
    ("silence", Kind::RankLost, "did not reach it within 1s", FAILED),
    ("size", Kind::CollectiveMismatch, "6 on rank 1", REFUSED),
    ("rank", Kind::CollectiveMismatch, "two callers are both rank 0", REFUSED),
    ("device", Kind::CollectiveMismatch, "ranks 0 and 1 are both on device 0", REFUSED),
];

/// Each rank that came to its end, with its status and its findings.
type Ranks = BTreeMap<usize, (i32, Vec<Finding>)>;

fn run(arguments: &[&str], variables: &[(&str, &str)]) -> Result<(Ranks, Run), String> {
    static PROGRAM: LazyLock<Program> = LazyLock::new(|| Program::compile(SOURCE));
    // Too long for a socket's address.
    let scratch = support::scratch();
    let folder = scratch.path().join("long".repeat(30));
    fs::create_dir(&folder).unwrap();
    let command = PROGRAM.command().env("ACLSIM_DEVICES", "3").env("TMPDIR", &folder).envs(variables.iter().copied());
    let run = arguments.iter().fold(command, |command, argument| command.arg(argument)).run();
    let left = fs::read_dir(&folder).unwrap().count();
    if !run.status.success() || left > 0 {
        return Err(format!("{arguments:?} has failed, or left {left} files: {run}"));
    }
    let rank = |line: &str| {
        let [rank, process, status] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{run}") };
        let report: Report = serde_json::from_value(read_json(&run.path(&format!("report.{process}.json")))).unwrap();
        (rank.parse().unwrap(), (status.parse().unwrap(), report.findings))
    };
    Ok((run.stdout.lines().map(rank).collect(), run))
}

fn lines_for(scenario: &str) -> BTreeSet<u32> {
    let source = fs::read_to_string(support::root().join(SOURCE)).unwrap();
    let names_it =
        |line: &str| line.split_once(" // ").is_some_and(|(_, names)| names.split(' ').any(|it| it == scenario));
    source.lines().zip(1..).filter(|(line, _)| names_it(line)).map(|(_, number)| number).collect()
}

fn is_silent(scenario: &str) -> Result<(), String> {
    let (ranks, run) = run(&[scenario, "right"], &[])?;
    let has_passed = ranks.len() == 3 && ranks.values().all(|(status, _)| *status == 0) && run.stderr.is_empty();
    has_passed.then_some(()).ok_or_else(|| format!("the twin of {scenario} is not silent: {run}"))
}

#[test]
fn each_rank_fails_with_the_lines_of_the_others_and_each_twin_is_silent() {
    check_all(MISTAKES.into_iter(), |(scenario, kind, words, status)| {
        is_silent(scenario)?;
        let ((ranks, run), lines) = (run(&[scenario, "wrong"], &[("IMPATIENT", "1")])?, lines_for(scenario));
        let is_right = |(rank, (found, findings)): (&usize, &(i32, Vec<Finding>))| {
            let [finding] = &findings[..] else { return false };
            let has_call_of = |rank: usize| finding.sites.iter().any(|site| site.role == format!("rank-{rank}"));
            // A rank need not wait for the others to know that one is lost, and a cycle has only those that are in it.
            let named: &[usize] = match scenario {
                "order" | "device" => &[0, 1],
                "size" => &[1],
                "rank" => &[0],
                _ if kind == Kind::RankLost => &[1],
                _ => &[0, 1, 2],
            };
            (*found, finding.kind) == (status, kind)
                && finding.message.contains(words)
                && (scenario == "rank" || finding.message.starts_with(&format!("rank {rank} fails")))
                && named.iter().all(|&rank| has_call_of(rank))
                && finding.sites.iter().all(|site| site.line.is_some_and(|line| lines.contains(&line)))
        };
        let has_all = ranks.len() == if kind == Kind::RankLost { 2 } else { 3 };
        (has_all && ranks.iter().all(is_right)).then_some(()).ok_or_else(|| format!("{scenario}: {run}"))
    });
}

#[test]
fn ranks_meet_in_a_private_folder_and_open_no_network_socket() {
    is_silent("privacy").unwrap();
}

#[test]
fn killing_a_rank_at_any_moment_fails_the_others() {
    let mut random = fastrand::Rng::with_seed(setting("MISUSE_SEED", 0));
    let moments = (0..setting("MISUSE_KILLS", 16)).map(|round| {
        let longest = 1 << random.u32(8..17);
        (if round % 2 == 0 { "kill-joining" } else { "kill-working" }, random.u32(..longest).to_string())
    });
    check_all(moments.collect::<Vec<_>>().into_iter(), |(scenario, moment)| {
        // Nobody can miss a rank that dies before it has said a word.
        let patience = [("ACLSIM_JOIN_TIMEOUT", "2")];
        let (ranks, run) = run(&[scenario, "wrong", &moment], &patience[..usize::from(scenario == "kill-joining")])?;
        let has_failed = |(status, findings): &(i32, Vec<Finding>)| {
            *status != 0 && matches!(&findings[..], [finding] if finding.kind == Kind::RankLost)
        };
        let is_right = ranks.contains_key(&0) && ranks.contains_key(&2) && ranks.values().all(has_failed);
        is_right.then_some(()).ok_or_else(|| format!("{scenario} after {moment} µs: {run}"))
    });
}
