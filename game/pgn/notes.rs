//! Glyphs and comments, and the `[%name value]` commands that comments carry.

use std::ops::Range;
use std::time::Duration;

use crate::game::clock::parse_time;

/// What an annotator says about a move, or ahead of a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// Numeric annotation glyphs. `!` is read as 1, `?` as 2, and so on.
    pub nags: Vec<u16>,
    /// The comments, without their braces and outer white space.
    pub comments: Vec<String>,
}

impl Notes {
    /// The value of the first `[%name value]` in the comments.
    pub fn command(&self, name: &str) -> Option<&str> {
        self.find(name).map(|(index, value)| self.comments[index][value].trim())
    }

    /// Replaces the value of a command, or adds the command.
    pub fn set_command(&mut self, name: &str, value: &str) {
        if let Some((index, old)) = self.find(name) {
            return self.comments[index].replace_range(old, &format!(" {value}"));
        }
        let command = format!("[%{name} {value}]");
        let holds_commands =
            |comment: &&mut String| !comment.is_empty() && prose(comment).is_empty();
        match self.comments.iter_mut().find(holds_commands) {
            Some(commands) => commands.insert_str(0, &(command + " ")),
            None => self.comments.insert(0, command),
        }
    }

    /// The comments without their commands, as one paragraph.
    pub fn text(&self) -> String {
        let texts = self.comments.iter().map(|comment| prose(comment));
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// The mover's remaining time, from `[%clk 0:02:59.9]`.
    pub fn clock(&self) -> Option<Duration> {
        read_time(self.command("clk")?)
    }

    /// Which comment holds a command, and where in it the value stands.
    fn find(&self, name: &str) -> Option<(usize, Range<usize>)> {
        self.comments.iter().enumerate().find_map(|(index, comment)| {
            let (open, _) = comment.match_indices("[%").find(|&(open, _)| {
                let rest = comment[open + 2..].strip_prefix(name);
                rest.is_some_and(|rest| rest.starts_with(char::is_whitespace))
            })?;
            let start = open + 2 + name.len();
            Some((index, start..start + comment[start..].find(']')?))
        })
    }
}

fn prose(mut comment: &str) -> String {
    let mut words = Vec::new();
    while let Some((before, command)) = comment.split_once("[%")
        && let Some((_, after)) = command.split_once(']')
    {
        words.extend(before.split_whitespace());
        comment = after;
    }
    words.extend(comment.split_whitespace());
    words.join(" ")
}

/// Reads `H:MM:SS`, in which the seconds may have a fraction and the leading parts may be missing.
pub(super) fn read_time(text: &str) -> Option<Duration> {
    let parts = text.rsplitn(3, ':').zip([1.0, 60.0, 3600.0]);
    parts.map(|(part, seconds_in_unit)| parse_time(part, seconds_in_unit)).sum()
}

/// Writes `H:MM:SS`, with as many of three decimals as it takes.
pub(super) fn write_time(time: Duration) -> String {
    let seconds = time.as_secs();
    let fraction = format!(".{:03}", time.subsec_millis());
    let fraction = fraction.trim_end_matches(['0', '.']);
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
