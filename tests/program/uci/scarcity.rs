//! Sessions in a process whose memory is limited.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::support::{LUCENA, finish};

/// What the engine answers to `commands` with this much address space.
fn answers(megabytes: u32, commands: &str) -> String {
    let script = format!("ulimit -v {} && printf '{commands}' | \"$0\"", megabytes << 10);
    let mut shell = Command::new("sh");
    // Otherwise glibc reserves 64 MB for each thread that allocates.
    shell.env("MALLOC_ARENA_MAX", "1");
    let output = shell.args(["-c", &script, LUCENA]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_hash_changes_size_where_both_tables_would_not_fit() {
    let sizes = [200, 190, 210, 400].map(|size| format!("setoption name Hash value {size}\n"));
    let answers = answers(370, &sizes.concat());
    assert_eq!(answers.matches("cannot allocate").count(), 1, "{answers}");
    assert!(answers.contains("400 MB") && answers.contains("keeping 210 MB"), "{answers}");
}

#[test]
fn threads_that_cannot_start_are_reported_and_the_search_goes_on() {
    let answers = answers(250, "setoption name Threads value 1024\ngo depth 3\n");
    assert!(answers.contains("of 1024 threads") && answers.contains("bestmove"), "{answers}");
}

/// What the engine says to a hash of 100 MB, when `/proc` holds only what `setup` writes there.
fn with_own_proc(setup: &str) -> String {
    let script = format!(
        "set -e; stat=$(cat /proc/$$/stat); mount -t tmpfs none /proc; cd /proc; {setup}; exec \"$0\""
    );
    let mut unshare = Command::new("unshare");
    unshare.args(["--map-root-user", "--mount", "sh", "-c", &script, LUCENA]);
    finish(&mut unshare, "setoption name Hash value 100\nisready\n").success()
}

#[test]
fn the_hash_needs_no_proc_and_heeds_the_limit_of_its_own_cgroup() {
    let probe = ["--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", "/proc"];
    if !Command::new("unshare").args(probe).output().is_ok_and(|tried| tried.status.success()) {
        return eprintln!("skipped: this system, like most containers, gives no mount namespace");
    }
    assert_eq!(with_own_proc("true"), "readyok\n");
    let limited_to = |megabytes: u32| {
        with_own_proc(&format!(
            "printf 'MemTotal: 9000000 kB\\nMemAvailable: 8000000 kB\\n' > meminfo
            mkdir -p $$ groups/job; echo \"$stat\" > $$/stat; echo 0::/job > $$/cgroup
            echo '1 1 0:1 / /proc/groups rw - cgroup2 none rw' > $$/mountinfo
            cd groups; echo memory > cgroup.controllers; cd job
            echo {} > memory.max; echo 0 > memory.current; echo anon 0 > memory.stat",
            megabytes << 20
        ))
    };
    assert!(limited_to(80).contains("cannot allocate 100 MB"));
    assert_eq!(limited_to(200), "readyok\n");
}
