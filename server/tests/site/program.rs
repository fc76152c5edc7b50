//! Starting and stopping.

use std::fs;
use std::path::Path;
use std::process::Command;

use rusqlite::Connection;

use crate::support::{PROGRAM, Server};

/// The exit code and standard error of a start that fails.
fn failure(listen: &str, database: &Path) -> (Option<i32>, String) {
    let mut command = Command::new(PROGRAM);
    let output = command.args(["--listen", listen, "--database"]).arg(database).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_help_has_the_defaults_and_an_example() {
    let help = Command::new(PROGRAM).arg("--help").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    assert!(help.contains("[default: 127.0.0.1:8080]") && help.contains("Examples:"), "{help}");
}

#[test]
fn a_start_that_cannot_work_says_why_and_harms_no_file() {
    let running = Server::start();
    let folder = tempfile::tempdir().unwrap();
    let [text, foreign, newer] = ["text", "foreign", "newer"].map(|name| folder.path().join(name));
    fs::write(&text, "These are my notes, and not a database at all.").unwrap();
    Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    running.connection().execute("VACUUM INTO ?1", [newer.to_str()]).unwrap();
    Connection::open(&newer).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let contents = || [&text, &foreign, &newer].map(|path| fs::read(path).unwrap());
    let before = contents();

    for (database, cause) in [
        (&text, "not a database"),
        (&foreign, "it belongs to another program"),
        (&newer, "its schema is version 999"),
        (&running.database, "another lucena-server is using it"),
        (&folder.path().join("no/such/folder.db"), "os error"),
    ] {
        let (code, message) = failure("127.0.0.1:0", database);
        assert_eq!(code, Some(1));
        assert!(
            message.contains(cause) && message.contains(database.to_str().unwrap()),
            "{message}"
        );
    }
    assert_eq!(contents(), before);

    let (code, message) = failure(&running.address.to_string(), &text);
    assert!(code == Some(1) && message.contains("cannot listen on"), "{message}");
    assert_eq!(failure("nowhere", &text).0, Some(2));
}

#[cfg(unix)]
#[test]
fn a_polite_stop_leaves_everything_in_the_one_file() {
    use rustix::process::{Pid, Signal, kill_process};

    let mut server = Server::start();
    server.member("ada");
    kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
    assert!(server.process.wait().unwrap().success());
    let copy = server.database.with_extension("copy");
    fs::copy(&server.database, &copy).unwrap();
    let name =
        Connection::open(copy).unwrap().query_row("SELECT name FROM players", [], |row| row.get(0));
    assert_eq!(name, Ok("ada".to_owned()));
}
