//! Sessions in a process whose memory is limited.
#![cfg(target_os = "linux")]

use std::process::Command;

/// What the engine answers to `commands` with this much address space.
fn answers(megabytes: u32, commands: &str) -> String {
    let script = format!("ulimit -v {} && printf '{commands}' | \"$0\"", megabytes << 10);
    let mut shell = Command::new("sh");
    // Otherwise glibc reserves 64 MB for each thread that allocates.
    shell.env("MALLOC_ARENA_MAX", "1");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_lucena")]).output().unwrap();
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
