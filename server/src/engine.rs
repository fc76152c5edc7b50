//! The pool of threads that finds the engine's moves.

use std::io;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use lucena::game::Game;
use lucena::movegen::{History, Move};
use lucena::search::{self, Clock, Control, Limits, Opponent, Searcher};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

use crate::limits::ENGINE_MOVE_TIME;
use crate::model::Strength;
use crate::{lock, system};

/// Kept back from the limit on a move's time, for a busy machine and for storing the move.
const MARGIN: Duration = Duration::from_secs(1);
/// When games are waiting for a thread, searches are cut short so that all get one in this time.
const ROUND: Duration = Duration::from_secs(1);
const LOOK_AT_QUEUE: Duration = Duration::from_millis(10);
const STACK_BYTES: usize = 16 << 20;

/// A position in which the engine is to move.
pub struct Problem {
    history: History,
    opponent: Opponent,
    clock: Option<Clock>,
    posed_at: Instant,
}

impl Problem {
    /// The seed is the same for a whole game.
    pub fn new(game: &Game, strength: Strength, seed: u64, now: Instant) -> Self {
        let remaining = game.remaining(game.position().side_to_move(), now);
        let clock = remaining
            .zip(game.time_control())
            .map(|(remaining, control)| Clock::new(remaining, control.increment()));
        let opponent = match strength {
            Strength::Level(level) => Opponent::new(search::Strength::level(level.into()), seed),
            Strength::Depth(depth) => Opponent::at_depth(depth.into(), seed),
        };
        Self { history: game.history().clone(), opponent, clock, posed_at: now }
    }

    /// The opponent's own limits, within what the wait for a thread has left of the server's.
    fn limits(&self, now: Instant) -> Limits {
        let waited = now - self.posed_at;
        let clock = self
            .clock
            .map(|clock| Clock::new(clock.remaining.saturating_sub(waited), clock.increment));
        let mut limits = self.opponent.limits(&self.history, clock);
        let left = (ENGINE_MOVE_TIME - MARGIN).saturating_sub(waited);
        limits.move_time = Some(limits.move_time.map_or(left, |time| time.min(left)));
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
        // What was learnt in another game may hold for another variant, and not for this one.
        if last_seed.replace(problem.opponent.seed) != Some(problem.opponent.seed) {
            searcher.clear();
        }
        let limits = problem.limits(Instant::now());
        let _ = reply.send(searcher.search(&problem.history, &limits, &control, |_| {}).best_move);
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
