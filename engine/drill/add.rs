//! `lucena drill add`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use lucena::internals::drill::{Exercise, GameKey};
use lucena::review::Reviewer;
use lucena::search::Control;

use super::{Store, list, now, print};
use crate::analyse::{
    Chosen, NEVER_STOPPED, Reading, SearchFlags, Selection, TIME_FOR_A_MOVE, review_with_bar,
};
use crate::encoding::EncodingFlag;
use crate::pgn::{Games, note};
use crate::terminal::text::counted;
use crate::variants::VariantFlags;

/// Review a player's games, and keep their mistakes and blunders
#[derive(Args)]
#[command(after_help = "Example:\n  lucena drill add games.pgn --player ada --last 20")]
#[command(mut_arg("player", |flag| flag.required(true).help("Your name in the games; any case will do")))]
#[command(mut_arg("variant", |flag| flag.conflicts_with("file").hide(true)))]
#[group(id = "add")]
pub struct Arguments {
    /// A PGN file; - is standard input
    file: PathBuf,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    encoding: EncodingFlag,

    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    variants: VariantFlags,
}

/// Each game is stored as soon as it is done, so a run that is stopped can be taken up again.
pub fn run(arguments: &Arguments, store: &mut Store) -> Result<()> {
    let games = Games::open_as(&arguments.file, arguments.encoding.get())?
        .with_variants(arguments.variants.catalogue()?);
    let mut searcher = arguments.search.searcher()?;
    let limits = arguments.search.limits(TIME_FOR_A_MOVE);
    let reviewer = &mut Reviewer::new(&mut searcher, &limits, &Control::new());
    let (mut positions, mut new_games, mut old_games) = (0, 0, 0);
    let reading = arguments.selection.for_each(games, |Chosen { number, record, side }| {
        let side = side.expect("--player is required");
        let key = GameKey::new(&record, side);
        if store.cached().has_game(&key) {
            old_games += 1;
            return Ok(());
        }
        let review = review_with_bar(reviewer, number, &record);
        let exercises = Exercise::gather(reviewer, &record, &review, side).expect(NEVER_STOPPED);
        let added = store.change(|deck| Ok(deck.add(key, exercises)))?;
        (positions, new_games) = (positions + added, new_games + 1);
        note(format_args!("game {number}: {}", counted(added, "position")));
        Ok(())
    })?;
    let mut tally =
        format!("Added {} from {}.", counted(positions, "position"), counted(new_games, "game"));
    if old_games > 0 {
        tally += &format!(" {} had been added before.", counted(old_games, "game"));
    }
    print(&format!("{tally}\n{}", list::outlook(store.read()?, None, now())))?;
    match reading {
        Reading::Clean => Ok(()),
        Reading::Flawed(error) => Err(error),
    }
}
