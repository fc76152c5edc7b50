//! `--spectator-delay`. What is held back is held for an hour, or checked against the time taken.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Client, Result, Server, ending_of, moves_of, timed, untimed};

async fn pgn(client: &Client) -> Result<String> {
    Ok(client.request("GET", "/api/games/1/pgn", "").await?.text)
}

async fn lobby(client: &Client) -> Result<Value> {
    client.connect("/api/lobby/socket").await?.expect("lobby").await
}

#[tokio::test]
async fn nothing_of_a_game_in_progress_is_out_early_and_all_of_it_at_the_end() -> Result<()> {
    let mut server = Server::with(&["--spectator-delay", "3600"]);
    let mut pair = server.pair(timed(600, 0)).await?;
    let (mut early, before) = server.stranger().join(1).await?;
    pair.play("e4 e5 Nf3").await?;
    assert!(pgn(&pair.clients[1]).await?.contains("Nf3"));
    server.kill();
    assert!(early.next_text().await.is_err(), "the spectator was told something");

    server.revive();
    let eve = server.member("eve");
    let (mut socket, after) = eve.join(1).await?;
    assert_eq!((&after["frames"], &after["state"]), (&before["frames"], &before["state"]));
    assert_eq!((moves_of(&after).len(), &after["delay"]), (0, &json!(3600)));
    assert!(!pgn(&eve).await?.contains("e4"));
    let lists = lobby(&eve).await?;
    assert_eq!((&lists["games"], &lists["game_count"]), (&json!([]), &json!(0)));

    let (mut black, own) = pair.clients[1].clone().moved_to(server.address).join(1).await?;
    assert_eq!((moves_of(&own).len(), &own["delay"]), (3, &json!(0)));
    black.send(json!({ "type": "resign" })).await?;
    let whole = socket.expect("game").await?;
    assert_eq!(moves_of(&whole), ["e4", "e5", "Nf3"]);
    assert_eq!(ending_of(&whole["state"]), "1-0 resignation");
    assert!(pgn(&eve).await?.contains("Nf3"));
    Ok(())
}

#[tokio::test]
async fn a_move_reaches_the_socket_the_pgn_and_the_lobby_after_the_delay() -> Result<()> {
    let mut server = Server::with(&["--spectator-delay", "1"]);
    let mut pair = server.pair(untimed("chess")).await?;
    let (mut spectator, _) = server.stranger().join(1).await?;
    let sent_at = Instant::now();
    pair.play("e4").await?;
    assert_eq!(spectator.expect("moved").await?["frame"]["played"]["san"], "e4");
    assert!(sent_at.elapsed() >= Duration::from_secs(1));
    assert!(pgn(&server.stranger()).await?.contains("1. e4"));
    assert_eq!(moves_of(&server.stranger().join(1).await?.1), ["e4"]);
    let mut lobby = server.stranger().connect("/api/lobby/socket").await?;
    lobby.until(|lists| lists["game_count"] == 1).await?;

    server.kill();
    server.revive();
    let mut spectator = server.stranger().connect("/api/games/1/socket").await?;
    spectator.until(|message| message["frames"][1]["played"]["san"] == "e4").await.map(drop)
}
