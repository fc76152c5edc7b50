//! `lucena analyse FILE`.

use std::path::Path;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use lucena::game::pgn::Record;
use lucena::movegen::Color;
use lucena::review::{Review, Reviewer, Summary};

use super::html::Page;
use super::outputs::Outputs;
use super::selection::{Chosen, Reading};
use super::{Arguments, player_name};
use crate::pgn::{Games, note};

pub const NEVER_STOPPED: &str = "nothing stops the reviewer";

pub fn analyse(path: &Path, arguments: &Arguments, reviewer: &mut Reviewer) -> Result<()> {
    let games = Games::open_as(path, arguments.encoding.get())?
        .with_variants(arguments.variants.catalogue()?);
    let inputs: Vec<_> = [path].into_iter().chain(arguments.variants.file()).collect();
    let mut outputs =
        Outputs::create(&inputs, arguments.output.as_deref(), arguments.html.as_deref())?;
    let (mut page, mut summary) = (Page::new(), Summary::default());
    let (mut player, mut is_empty, mut has_moves) = (None, true, false);
    let reading = arguments.selection.for_each(games, |Chosen { number, mut record, side }| {
        let review = review_with_bar(reviewer, number, &record);
        if arguments.html.is_some() {
            with_bar(format!("game {number}, second tries"), |progress| {
                page.add_game(number, &record, &review, side, reviewer, progress)
            });
        }
        if let Some(side) = side {
            summary.add(number, &record, &review, side);
            player.get_or_insert_with(|| player_name(&record, side));
        }
        review.annotate(&mut record);
        outputs.write_game(&record.to_string())?;
        is_empty = false;
        has_moves |= !record.main_line().moves.is_empty();
        note(game_line(number, &record, &review));
        for color in Color::ALL.into_iter().filter(|&color| side.is_none_or(|side| side == color)) {
            let remarks = review.remarks(color, &player_name(&record, color));
            remarks.iter().for_each(|remark| note(format_args!("  {remark}")));
        }
        Ok(())
    })?;
    if let Some(player) = &player {
        page.add_summary(player, &summary);
        note(player_line(player, &summary));
    }
    // With no game to show, whatever the outputs held is worth more than what would replace it.
    if !is_empty {
        // A log or a file of settings passes for a game with odd tags and no move.
        if let Some(old) = outputs.old_file().filter(|_| !has_moves) {
            bail!("there was no move to analyse, so {} is left as it was", old.display());
        }
        outputs.finish(&page.into_text())?;
    }
    match reading {
        Reading::Clean => Ok(()),
        Reading::Flawed(error) => Err(error),
    }
}

pub fn review_with_bar(reviewer: &mut Reviewer, number: usize, record: &Record) -> Review {
    with_bar(format!("game {number}"), |progress| reviewer.review(record, progress))
}

/// Does work that tells how much of how much is done. Only a terminal gets the bar.
fn with_bar<T>(title: String, work: impl FnOnce(&dyn Fn(usize, usize)) -> Option<T>) -> T {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}  {eta} to go");
    let bar =
        ProgressBar::new(1).with_style(style.expect("the template is valid")).with_prefix(title);
    let result = work(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    result.expect(NEVER_STOPPED)
}

/// `game 3: Ada 91% (?! 2, ? 1, ?? 0) - Bo 64% (?! 3, ? 0, ?? 2); Slav Defense`
fn game_line(number: usize, record: &Record, review: &Review) -> String {
    let [white, black] = Color::ALL.map(|color| {
        let name = player_name(record, color);
        let Some(accuracy) = review.accuracy(color) else { return name };
        let counts =
            review.counts(color).map(|(error, count)| format!("{} {count}", error.symbol()));
        format!("{name} {accuracy:.0}% ({})", counts.join(", "))
    });
    let opening = Summary::opening_of(record).map(|name| format!("; {name}"));
    format!("game {number}: {white} - {black}{}", opening.unwrap_or_default())
}

/// `Ada: 12 won, 1 drawn, 7 lost; accuracy 74%`
fn player_line(player: &str, summary: &Summary) -> String {
    let all = summary.overall();
    let accuracy = all.accuracy().map(|accuracy| format!("; accuracy {accuracy:.0}%"));
    let results = format!("{} won, {} drawn, {} lost", all.won, all.drawn, all.lost);
    let timed = summary.timed_errors().map(|errors| format!("; {errors}"));
    format!("{player}: {results}{}{}", accuracy.unwrap_or_default(), timed.unwrap_or_default())
}
