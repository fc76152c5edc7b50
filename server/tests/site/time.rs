//! Clocks and absences. Nothing here depends on the machine being quick.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use serde_json::Value;
use tokio::time::sleep;

use crate::support::{PATIENCE, Pair, Result, Server, ending_of, moves_of, timed, untimed};

/// Waits for the end of p1's game without connecting to it.
async fn end_unwatched(server: &Server) -> Result<String> {
    let start = Instant::now();
    loop {
        let game = server.stranger().get("/api/players/p1").await?["games"][0].take();
        if !game["ending"].is_null() || start.elapsed() > PATIENCE {
            return Ok(ending_of(&game));
        }
        sleep(Duration::from_millis(100)).await;
    }
}

#[tokio::test]
async fn the_clocks_start_with_blacks_move_and_a_flag_falls_by_itself() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(timed(1, 0)).await?;
    assert_eq!(pair.play("e4").await?["state"]["running"], false);
    assert_eq!(pair.play("e5").await?["state"]["running"], true);
    assert_eq!(ending_of(&pair.black().ended().await?), "0-1 time");
    assert_eq!(pair.scores().await?, [980, 1030]);
    Ok(())
}

/// Has White move so long into a clock of one second. Returns whether the move counted.
async fn race_the_flag(server: &Server, milliseconds: u64) -> Result<bool> {
    let mut pair = server.pair(timed(1, 0)).await?;
    pair.play("e4 e5").await?;
    sleep(Duration::from_millis(milliseconds)).await;
    let request = pair.move_request("Nf3");
    pair.white().send(request).await?;
    let is_answer = |message: &Value| message["type"] == "moved" || message["type"] == "refused";
    let was_in_time = pair.white().until(is_answer).await?["type"] == "moved";

    // If the move counted, it is Black's flag that falls.
    let (ending, plies, scores) =
        if was_in_time { ("1-0 time", 3, [1030, 980]) } else { ("0-1 time", 2, [980, 1030]) };
    assert_eq!(ending_of(&pair.black().ended().await?), ending);
    assert_eq!(moves_of(&server.stranger().join(pair.game).await?.1).len(), plies);
    assert_eq!(pair.scores().await?, scores);
    Ok(was_in_time)
}

#[tokio::test]
async fn a_move_that_races_the_flag_has_one_outcome_and_both_occur() -> Result<()> {
    let server = Server::start();
    let mut outcomes = HashSet::new();
    // A slow machine makes every move late, so each round spreads wider, down to no wait at all.
    for step in [1, 8, 66, 66, 66] {
        let waits = (0..30).map(|index| 1000 + index * step - 15 * step);
        outcomes.extend(try_join_all(waits.map(|wait| race_the_flag(&server, wait))).await?);
        if outcomes.len() == 2 {
            return Ok(());
        }
    }
    panic!("whether the move was in time was always {outcomes:?}");
}

#[tokio::test]
async fn downtime_is_not_charged() -> Result<()> {
    let mut server = Server::start();
    let mut pair = server.pair(timed(600, 5)).await?;
    pair.play("e4 e5").await?;
    sleep(Duration::from_millis(300)).await;
    let before = pair.play("Nf3").await?["state"]["clocks"].take();
    assert!(before["white"].as_u64() <= Some(610_000 - 300));
    server.kill();
    sleep(Duration::from_secs(2)).await;

    let revived_at = Instant::now();
    server.revive();
    let after = server.stranger().join(pair.game).await?.1["state"].take();
    assert_eq!((&after["clocks"]["white"], &after["running"]), (&before["white"], &true.into()));
    let charged = 605_000 - after["clocks"]["black"].as_u64().unwrap();
    assert!(u128::from(charged) <= revived_at.elapsed().as_millis() + 1);
    Ok(())
}

#[tokio::test]
async fn a_dropped_player_catches_up_and_one_who_stays_away_loses_seventy() -> Result<()> {
    let server = Server::with(&["--grace", "4"]);
    let mut pair = server.pair(untimed("chess")).await?;
    pair.play("e4 e5").await?;
    let request = pair.move_request("Nf3");
    let Pair { game, clients, sockets: [mut white, black], .. } = pair;
    drop(black);
    white.state(|state| state["away"]["black"].is_u64()).await?;
    white.send(request).await?;
    white.expect("moved").await?;
    let (black, welcome) = clients[1].join(game).await?;
    assert_eq!(
        (moves_of(&welcome), &welcome["state"]["away"]["black"]),
        (vec!["e4", "e5", "Nf3"], &Value::Null)
    );

    // Closing one of two tabs is not leaving, or White would be the first to have gone.
    drop(clients[0].join(game).await?);
    sleep(Duration::from_millis(200)).await;
    let left_at = Instant::now();
    drop(black);
    assert_eq!(ending_of(&white.ended().await?), "1-0 abandonment");
    assert!(left_at.elapsed() >= Duration::from_secs(4));
    assert_eq!([clients[0].score().await?, clients[1].score().await?], [1030, 930]);
    Ok(())
}

#[tokio::test]
async fn leaving_before_both_have_moved_costs_nothing() -> Result<()> {
    let server = Server::with(&["--grace", "4"]);
    let mut pair = server.pair(untimed("chess")).await?;
    pair.play("e4").await?;
    pair.black().0.close(None).await?;
    assert_eq!(ending_of(&pair.white().ended().await?), "* aborted");
    assert_eq!(pair.scores().await?, [1000, 1000]);
    Ok(())
}

#[tokio::test]
async fn a_game_that_neither_returns_to_after_a_crash_is_unscored() -> Result<()> {
    let mut server = Server::with(&["--grace", "4"]);
    let mut pair = server.pair(timed(600, 0)).await?;
    pair.play("e4 e5 Nf3").await?;
    server.kill();
    server.revive();
    assert_eq!(end_unwatched(&server).await?, "* aborted");
    for client in pair.clients {
        assert_eq!(client.moved_to(server.address).score().await?, 1000);
    }
    Ok(())
}
