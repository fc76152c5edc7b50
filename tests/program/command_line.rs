//! What holds for the program as a whole.

use crate::support::run;

#[test]
fn the_version_is_the_packages() {
    assert_eq!(run(["--version"]).success(), format!("lucena {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn bad_usage_exits_with_two() {
    for argument in ["--no-such-flag", "no-such-command"] {
        assert!(run([argument]).failure(2).contains(argument));
    }
}
