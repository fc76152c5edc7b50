//! What holds for the program as a whole.

use std::io;
use std::process::Stdio;

use crate::support::{finish, lucena, run};

/// The subcommands that the help of a command lists.
fn subcommands(path: &[String]) -> Vec<String> {
    let help = run(path.iter().map(String::as_str).chain(["-h"])).success();
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(run(["--version"]).success(), format!("lucena {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn bad_usage_exits_with_two() {
    for argument in ["--no-such-flag", "no-such-command", "no such command"] {
        assert!(run([argument]).failure(2).contains(argument));
    }
    assert!(run(["bench", "--depth", "0"]).failure(2).contains("--depth"));
    assert!(run(["completions", "cmd"]).failure(2).contains("bash"));
}

#[test]
fn a_bad_environment_exits_with_one_but_does_not_hide_the_help() {
    let with_bad_level =
        |arguments: &[&str]| finish(lucena(arguments).env("LUCENA_SIMD", "mmx"), "");
    assert!(with_bad_level(&[]).failure(1).contains("LUCENA_SIMD"));
    assert!(with_bad_level(&["--help"]).success().contains("Usage"));
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let (mut paths, mut checked) = (vec![Vec::new()], 0);
    while let Some(path) = paths.pop() {
        let help = run(path.iter().map(String::as_str).chain(["--help"])).success();
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{path:?}"));
        assert!(examples.contains(format!("lucena {}", path.join(" ")).trim_end()), "{path:?}");
        paths.extend(subcommands(&path).into_iter().map(|name| [&path[..], &[name]].concat()));
        checked += 1;
    }
    assert!(checked > 3);
}

#[test]
fn every_shells_completions_know_every_subcommand() {
    let names = subcommands(&[]);
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run(["completions", shell]).success();
        assert!(names.iter().all(|name| script.contains(name)) && script.contains("divide"));
    }
}

#[test]
#[ignore = "needs bash"]
fn bash_completes_a_flag() {
    let script = run(["completions", "bash"]).success()
        + "COMP_WORDS=(lucena perft --div); COMP_CWORD=2; _lucena lucena --div perft; echo $COMPREPLY";
    assert_eq!(finish(&mut std::process::Command::new("bash"), script).success(), "--divide\n");
}

#[test]
fn a_closed_pipe_is_no_fault() {
    for arguments in [
        &["--help"][..],
        &["completions", "zsh"],
        &["bench", "--depth", "1"],
        &["genfens 9", "quit"],
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = lucena(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments:?}");
    }
}
