//! Games from PGN with a score after each move, as fastchess, Cute Chess and OpenBench write them.

use anyhow::{Result, bail, ensure};
use lucena::game::pgn;
use lucena::internals::embedded_scale;
use lucena::movegen::Position;

use super::{GameResult, NO_SCORE, ScoredGame, check_start, for_white};

/// Fails for a game that cannot be learnt from.
pub fn convert(game: &pgn::Record) -> Result<ScoredGame> {
    let start = game.start().clone();
    check_start(&start)?;
    if let Some(reason) = game.tags.get("Termination") {
        let on_the_board =
            ["normal", "adjudication"].iter().any(|known| reason.eq_ignore_ascii_case(known));
        ensure!(on_the_board, "it was not decided on the board, but by {reason:?}");
    }
    let result = match game.result() {
        "1-0" => GameResult::WhiteWins,
        "0-1" => GameResult::BlackWins,
        "1/2-1/2" => GameResult::Draw,
        _ => bail!("it has no result"),
    };

    let mut position = start.clone();
    let mut moves = Vec::new();
    for node in &game.main_line().moves {
        let Some(chess_move) = node.chess_move else { bail!("it has a null move") };
        let score = node.notes.comments.first().and_then(|comment| raw_score(comment, &position));
        moves.push((
            chess_move,
            score.map_or(NO_SCORE, |score| for_white(score, position.side_to_move())),
        ));
        position.make(chess_move);
    }
    ensure!(
        moves.iter().any(|&(_, score)| score != NO_SCORE),
        "no move has a score, such as {{+0.25/12}}"
    );
    Ok(ScoredGame { start, moves, result })
}

/// Reads the mover's score in pawns from the start of a comment, and undoes the scaling for print.
/// A mate has none.
fn raw_score(comment: &str, position: &Position) -> Option<i16> {
    let text = comment
        .trim_start()
        .split([' ', '/', ',', '\n'])
        .next()
        .filter(|text| text.contains('.'))?;
    let pawns: f64 = text.parse().ok()?;
    Some((pawns * embedded_scale().printed_unit(position)).round() as i16)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<ScoredGame> {
        convert(&pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap())
    }

    #[test]
    fn every_runners_comments_are_read_as_scores_for_white() {
        let text = "e4 {book} e5 {-1.00/12 0.05s} Nf3 {+2.00 9/14 31 5000} Nc6 {+0.50} Bb5 {+M3/9 0.1s} 1-0";
        let record = read(text).unwrap();
        let printed = |raw: i16| embedded_scale().centipawns(raw.into(), &Position::default());
        let scores: Vec<_> = record.moves.iter().map(|&(_, score)| score).collect();
        assert_eq!([scores[0], scores[4]], [NO_SCORE; 2]);
        assert_eq!([1, 2, 3].map(|ply| printed(scores[ply])), [100, 200, -50]);
        assert_eq!(record.result, GameResult::WhiteWins);
    }

    #[test]
    fn games_that_teach_nothing_are_refused_with_the_reason() {
        for (text, reason) in [
            ("e4 {+0.30} *", "no result"),
            ("e4 {12 moves of theory} 1-0", "no move has a score"),
            ("[Termination \"time forfeit\"]\n\ne4 {+0.30} 1-0", "time forfeit"),
            ("[Variant \"3check\"]\n\ne4 {+0.30} 1-0", "3check"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(reason), "{text}");
        }
    }
}
