//! The toolkit's `npu-smi`, read as build scripts read it.

use crate::shell::Shell;

const TOOLKIT: &str = "aclsim install kit > /dev/null; source kit/set_env.sh";

#[test]
fn scripts_find_the_simulated_product_and_devices() {
    let script = r#"
        field() { sed -n "s/^\t$1 *: //p"; }
        npu-smi info | awk 'NF > 0 && NR == 7 { print $3 }'
        ACLSIM_SOC=Ascend310P npu-smi info | awk 'NR == 7 { print $3 }'
        ACLSIM_DEVICES=3 npu-smi info -l | field 'Total Count'
        npu-smi info -m | awk 'NR > 1 { print $3 }'
        npu-smi info -t board -i 1 | field 'Chip Name'
        npu-smi info -t board -i 1 -c 0 | field 'Chip \(Type\|Name\)'
        ACLSIM_SOC=Ascend910_93 npu-smi info -t board -i 0 -c 0 | field '\(Chip\|NPU\) Name'
        ACLSIM_SOC=Ascend950 npu-smi info -t board -i 0 | field '\(Chip\|NPU\) Name'
        npu-smi info -i 0 -t health | field Health"#;
    let printed = Shell::new().succeed(&format!("{TOOLKIT}\n{script}"));
    let expected = "910B1 310P3 3 0 1 Ascend 910B1 Ascend910 9391 Ascend950PR 9599 OK";
    assert_eq!(printed.split_whitespace().collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn other_commands_are_refused() {
    let shell = Shell::new();
    shell.succeed("aclsim install kit");
    for (arguments, words) in [
        ("set -t reset -i 0", "is not simulated; only `info`"),
        ("info -t temp -i 0", "is not simulated"),
        ("info -t", "is not simulated"),
        ("info -t board -i 2", "it must be from 0 to 1"),
        ("info -t board -i 0 -c 1", "it must be 0"),
    ] {
        let printed = shell.succeed(&format!("source kit/set_env.sh; npu-smi {arguments} 2>&1 || echo status $?"));
        assert!(printed.contains(words) && printed.ends_with("status 2\n"), "{arguments}: {printed}");
    }
}

#[test]
fn a_real_tool_further_along_the_path_answers_instead() {
    let driver = r#"mkdir driver; printf '#!/bin/sh\necho "real $*"\n' > driver/npu-smi; chmod +x driver/npu-smi"#;
    let script = format!("{driver}; PATH=$PWD/driver:$PATH; {TOOLKIT}; npu-smi set -t reset");
    assert_eq!(Shell::new().succeed(&script), "real set -t reset\n");
}
