//! The pool of threads that does all the searching: the engine's moves first, and reviews in the
//! time that those leave.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use lucena::game::Game;
use lucena::movegen::{History, Move};
use lucena::search::{self, Clock, Control, Limits, Opponent, Searcher};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use crate::limits::ENGINE_MOVE_TIME;
use crate::model::Strength;
use crate::{lock, system};

/// Kept back from the limit on a move's time, for a busy machine and for storing the move.
const MARGIN: Duration = Duration::from_secs(1);
/// When games are waiting for a thread, searches are cut short so that all get one in this time.
const ROUND: Duration = Duration::from_secs(1);
const LOOK_AT_QUEUE: Duration = Duration::from_millis(10);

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

type Job = Box<dyn FnOnce(&mut Searcher) + Send>;

pub struct Engine {
    moves: mpsc::Sender<Job>,
    /// One thread is kept for long work, so that no game waits for that to let go of one.
    long_work: mpsc::Sender<Job>,
    threads: u32,
    idle_threads: Arc<Semaphore>,
    /// Each game that waits for a thread holds a clone, which makes this their count.
    queue: Arc<()>,
}

impl Engine {
    pub fn start(threads: u16) -> io::Result<Self> {
        Ok(Self {
            moves: start_threads(threads)?,
            long_work: start_threads(1)?,
            threads: threads.into(),
            idle_threads: Arc::new(Semaphore::new(threads.into())),
            queue: Arc::new(()),
        })
    }

    /// Waits its turn and searches. Dropping the future stops the search.
    pub async fn choose(&self, problem: Problem) -> Option<Move> {
        let place_in_queue = Arc::clone(&self.queue);
        let thread = Arc::clone(&self.idle_threads).acquire_owned().await.ok()?;
        drop(place_in_queue);

        let (search, started) = (StopOnDrop(Control::new()), Instant::now());
        let (reply, mut answer) = oneshot::channel();
        let control = search.0.clone();
        let job = move |searcher: &mut Searcher| {
            let limits = problem.limits(Instant::now());
            let report = searcher.search(&problem.history, &limits, &control, |_| {});
            drop(thread);
            let _ = reply.send(report.best_move);
        };
        self.moves.send(Box::new(job)).ok()?;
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

    /// Runs long work that must never hold up a move, one piece of work at a time.
    ///
    /// Between its searches it calls the function that it is given, which waits while games have
    /// all their threads.
    pub async fn in_spare_time<Value: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Searcher, &dyn Fn()) -> Value + Send + 'static,
    ) -> Option<Value> {
        let idle_threads = Arc::clone(&self.idle_threads);
        let give_way = move || {
            while idle_threads.available_permits() == 0 {
                thread::sleep(LOOK_AT_QUEUE);
            }
        };
        let (reply, answer) = oneshot::channel();
        let job = move |searcher: &mut Searcher| {
            give_way();
            let _ = reply.send(work(searcher, &give_way));
        };
        self.long_work.send(Box::new(job)).ok()?;
        answer.await.ok()
    }
}

/// Starts threads that take their jobs from one queue.
fn start_threads(count: u16) -> io::Result<mpsc::Sender<Job>> {
    let (jobs, queue) = mpsc::channel();
    let queue = Arc::new(Mutex::new(queue));
    for _ in 0..count {
        let queue = Arc::clone(&queue);
        thread::Builder::new().name("engine".into()).spawn(move || work(&queue))?;
    }
    Ok(jobs)
}

fn work(queue: &Mutex<mpsc::Receiver<Job>>) {
    system::yield_to_other_threads();
    // A thread that has had no job takes no memory.
    let mut searcher = None;
    let next_job = || lock(queue).recv();
    while let Ok(job) = next_job() {
        // A panic costs its own job, and not the pool a thread.
        if catch_unwind(AssertUnwindSafe(|| job(searcher.get_or_insert_default()))).is_err() {
            searcher = None;
        }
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
    use std::pin::pin;

    use lucena::movegen::Position;

    use super::*;

    #[tokio::test]
    async fn spare_time_work_takes_no_thread_from_games_and_stands_still_while_they_have_all() {
        let engine = Engine::start(1).unwrap();
        let (begun, has_begun) = oneshot::channel();
        let (go_on, may_go_on) = mpsc::channel();
        let mut work = pin!(engine.in_spare_time(move |_, give_way| {
            begun.send(()).unwrap();
            may_go_on.recv().unwrap();
            give_way();
        }));
        tokio::select! {
            _ = &mut work => panic!("the work was not let go on"),
            _ = has_begun => {}
        }
        let problem = Problem::new(&Game::default(), Strength::Depth(1), 0, Instant::now());
        assert!(engine.choose(problem).await.is_some());

        let busy = engine.idle_threads.acquire().await;
        go_on.send(()).unwrap();
        assert!(timeout(10 * LOOK_AT_QUEUE, &mut work).await.is_err());
        drop(busy);
        assert_eq!(work.await, Some(()));
    }

    #[tokio::test]
    async fn all_spare_time_work_is_done_by_one_thread_of_the_pool_which_outlives_a_panic() {
        let engine = Engine::start(2).unwrap();
        let thread = || engine.in_spare_time(|_, _| thread::current().id());
        let (first, second) = tokio::join!(thread(), thread());
        assert_eq!(engine.in_spare_time(|_, _| panic!("a fault in one review")).await, None::<()>);
        assert!(first.is_some());
        assert_eq!([second, thread().await], [first; 2]);
    }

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
