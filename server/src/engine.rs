//! The pool of threads that finds the engine's moves.

use std::io;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use lucena::game::Game;
use lucena::movegen::{History, Move};
use lucena::search::{self, Book, Clock, Control, Limits, Searcher};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

use crate::limits::ENGINE_MOVE_TIME;
use crate::model::Strength;
use crate::{lock, system};

/// Kept back from the limit on a move's time, for a busy machine and for storing the move.
const MARGIN: Duration = Duration::from_secs(1);
/// What a level may take over a move when there is no clock.
const UNTIMED_MOVE: Duration = Duration::from_secs(1);
/// What a move may lose between the search and the game's clock.
const MOVE_OVERHEAD: Duration = Duration::from_millis(100);
/// When games are waiting for a thread, searches are cut short so that all get one in this time.
const ROUND: Duration = Duration::from_secs(1);
const LOOK_AT_QUEUE: Duration = Duration::from_millis(10);
const STACK_BYTES: usize = 16 << 20;

/// A position in which the engine is to move.
pub struct Problem {
    history: History,
    strength: Strength,
    clock: Option<Clock>,
    /// The same for a whole game.
    seed: u64,
    posed_at: Instant,
}

impl Problem {
    pub fn new(game: &Game, strength: Strength, seed: u64, now: Instant) -> Self {
        let remaining = game.remaining(game.position().side_to_move(), now);
        let clock = remaining
            .zip(game.time_control())
            .map(|(remaining, control)| Clock::new(remaining, control.increment()));
        Self { history: game.history().clone(), strength, clock, seed, posed_at: now }
    }

    /// The stronger the engine plays, the more moves of theory it knows.
    fn book_move(&self) -> Option<Move> {
        let (Strength::Level(moves_known) | Strength::Depth(moves_known)) = self.strength;
        let position = self.history.position();
        let is_known = position.fullmove_number() <= moves_known.into();
        is_known.then(|| Book::built_in().choose(position, self.seed))?
    }

    fn limits(&self, now: Instant) -> Limits {
        let waited = now - self.posed_at;
        let mut time = (ENGINE_MOVE_TIME - MARGIN).saturating_sub(waited);
        let mut limits = Limits::default();
        match self.strength {
            Strength::Level(level) => {
                limits.strength = search::Strength::level(level.into());
                time = if self.clock.is_some() { time } else { time.min(UNTIMED_MOVE) };
            }
            Strength::Depth(depth) => {
                (limits.depth, limits.variety) = (Some(depth.into()), Limits::SLIGHT_VARIETY)
            }
        }
        limits.seed = self.seed;
        limits.move_time = Some(time);
        limits.move_overhead = MOVE_OVERHEAD;
        limits.clock = self
            .clock
            .map(|clock| Clock::new(clock.remaining.saturating_sub(waited), clock.increment));
        limits
    }
}

struct Job {
    problem: Problem,
    control: Control,
    reply: oneshot::Sender<Option<Move>>,
    _thread: OwnedSemaphorePermit,
}

pub struct Engine {
    jobs: mpsc::Sender<Job>,
    threads: u32,
    idle_threads: Arc<Semaphore>,
    /// Each game that waits for a thread holds a clone, which makes this their count.
    queue: Arc<()>,
}

impl Engine {
    pub fn start(threads: u16) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let queue = Arc::clone(&queue);
            let builder = thread::Builder::new().name("engine".into()).stack_size(STACK_BYTES);
            builder.spawn(move || work(&queue))?;
        }
        let idle_threads = Arc::new(Semaphore::new(threads.into()));
        Ok(Self { jobs, threads: threads.into(), idle_threads, queue: Arc::new(()) })
    }

    /// Waits its turn and searches. Dropping the future stops the search.
    pub async fn choose(&self, problem: Problem) -> Option<Move> {
        let place_in_queue = Arc::clone(&self.queue);
        let thread = Arc::clone(&self.idle_threads).acquire_owned().await.ok()?;
        drop(place_in_queue);

        let (search, started) = (StopOnDrop(Control::new()), Instant::now());
        let (reply, mut answer) = oneshot::channel();
        self.jobs.send(Job { problem, control: search.0.clone(), reply, _thread: thread }).ok()?;
        loop {
            let waiting = u32::try_from(Arc::strong_count(&self.queue) - 1).unwrap_or(u32::MAX);
            if (started.elapsed() + LOOK_AT_QUEUE) * waiting > ROUND * self.threads {
                search.0.stop();
            }
            if let Ok(answer) = timeout(LOOK_AT_QUEUE, &mut answer).await {
                return answer.ok()?;
            }
        }
    }
}

fn work(queue: &Mutex<mpsc::Receiver<Job>>) {
    system::yield_to_other_threads();
    let mut searcher = Searcher::new();
    let next_job = || lock(queue).recv();
    let mut last_seed = None;
    while let Ok(Job { problem, control, reply, _thread }) = next_job() {
        let choice = problem.book_move().or_else(|| {
            // What was learnt in another game may hold for another variant, and not for this one.
            if last_seed.replace(problem.seed) != Some(problem.seed) {
                searcher.clear();
            }
            let limits = problem.limits(Instant::now());
            searcher.search(&problem.history, &limits, &control, |_| {}).best_move
        });
        let _ = reply.send(choice);
    }
}

struct StopOnDrop(Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

#[cfg(test)]
mod tests {
    use lucena::movegen::Position;

    use super::*;

    #[test]
    fn the_wait_for_a_thread_comes_out_of_the_ten_seconds_and_the_clock() {
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        let game = Game::new(Position::default(), Some("180+0".parse().unwrap()));
        for strength in [Strength::Level(10), Strength::Depth(99)] {
            for waited in [0, 4, 9].map(seconds) {
                let limits = Problem::new(&game, strength, 0, start).limits(start + waited);
                assert!(waited + limits.move_time.unwrap() < seconds(10));
                assert_eq!(limits.clock.unwrap().remaining, seconds(180 * 60) - waited);
            }
        }
    }
}
