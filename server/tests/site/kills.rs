//! `kill -9` under load. Each pair of players keeps its own book of what was acknowledged.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::support::{Client, Pair, Result, Server, ending_of, timed};

const KILLS: usize = 20;
const PAIRS: u64 = 16;
/// A game is resigned at this ply, if it lasts.
const PLIES: usize = 16;

/// What was acknowledged in one game.
#[derive(Default)]
struct Page {
    frames: Vec<Value>,
    chat: Vec<Value>,
    ending: Option<String>,
}

struct Friends {
    clients: [Client; 2],
    random: Xoshiro256PlusPlus,
    book: BTreeMap<i64, Page>,
    /// The request that had no answer yet, and its game and sender.
    unanswered: Option<(i64, usize, Value)>,
}

impl Friends {
    /// Plays game after game, until the server dies.
    async fn play(&mut self, acknowledged: &Semaphore) -> Result<()> {
        // It may have been the move that ended its game.
        if let Some((game, ..)) = self.unanswered {
            self.rejoin(game).await?;
        }
        loop {
            let [first, second] = &self.clients;
            let game = match first.get("/api/session").await?["games"][0]["id"].as_i64() {
                Some(game) => game,
                None => second.accept(&first.challenge(&timed(600, 1)).await?).await?,
            };
            let mut pair = self.rejoin(game).await?;
            let mut state = pair.welcome["state"].clone();
            while state["ending"].is_null() {
                state = self.take_turn(&mut pair, &state).await?;
                acknowledged.add_permits(1);
            }
            self.book.get_mut(&game).unwrap().ending = Some(ending_of(&state));
        }
    }

    async fn take_turn(&mut self, pair: &mut Pair, state: &Value) -> Result<Value> {
        let (mover, page) = (pair.ply % 2, self.book.get_mut(&pair.game).unwrap());
        if page.chat.len() < pair.ply / 2 {
            let request = json!({ "type": "chat", "nonce": page.chat.len(), "text": "gl" });
            self.unanswered = Some((pair.game, mover, request.clone()));
            let is_echo = |message: &Value| message["line"]["nonce"] == page.chat.len();
            pair.sockets[mover].send(request).await?;
            page.chat.push(pair.sockets[mover].until(is_echo).await?["line"].take());
        }
        if pair.ply >= PLIES {
            self.unanswered = None;
            let loser = &mut pair.sockets[self.random.random_range(0..2)];
            loser.send(json!({ "type": "resign" })).await?;
            return loser.ended().await;
        }
        let choice = state["legal"].as_array().unwrap().choose(&mut self.random).unwrap();
        let request = pair.move_request(choice.as_str().unwrap());
        self.unanswered = Some((pair.game, mover, request.clone()));
        pair.sockets[mover].send(request).await?;
        pair.ply += 1;
        let mut moved = pair.sockets[mover].until(|it| it["state"]["ply"] == pair.ply).await?;
        page.frames.push(moved["frame"].take());
        self.unanswered = None;
        Ok(moved["state"].take())
    }

    /// Sends again what had no answer, as a client would, and checks the game against the book.
    async fn rejoin(&mut self, game: i64) -> Result<Pair> {
        let page = self.book.entry(game).or_default();
        let mut expected = [page.frames.len(), page.chat.len()];
        if let Some((_, sender, request)) = self.unanswered.as_ref().filter(|it| it.0 == game) {
            let mut pair = Pair::join(self.clients.clone(), game).await?;
            let socket = &mut pair.sockets[*sender];
            socket.send(request.clone()).await?;
            socket
                .until(|it| matches!(it["type"].as_str(), Some("moved" | "chat" | "refused")))
                .await?;
            expected[usize::from(request["type"] == "chat")] += 1;
        }
        let mut pair = Pair::join(self.clients.clone(), game).await?;
        let log = pair.white().expect("chat_log").await?;
        let frames = &pair.welcome["frames"].as_array().unwrap()[1..];
        let chat = log["lines"].as_array().unwrap();
        assert!(frames.starts_with(&page.frames) && chat.starts_with(&page.chat), "game {game}");
        assert_eq!([frames.len(), chat.len()], expected, "game {game}");
        if let Some(ending) = &page.ending {
            assert_eq!(&ending_of(&pair.welcome["state"]), ending, "game {game}");
        }
        (page.frames, page.chat) = (frames.to_vec(), chat.clone());
        self.unanswered.take_if(|unanswered| unanswered.0 == game);
        Ok(pair)
    }

    /// Checks every game once more, and that the scores are those which the results make.
    async fn audit(&mut self) -> Result<()> {
        let mut scores = [1000, 1000];
        for game in self.book.keys().copied().collect::<Vec<_>>() {
            let pair = self.rejoin(game).await?;
            let mut changes = match pair.welcome["state"]["ending"]["outcome"]["result"].as_str() {
                Some("1-0") => [30, -20],
                Some("0-1") => [-20, 30],
                _ => [0, 0],
            };
            if pair.clients[0].headers != self.clients[0].headers {
                changes.reverse();
            }
            scores = [scores[0] + changes[0], scores[1] + changes[1]];
        }
        assert_eq!([self.clients[0].score().await?, self.clients[1].score().await?], scores);
        Ok(())
    }
}

#[tokio::test]
async fn twenty_kills_lose_and_double_nothing() -> Result<()> {
    let mut server = Server::with(&["--trust-proxy"]);
    let mut everyone: Vec<_> = (0..PAIRS)
        .map(|number| Friends {
            clients: ["a", "b"].map(|letter| {
                let member = server.member(&format!("{letter}{number}"));
                member.with("x-forwarded-for", &format!("192.0.2.{number}"))
            }),
            random: Xoshiro256PlusPlus::seed_from_u64(number),
            book: BTreeMap::new(),
            unanswered: None,
        })
        .collect();

    let mut random = Xoshiro256PlusPlus::seed_from_u64(9);
    for _ in 0..KILLS {
        let acknowledged = Semaphore::new(0);
        let mut playing = Box::pin(join_all(everyone.iter_mut().map(|it| it.play(&acknowledged))));
        tokio::select! {
            failures = &mut playing => panic!("play stopped before the kill: {failures:?}"),
            _ = acknowledged.acquire_many(random.random_range(100..300)) => server.kill(),
        }
        // Whatever had left the server by then is still read, and counts as acknowledged.
        playing.await;
        server.revive();
        for client in everyone.iter_mut().flat_map(|friends| &mut friends.clients) {
            *client = client.clone().moved_to(server.address);
        }
    }

    for friends in &mut everyone {
        friends.audit().await?;
    }
    let pages = everyone.iter().flat_map(|friends| friends.book.values());
    assert!(pages.filter(|page| page.ending.is_some()).count() > 100);
    let check = "PRAGMA integrity_check";
    assert_eq!(server.connection().query_row(check, [], |row| row.get::<_, String>(0))?, "ok");
    Ok(())
}
