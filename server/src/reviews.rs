//! Reviews of finished games. Each is worked out once, in the time that the engine's games leave.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lucena::game::Game;
use lucena::review::Reviewer;
use lucena::search::{Control, Limits, Searcher};
use serde_json::value::to_raw_value;

use crate::engine::Engine;
use crate::limits::{REVIEW_NODES_A_GAME, REVIEW_NODES_A_MOVE, REVIEWS_WAITING};
use crate::lock;
use crate::model::GameId;
use crate::protocol::{Review, Reviewing};
use crate::refusal::{Code, Refusal};
use crate::store::{Store, StoreError};

/// Stored with each review. Fields that are only added to [`Review`] leave it as it is.
const FORMAT: u32 = 1;
const STORE_RETRY: Duration = Duration::from_secs(1);

pub struct Reviews {
    store: Arc<Store>,
    engine: Arc<Engine>,
    /// Those that the store does not have yet. One that is done is served from here meanwhile.
    under_way: Mutex<HashMap<GameId, Reviewing>>,
}

impl Reviews {
    pub fn new(store: Arc<Store>, engine: Arc<Engine>) -> Arc<Self> {
        Arc::new(Self { store, engine, under_way: Mutex::default() })
    }

    /// The review, or how far it has come. If it must be begun, `may_begin` is asked first.
    pub async fn ask(
        self: &Arc<Self>,
        id: GameId,
        may_begin: impl FnOnce() -> Result<(), Refusal>,
    ) -> Result<Reviewing, Refusal> {
        if let Some(reviewing) = lock(&self.under_way).get(&id) {
            return Ok(reviewing.clone());
        }
        if let Some(review) = self.store.review(id, FORMAT).await? {
            return Ok(Reviewing { percent: 100, review: Some(review) });
        }
        let game = self.finished_game(id).await?;
        let mut under_way = lock(&self.under_way);
        if !under_way.contains_key(&id) {
            if under_way.len() >= REVIEWS_WAITING {
                return Err(match under_way.values().all(|it| it.review.is_some()) {
                    true => StoreError::DiskFailed.into(),
                    false => Refusal::new(Code::TooMany, "too many games are waiting for a review"),
                });
            }
            may_begin()?;
            under_way.insert(id, Reviewing::default());
            tokio::spawn(Arc::clone(self).work_out(id, game));
        }
        Ok(Reviewing::default())
    }

    async fn finished_game(&self, id: GameId) -> Result<Game, Refusal> {
        let record = self.store.record(id).await?.ok_or_else(|| Refusal::not_found("game"))?;
        if record.summary.ending.is_none() {
            return Err(Refusal::conflict("a review must wait until the game is over"));
        }
        if record.moves.is_empty() {
            return Err(Refusal::conflict("the game has no move to review"));
        }
        Ok(record.replay().map_err(|error| StoreError::Failed(error.to_string()))?)
    }

    async fn work_out(self: Arc<Self>, id: GameId, game: Game) {
        let reviews = Arc::clone(&self);
        let work = self.engine.in_spare_time(move |searcher, give_way| {
            review(&game, searcher, |share| {
                let percent = (100.0 * share) as u8;
                lock(&reviews.under_way).insert(id, Reviewing { percent, review: None });
                give_way();
            })
        });
        if let Some(review) = work.await.flatten().and_then(|review| to_raw_value(&review).ok()) {
            let done = Reviewing { percent: 100, review: Some(review.clone()) };
            lock(&self.under_way).insert(id, done);
            while self.store.add_review(id, FORMAT, review.clone()).await.is_err() {
                tokio::time::sleep(STORE_RETRY).await;
            }
        } else {
            tracing::error!("game {} could not be reviewed", id.0);
        }
        lock(&self.under_way).remove(&id);
    }
}

/// `progress` gets the share that is done, after every few searches.
fn review(game: &Game, searcher: &mut Searcher, progress: impl Fn(f64)) -> Option<Review> {
    /// The judging's share of the work. The rest is the second tries.
    const JUDGING: f64 = 0.6;

    let nodes = REVIEW_NODES_A_MOVE.min(REVIEW_NODES_A_GAME / game.plies().len() as u64);
    let mut reviewer = Reviewer::new(searcher, &Limits::nodes(nodes), &Control::new());
    let judged = reviewer.review(&game.to_pgn(Instant::now()), |done, all| {
        progress(JUDGING * done as f64 / all as f64);
    })?;
    Review::new(&judged, &mut reviewer, None, |done, all| {
        progress(JUDGING + (1.0 - JUDGING) * done as f64 / all as f64);
    })
}
