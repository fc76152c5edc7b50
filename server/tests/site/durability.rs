//! A database that cannot be written.

use std::time::Duration;

use serde_json::json;
use tokio::time::sleep;

use crate::support::{Pair, Result, Server, ending_of, moves_of, timed};

/// Tries a mating move and a chat line while `fault` holds, then again after it.
async fn survives<Fault>(cause: &str, fault: impl Fn(&Server) -> Fault) -> Result<()> {
    let mut server = Server::start();
    let mut pair = server.pair(timed(600, 0)).await?;
    pair.play("f3 e5 g4").await?;

    let fault = fault(&server);
    let expected = format!("storage: {cause}, so nothing has changed; try again");
    let mate = pair.move_request("Qh4#");
    assert_eq!(pair.black().refused(mate).await?, expected);
    let chat = json!({ "type": "chat", "nonce": 1, "text": "lost" });
    assert_eq!(pair.black().refused(chat).await?, expected);
    assert_eq!(pair.clients[0].post("/api/challenges", &timed(60, 0)).await?.status, 503);

    // The game can still be read, it is as it was, and its clock stands.
    let paused = pair.white().state(|state| state["paused"] == true).await?;
    sleep(Duration::from_millis(100)).await;
    let seen = server.stranger().join(pair.game).await?.1;
    assert_eq!((moves_of(&seen).len(), &seen["state"]["clocks"]), (3, &paused["clocks"]));
    assert_eq!(pair.scores().await?, [1000, 1000]);

    drop(fault);
    pair.white().state(|state| state["paused"] == false && state["running"] == true).await?;
    pair.play("Qh4#").await?;
    server.kill();
    server.revive();
    let clients = pair.clients.map(|client| client.moved_to(server.address));
    let mut pair = Pair::join(clients, pair.game).await?;
    assert_eq!(moves_of(&pair.welcome), ["f3", "e5", "g4", "Qh4#"]);
    assert_eq!(ending_of(&pair.welcome["state"]), "0-1 checkmate");
    assert_eq!(pair.white().expect("chat_log").await?["lines"], json!([]));
    assert_eq!(pair.scores().await?, [980, 1030]);
    Ok(())
}

#[tokio::test]
async fn a_locked_database_refuses_the_move_and_stops_the_clock() -> Result<()> {
    let lock = |server: &Server| {
        let connection = server.connection();
        connection.execute_batch("BEGIN EXCLUSIVE").unwrap();
        connection
    };
    survives("the server's database is locked", lock).await
}

/// A limit on the size of its files is a full disk that needs no privileges.
#[cfg(target_os = "linux")]
mod full_disk {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};

    use super::*;
    use crate::reviews::when_ready;

    struct FullDisk(Pid);

    impl Drop for FullDisk {
        fn drop(&mut self) {
            let _ = prlimit(Some(self.0), Resource::Fsize, getrlimit(Resource::Fsize));
        }
    }

    fn fill(server: &Server) -> FullDisk {
        // A little room is left, so that the write fails part of the way through.
        let log = std::fs::metadata(server.database.with_extension("db-wal")).unwrap();
        let limit = Rlimit { current: Some(log.len() + 1000), ..getrlimit(Resource::Fsize) };
        let process = Pid::from_child(&server.process);
        prlimit(Some(process), Resource::Fsize, limit).unwrap();
        FullDisk(process)
    }

    #[tokio::test]
    async fn refuses_the_move_and_stops_the_clock() -> Result<()> {
        survives("the server's disk is full or failing", fill).await
    }

    #[tokio::test]
    async fn still_gives_a_review_which_is_stored_once_there_is_room() -> Result<()> {
        let server = Server::start();
        server.pair(timed(600, 0)).await?.play("f3 e5 g4 Qh4#").await?;
        let count = "SELECT count(*) FROM reviews";
        let is_stored = || server.connection().query_row(count, [], |row| row.get::<_, bool>(0));
        let disk = fill(&server);
        when_ready(&server).await?;
        assert!(!is_stored()?);
        drop(disk);
        let start = std::time::Instant::now();
        while !is_stored()? {
            assert!(start.elapsed() < crate::support::PATIENCE);
            sleep(Duration::from_millis(50)).await;
        }
        Ok(())
    }
}
