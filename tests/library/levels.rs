//! The weak levels play as people do.

use lucena::movegen::{Color, History, Move, Position};
use lucena::search::{Control, Opponent, Repertoire, Searcher, Strength};

fn choice(searcher: &mut Searcher, history: &History, level: u32, seed: u64) -> Option<Move> {
    let mut opponent = Opponent::new(Strength::level(level), seed);
    opponent.repertoire = Repertoire::Empty;
    searcher.search(history, &opponent.limits(history, None), &Control::new(), |_| {}).best_move
}

/// In how many of 100 games a level answers `moves` with a move that `is_wanted`.
fn times(level: u32, moves: &str, is_wanted: impl Fn(&Position, Move) -> bool) -> usize {
    let (mut history, mut searcher) = (History::default(), Searcher::new());
    for text in moves.split(' ') {
        history.push(history.position().parse_move(text).unwrap());
    }
    let choices = (0..100).filter_map(|seed| choice(&mut searcher, &history, level, seed));
    choices.filter(|&chess_move| is_wanted(history.position(), chess_move)).count()
}

#[test]
fn from_level_two_most_games_castle_and_few_walk_the_king() {
    const GAMES: usize = 50;
    let mut searcher = Searcher::new();
    // Walks are rare, so only their sum over the levels says much.
    let mut walked = 0;
    for level in 2..=5 {
        let mut castled = 0;
        for seed in 0..GAMES as u64 {
            let (mut history, mut has_moved) = (History::default(), [false; Color::ALL.len()]);
            while history.plies().len() < 30
                && let Some(chess_move) = choice(&mut searcher, &history, level, seed)
            {
                let side = history.position().side_to_move();
                if chess_move.from() == history.position().king(side)
                    && !std::mem::replace(&mut has_moved[side.index()], true)
                {
                    *if chess_move.is_castling() { &mut castled } else { &mut walked } += 1;
                }
                history.push(chess_move);
            }
        }
        assert!(castled >= 50, "level {level}: {castled} of 100");
    }
    assert!(walked <= 4 * 8, "{walked} of 400");
}

#[test]
fn weak_levels_recapture_and_answer_plain_threats() {
    for level in 2..=4 {
        let recaptures = times(level, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", |_, each| each.is_capture());
        let escapes = times(level, "e4 Nf6 e5", |position, each| {
            position.san(each).starts_with('N') && each.from().to_string() == "f6"
        });
        assert!(recaptures >= 80 && escapes >= 70, "level {level}: {recaptures} and {escapes}");
    }
}

#[test]
fn a_weak_level_overlooks_a_distant_capture_that_a_stronger_one_sees() {
    // The bishop on g5 has hung since the move before, so nothing draws the eye to it.
    let takes = |level| times(level, "d4 e6 Bg5 a6 Nc3", |_, each| each.is_capture());
    assert!((5..80).contains(&takes(2)), "{}", takes(2));
    assert!(takes(6) > 90, "{}", takes(6));
}
