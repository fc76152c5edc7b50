//! A game in progress as its spectators see it, when they are kept behind the players.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use lucena::game::Game;

use crate::model::StoredMove;
use crate::protocol::{GameMessage, State};

/// A message that is being held back.
struct Scene {
    due: Instant,
    /// The moves that are new in it.
    added: Vec<StoredMove>,
    message: GameMessage<'static>,
}

pub struct Gallery {
    delay: Duration,
    held: VecDeque<Scene>,
    /// How many plies will have been shown once nothing is held.
    plies_held: usize,
    moves: Vec<StoredMove>,
    state: State,
    shown_at: Instant,
}

/// What is due to be sent.
pub enum Release {
    Message(Box<GameMessage<'static>>),
    /// Many moves have come into sight at once.
    WholeGame,
}

impl Gallery {
    /// It opens on `start`, the state before any move.
    pub fn new(delay: Duration, start: State, now: Instant) -> Self {
        let (held, moves) = (VecDeque::new(), Vec::new());
        Self { delay, held, plies_held: 0, moves, state: start, shown_at: now }
    }

    /// Takes a message that the players have just had about `game`.
    pub fn hold(&mut self, message: GameMessage<'static>, game: &Game, now: Instant) {
        let new = game.plies().get(self.plies_held..).unwrap_or_default();
        let added = new.iter().map(|ply| (ply.san.clone(), ply.clock)).collect();
        self.plies_held = game.plies().len();
        self.held.push_back(Scene { due: now + self.delay, added, message });
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.held.front().map(|scene| scene.due)
    }

    /// The count of spectators gives nothing away, so it is the present one.
    pub fn release(&mut self, spectators: usize, now: Instant) -> Option<Release> {
        let Scene { due, added, mut message } = self.held.pop_front_if(|scene| scene.due <= now)?;
        let is_leap = !added.is_empty() && !matches!(message, GameMessage::Moved { .. });
        self.moves.extend(added);
        if let GameMessage::Moved { state, .. } | GameMessage::State { state } = &mut message {
            state.spectators = spectators;
            self.moves.truncate(state.ply);
            (self.state, self.shown_at) = (state.clone(), due);
        }
        Some(if is_leap { Release::WholeGame } else { Release::Message(Box::new(message)) })
    }

    pub fn moves(&self) -> &[StoredMove] {
        &self.moves
    }

    /// How the game stood one delay before `now`.
    pub fn state(&self, now: Instant) -> State {
        self.state.clone().aged(now - self.shown_at)
    }
}

#[cfg(test)]
mod tests {
    use lucena::movegen::Position;

    use super::*;
    use crate::protocol::Frame;

    #[test]
    fn moves_takebacks_and_clocks_are_shown_exactly_one_delay_late() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut game = Game::new(Position::default(), Some("1+0".parse().unwrap()));
        let mut gallery = Gallery::new(Duration::from_secs(30), State::of(&game, start), start);
        for (second, text) in [(0, "e4"), (4, "e5")] {
            game.play(text, at(second)).unwrap();
            let frame = Frame::of(game.position());
            let moved = GameMessage::Moved { frame, state: State::of(&game, at(second)) };
            gallery.hold(moved, &game, at(second));
        }
        game.undo(at(9)).unwrap();
        gallery.hold(GameMessage::State { state: State::of(&game, at(9)) }, &game, at(9));

        let mut seen_at = |second| {
            while gallery.release(0, at(second)).is_some() {}
            let moves: Vec<_> = gallery.moves().iter().map(|(san, _)| san.as_str()).collect();
            let clocks = gallery.state(at(second)).clocks.unwrap();
            format!("{} {} {}", moves.join(" "), clocks.white, clocks.black)
        };
        assert_eq!(seen_at(29), " 60000 60000");
        assert_eq!(seen_at(33), "e4 60000 57000");
        assert_eq!(seen_at(36), "e4 e5 58000 56000");
        assert_eq!(seen_at(39), "e4 60000 60000");
    }
}
