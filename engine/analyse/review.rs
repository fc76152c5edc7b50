//! Searching every position of a game, and saying what each move cost.

use lucena::game::Outcome;
use lucena::game::pgn::Record;
use lucena::movegen::{Color, History, Move, Position};
use lucena::search::{Control, Limits, Searcher};

use super::judgement::{self, Assessment, Judgement};

/// The plies shown of a better line, unless it mates. Further on, a short search is only guessing.
const LONGEST_LINE: usize = 10;

/// What the search thinks of each position of a main line, the first and the last included.
pub struct Review(Vec<Searched>);

pub struct Searched {
    pub position: Position,
    pub assessment: Assessment,
    pub best_line: Vec<Move>,
    /// The move that the game went on with. There is none after the last, or for a null move.
    pub played: Option<Move>,
}

/// One ply, between the positions that it joins.
#[derive(Clone, Copy)]
pub struct Step<'review> {
    pub before: &'review Searched,
    pub after: &'review Searched,
}

impl Review {
    /// Works from the last position to the first, so that the hash table carries what the game
    /// went on to show back to the move that allowed it.
    pub fn of(
        record: &Record,
        searcher: &mut Searcher,
        limits: &Limits,
        progress: impl Fn(),
    ) -> Self {
        let mut history = History::new(record.start().clone());
        record.main_line().moves.iter().for_each(|node| node.play(&mut history));
        searcher.clear();
        let mut positions = vec![Searched::new(&history, None, searcher, limits)];
        // Where the moves stop at a draw that can be claimed, it was.
        if history.is_draw() && Outcome::on_board(&history).and_then(Outcome::winner).is_none() {
            positions[0].assessment = Assessment::DRAW;
        }
        progress();
        while let Some(undo) = history.pop() {
            positions.push(Searched::new(&history, undo.chess_move(), searcher, limits));
            progress();
        }
        positions.reverse();
        Self(positions)
    }

    pub fn start(&self) -> &Searched {
        &self.0[0]
    }

    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        self.0.array_windows().map(|[before, after]| Step { before, after })
    }

    fn moves_of(&self, color: Color) -> impl Iterator<Item = Step<'_>> {
        self.steps().filter(move |step| step.mover() == color && step.before.played.is_some())
    }

    pub fn accuracy(&self, color: Color) -> Option<f64> {
        judgement::accuracy(&self.moves_of(color).map(Step::loss).collect::<Vec<_>>())
    }

    /// How many errors of each kind a side made.
    pub fn errors(&self, color: Color) -> [(Judgement, usize); 3] {
        let count =
            |kind| self.moves_of(color).filter(|step| step.judgement() == Some(kind)).count();
        Judgement::ALL.map(|kind| (kind, count(kind)))
    }

    /// Gives each move its `[%eval]`, and each error its glyph and the better line. What the record
    /// says already is not said twice.
    pub fn annotate(&self, record: &mut Record) {
        for (ply, step) in self.steps().enumerate() {
            let Some(notes) = record.notes_mut(ply) else { break };
            notes.set_command("eval", &step.after.assessment.to_string());
            let Some(judgement) = step.judgement() else { continue };
            if !notes.nags.contains(&judgement.nag()) {
                notes.nags.push(judgement.nag());
            }
            let better = &step.before.best_line;
            let variations = &record.main_line().moves[ply].variations;
            let mut first_moves = variations.iter().filter_map(|line| line.moves.first());
            if !first_moves.any(|node| node.chess_move.as_ref() == better.first()) {
                record.add_variation(ply, better);
            }
        }
    }
}

impl Searched {
    fn new(
        history: &History,
        played: Option<Move>,
        searcher: &mut Searcher,
        limits: &Limits,
    ) -> Self {
        let position = history.position().clone();
        let best = searcher.search(history, limits, &Control::new(), |_| {}).lines.swap_remove(0);
        let mut best_line = best.moves;
        if best.score.mate().is_none() {
            best_line.truncate(LONGEST_LINE);
        }
        Self { assessment: Assessment::new(best.score, &position), position, best_line, played }
    }
}

impl Step<'_> {
    pub fn mover(self) -> Color {
        self.before.position.side_to_move()
    }

    /// The percentage points of winning chances that the move lost. The best move loses none,
    /// whatever the next search finds.
    fn loss(self) -> f64 {
        if self.before.played.is_none_or(|played| self.before.best_line.first() == Some(&played)) {
            return 0.0;
        }
        let chances = |searched: &Searched| searched.assessment.chances(self.mover());
        (chances(self.before) - chances(self.after)).max(0.0)
    }

    pub fn judgement(self) -> Option<Judgement> {
        Judgement::of(self.loss())
    }
}
