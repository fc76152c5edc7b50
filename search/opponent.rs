//! The engine as an opponent: how well it plays, how much theory it knows, and how long it thinks.

use std::time::Duration;

use super::{Book, Clock, Limits, Strength};
use crate::movegen::{History, Move};

/// What a move may take when nothing else would end the search.
const UNTIMED_MOVE: Duration = Duration::from_secs(1);

/// What a move may lose between the search and the game's clock.
const MOVE_OVERHEAD: Duration = Duration::from_millis(100);

/// A book move gets a score and a reply to ponder on too. This depth gives them at once.
const BOOK_SCORING_DEPTH: u32 = 4;

/// Turns a choice of strength into the [`Limits`] of each move. Keep one for a whole game.
///
/// ```
/// use lucena::movegen::History;
/// use lucena::search::{Control, Opponent, Searcher, Strength};
///
/// let opponent = Opponent::new(Strength::level(3), 7);
/// let history = History::default();
/// let limits = opponent.limits(&history, None);
/// let outcome = Searcher::new().search(&history, &limits, &Control::new(), |_| {});
/// assert!(outcome.best_move.is_some());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opponent {
    /// How well it plays.
    pub strength: Strength,
    /// The most plies that it searches.
    pub depth: Option<u32>,
    /// See [`Limits::variety`].
    pub variety: u32,
    /// Where its opening moves come from.
    pub repertoire: Repertoire,
    /// Decides all that is random in its play.
    pub seed: u64,
}

/// The openings that an [`Opponent`] knows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Repertoire {
    /// None: it thinks from the first move.
    Empty,
    /// The built-in book, for more moves the better it plays.
    #[default]
    BuiltIn,
    /// This book, to its end at any strength.
    Own(Book),
}

impl Opponent {
    /// What [`at_depth`](Self::at_depth) is worth from depth 1 on, measured on the scale of
    /// [`Strength::elo`].
    pub const DEPTH_RATINGS: &[u32] =
        &[1600, 1750, 1800, 1900, 2000, 2050, 2150, 2200, 2250, 2350, 2500, 2550];

    /// An opponent of this strength, with the built-in book.
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self { strength, depth: None, variety: 0, repertoire: Repertoire::BuiltIn, seed }
    }

    /// An opponent that searches to a fixed depth, with enough variety for its games to differ.
    pub fn at_depth(depth: u32, seed: u64) -> Self {
        let variety = Limits::SLIGHT_VARIETY;
        Self { depth: Some(depth), variety, ..Self::new(Strength::FULL, seed) }
    }

    /// The limits for its move at the end of `history`, with `clock` as its own.
    ///
    /// With no clock, full strength takes a second. The weaker settings count nodes or plies
    /// instead, and so play alike on every machine.
    pub fn limits(&self, history: &History, clock: Option<Clock>) -> Limits {
        let is_endless = clock.is_none() && self.depth.is_none() && self.strength == Strength::FULL;
        let mut limits = self.restrain(Limits {
            clock,
            move_time: is_endless.then_some(UNTIMED_MOVE + MOVE_OVERHEAD),
            move_overhead: MOVE_OVERHEAD,
            ..Limits::default()
        });
        self.follow_book(history, &mut limits);
        limits
    }

    /// Adds its handicaps to limits that someone else has set.
    pub(crate) fn restrain(&self, limits: Limits) -> Limits {
        Limits {
            depth: [limits.depth, self.depth].into_iter().flatten().min(),
            strength: self.strength,
            variety: self.variety,
            seed: self.seed,
            ..limits
        }
    }

    /// If it knows a move here, cuts the search down to scoring that, and returns true.
    pub(crate) fn follow_book(&self, history: &History, limits: &mut Limits) -> bool {
        let Some(book_move) = self.book_move(history) else { return false };
        limits.search_moves = vec![book_move];
        limits.depth = Some(limits.depth.unwrap_or(u32::MAX).min(BOOK_SCORING_DEPTH));
        true
    }

    fn book_move(&self, history: &History) -> Option<Move> {
        let position = history.position();
        let book = match &self.repertoire {
            Repertoire::Own(book) => book.clone(),
            Repertoire::BuiltIn if position.fullmove_number() <= self.moves_known() => {
                Book::built_in()
            }
            Repertoire::BuiltIn | Repertoire::Empty => return None,
        };
        book.choose_in_game(history, self.seed)
    }

    /// A beginner who knew ten moves of theory would not be believed.
    fn moves_known(&self) -> u32 {
        let by_strength = match self.strength.level_reached() {
            Strength::MAX_LEVEL => u32::MAX,
            level => level,
        };
        self.depth.map_or(by_strength, |depth| by_strength.min(depth.saturating_add(1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For how many of White's moves it follows its book, against the main line's replies.
    fn book_moves(opponent: &Opponent) -> usize {
        let mut history = History::default();
        while let [book_move] = opponent.limits(&history, None).search_moves[..] {
            history.push(book_move);
        }
        history.plies().len().div_ceil(2)
    }

    #[test]
    fn a_level_and_its_rating_know_as_much_theory_and_an_own_book_is_followed_to_its_end() {
        for level in 1..=5 {
            let by_rating = Strength::elo(Strength::level(level).rating().unwrap() + 50);
            for strength in [Strength::level(level), by_rating] {
                assert_eq!(book_moves(&Opponent::new(strength, 1)), level as usize);
            }
        }
        assert_eq!(book_moves(&Opponent::at_depth(2, 1)), 3);

        let mut beginner = Opponent::new(Strength::level(0), 1);
        assert_eq!(book_moves(&beginner), 0);
        beginner.repertoire = Repertoire::Own(Book::built_in());
        assert!(book_moves(&beginner) > 5);
        assert_eq!(book_moves(&beginner), book_moves(&Opponent::new(Strength::FULL, 1)));
    }

    #[test]
    fn only_full_strength_without_a_clock_is_timed() {
        let clock = Some(Clock::new(Duration::from_secs(60), Duration::ZERO));
        let is_timed = |opponent: Opponent, clock| {
            opponent.limits(&History::default(), clock).move_time.is_some()
        };
        assert!(is_timed(Opponent::new(Strength::FULL, 0), None));
        assert!(!is_timed(Opponent::new(Strength::FULL, 0), clock));
        assert!(!is_timed(Opponent::new(Strength::level(9), 0), None));
        assert!(!is_timed(Opponent::at_depth(30, 0), None));
    }
}
