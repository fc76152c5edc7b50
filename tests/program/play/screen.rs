//! `lucena play` and `lucena drill` on a real terminal.
#![cfg(unix)]

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::support::{LUCENA, finish, lucena};

/// A private tmux server, whose one pane runs the game and then shows how it left the terminal.
struct Tmux(TempDir);

impl Tmux {
    fn play(flags: &str) -> Self {
        Self::start(tempfile::tempdir().unwrap(), &format!("play {flags}"), "Lucena (")
    }

    fn start(home: TempDir, arguments: &str, first_words: &str) -> Self {
        let tmux = Self(home);
        let script = format!(
            "export HOME=$PWD XDG_DATA_HOME=$PWD; before=$(stty -g)
            sh -c 'echo $$ > pid; exec \"$0\" {arguments}' '{LUCENA}'
            [ \"$(stty -g)\" = \"$before\" ] && echo restored; exec cat"
        );
        tmux.run(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
        tmux.wait_for(first_words);
        tmux
    }

    fn command(&self) -> Command {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S", "socket"]).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &[&str]) -> String {
        finish(self.command().args(arguments), "").success()
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let screen = self.run(&["capture-pane", "-p"]);
            if screen.contains(text) {
                return;
            }
            assert!(Instant::now() < deadline, "no {text:?} in\n{screen}");
            thread::sleep(Duration::from_millis(30));
        }
    }

    fn assert_restored(&self) {
        self.wait_for("restored");
        assert_eq!(
            self.run(&["display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"]),
            "0 0 1\n"
        );
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.command().arg("kill-server").output().ok();
    }
}

#[test]
#[ignore = "needs tmux"]
fn it_takes_clicks_keys_and_resizes_while_the_engine_thinks() {
    let tmux = Tmux::play("--depth 100");
    // A press and a release on a2, then on a3.
    tmux.run(&["send-keys", "-l", "\x1b[<0;5;20M\x1b[<0;5;20m\x1b[<0;5;17M\x1b[<0;5;17m"]);
    tmux.wait_for("White plays a3.");
    tmux.run(&["resize-window", "-x", "30", "-y", "8"]);
    tmux.wait_for("too small");
    tmux.run(&["resize-window", "-x", "120", "-y", "45"]);
    tmux.wait_for("Lucena is thinking...");
    tmux.run(&["send-keys", "undo", "Enter"]);
    tmux.wait_for("White's a3 is taken back.");
    tmux.run(&["send-keys", "C-c"]);
    tmux.assert_restored();
}

#[test]
#[ignore = "needs tmux"]
fn a_large_paste_is_read_to_its_end_with_no_key_after_it() {
    let tmux = Tmux::play("");
    fs::write(tmux.0.path().join("paste"), format!("{}\ne4\n", "x".repeat(3000))).unwrap();
    tmux.run(&["load-buffer", "paste"]);
    tmux.run(&["paste-buffer"]);
    tmux.wait_for("Black plays");
    tmux.run(&["send-keys", "C-c"]);
    tmux.assert_restored();
}

#[test]
#[ignore = "needs tmux"]
fn a_signal_restores_the_terminal() {
    let tmux = Tmux::play("");
    let process = fs::read_to_string(tmux.0.path().join("pid")).unwrap();
    finish(Command::new("sh").args(["-c", &format!("kill {process}")]), "").success();
    tmux.assert_restored();
}

#[test]
#[ignore = "needs tmux"]
fn the_game_goes_on_after_keys_that_mean_nothing() {
    // Keypad 5, Alt-[, the mouse's back button, Alt-O, and half of a character.
    for keys in [&b"\x1b[E"[..], b"\x1b[", b"\x1b[<128;5;5M\x1b[<128;5;5m", b"\x1bO", b"\xc3"] {
        let tmux = Tmux::play("--time 0.02+0");
        let codes: Vec<_> = keys.iter().map(|byte| format!("{byte:x}")).collect();
        let codes = codes.iter().map(String::as_str);
        tmux.run(&["send-keys", "-H"].into_iter().chain(codes).collect::<Vec<_>>());
        tmux.wait_for("on time");
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_key_that_begins_like_a_sequence_does_not_swallow_the_next() {
    let tmux = Tmux::start(tempfile::tempdir().unwrap(), "play --two-players", "White to move");
    for (key, next, played) in [
        ("M-[", "e4\r", "White plays e4."),
        ("M-O", "e5\r", "Black plays e5."),
        ("M-[", "\x1b[<0;5;20M\x1b[<0;5;20m\x1b[<0;5;17M\x1b[<0;5;17m", "White plays a3."),
    ] {
        tmux.run(&["send-keys", key]);
        thread::sleep(Duration::from_millis(400));
        tmux.run(&["send-keys", "-l", next]);
        tmux.wait_for(played);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_drill_is_seen_from_the_players_side_and_takes_clicks() {
    let home = tempfile::tempdir().unwrap();
    let mut add = lucena("drill add - --player ada --nodes 20000".split(' '));
    add.envs(["HOME", "XDG_DATA_HOME"].map(|name| (name, home.path())));
    finish(&mut add, crate::drill::SCHOLAR).success();
    let tmux = Tmux::start(home, "drill", "White plays Qh5.");
    // With Black at the bottom, these are g7 and g6.
    tmux.run(&["send-keys", "-l", "\x1b[<0;11;20M\x1b[<0;11;20m\x1b[<0;11;17M\x1b[<0;11;17m"]);
    tmux.wait_for("3... g6: That is");
    tmux.wait_for("Solved.");
    tmux.run(&["send-keys", "Enter"]);
    tmux.assert_restored();
    tmux.wait_for("1 of 1");
}
