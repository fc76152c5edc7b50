use serde_json::{Value, json};

use crate::support::{Client, Result, Server, Socket, ending_of, timed, untimed};

/// Starts a game as a new guest.
async fn play(server: &Server, terms: Value, strength: Value, side: &str) -> Result<(Client, i64)> {
    let wish = json!({ "terms": terms, "strength": strength, "side": side });
    let started = server.stranger().post("/api/games", &wish).await?;
    Ok((server.stranger().with_cookie_of(&started), started.json()["game"].as_i64().unwrap()))
}

async fn at_ply(client: &Client, game: i64, ply: u64) -> Result<(Socket, Value)> {
    let mut socket = client.connect(&format!("/api/games/{game}/socket")).await?;
    let state = socket.state(|state| state["ply"] == ply).await?;
    Ok((socket, state))
}

#[tokio::test]
async fn a_guest_plays_the_engine_at_any_level_or_depth_in_any_variant() -> Result<()> {
    let server = Server::start();
    let levels = (0..=10).map(|level| json!({ "level": level }));
    let variants = ["chess", "chess960", "3check", "kingofthehill"].into_iter().cycle();
    for (strength, variant) in levels.chain([json!({ "depth": 3 })]).zip(variants) {
        let terms = json!({ "variant": variant, "clock": timed(5, 0)["clock"] });
        let (guest, game) = play(&server, terms, strength.clone(), "black").await?;
        at_ply(&guest, game, 1).await?;
        let (_, welcome) = guest.join(game).await?;
        let engine = json!({ "kind": "engine", "strength": strength });
        let players = json!({ "white": engine, "black": { "kind": "guest" } });
        assert_eq!((&welcome["summary"]["players"], &welcome["you"]), (&players, &json!("black")));
        assert_eq!(server.stranger().join(game).await?.1["you"], Value::Null);
    }
    Ok(())
}

#[tokio::test]
async fn the_engine_beats_aimless_play_and_no_score_changes() -> Result<()> {
    let server = Server::start();
    let ada = server.member("ada");
    let wish = json!({ "terms": untimed("chess"), "strength": { "depth": 5 }, "side": "white" });
    let game = ada.post("/api/games", &wish).await?.json()["game"].as_i64().unwrap();
    let (mut socket, mut state) = at_ply(&ada, game, 0).await?;
    while state["ending"].is_null() {
        socket
            .send(json!({ "type": "move", "ply": state["ply"], "text": state["legal"][0] }))
            .await?;
        state =
            socket.state(|state| state["turn"] == "white" || !state["ending"].is_null()).await?;
    }
    assert_eq!(ending_of(&state), "0-1 checkmate");
    assert_eq!((&state["ending"]["changes"], ada.score().await?), (&Value::Null, 1000));
    Ok(())
}

#[tokio::test]
async fn the_engine_grants_takebacks_and_rematches_and_declines_draws() -> Result<()> {
    let server = Server::start();
    let (guest, game) = play(&server, untimed("chess"), json!({ "level": 1 }), "white").await?;
    let (mut socket, _) = guest.join(game).await?;
    let offer = |offer| json!({ "type": "offer", "offer": offer });
    socket.send(json!({ "type": "move", "ply": 0, "text": "e4" })).await?;
    socket.state(|state| state["ply"] == 2).await?;
    socket.send(offer("draw")).await?;
    assert_eq!(socket.expect("declined").await?["by"], "black");
    socket.send(offer("takeback")).await?;
    socket.state(|state| state["ply"] == 0).await?;
    socket.send(json!({ "type": "resign" })).await?;
    socket.send(offer("rematch")).await?;
    let state = socket.state(|state| !state["rematch"].is_null()).await?;
    at_ply(&guest, state["rematch"].as_i64().unwrap(), 1).await.map(drop)
}

#[tokio::test]
async fn endless_searches_share_one_thread_and_hold_up_nobody() -> Result<()> {
    let mut server = Server::start();
    let mut games = Vec::new();
    for _ in 0..4 {
        games.push(play(&server, untimed("chess960"), json!({ "depth": 99 }), "black").await?);
    }
    // The searches must be taken up again after a crash, too.
    server.kill();
    server.revive();
    let mut pair = server.pair(untimed("chess")).await?;
    pair.play("f3 e5 g4 Qh4#").await?;
    let mut moved = 0;
    for &(_, game) in &games {
        moved += server.stranger().join(game).await?.1["state"]["ply"].as_u64().unwrap();
    }
    assert!(moved < 4, "the people's game should have ended while the engine thought");

    // A quick search gets its turn, and so has each one before it.
    let (guest, game) = play(&server, untimed("chess960"), json!({ "depth": 1 }), "black").await?;
    at_ply(&guest, game, 1).await?;
    for (_, game) in games {
        at_ply(&server.stranger(), game, 1).await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_game_with_no_clock_waits_in_the_store_and_counts_towards_the_limit() -> Result<()> {
    let mut server = Server::with(&["--grace", "1"]);
    let (guest, game) = play(&server, untimed("chess"), json!({ "level": 0 }), "black").await?;
    let (mut socket, state) = at_ply(&guest, game, 1).await?;
    socket.send(json!({ "type": "move", "ply": 1, "text": state["legal"][0] })).await?;
    socket.state(|state| state["ply"] == 3).await?;
    let mut lobby = server.stranger().connect("/api/lobby/socket").await?;
    lobby.until(|lists| lists["game_count"] == 1).await?;
    drop(socket);
    // The lobby lists the games that have a task.
    lobby.until(|lists| lists["game_count"] == 0).await?;

    server.kill();
    server.revive();
    let guest = guest.moved_to(server.address);
    assert_eq!(guest.connect("/api/lobby/socket").await?.expect("lobby").await?["game_count"], 0);
    let (_, seen) = server.stranger().join(game).await?;
    assert_eq!(seen["state"]["away"], json!({ "white": null, "black": null }));
    assert_eq!(at_ply(&guest, game, 3).await?.1["ending"], Value::Null);

    let wish = json!({ "terms": untimed("chess"), "strength": { "level": 0 }, "side": "white" });
    for _ in 0..4 {
        assert_eq!(guest.post("/api/games", &wish).await?.status, 201);
    }
    let refused = guest.post("/api/games", &wish).await?.json();
    assert_eq!(refused["message"], "you already have 5 games in progress; finish one first");
    Ok(())
}

#[tokio::test]
async fn once_a_clock_runs_only_the_clock_limits_an_absence() -> Result<()> {
    let server = Server::start();
    let (guest, game) = play(&server, timed(3600, 0), json!({ "level": 0 }), "white").await?;
    let (mut spectator, seen) = server.stranger().join(game).await?;
    assert!(seen["state"]["away"]["white"].is_u64(), "a game that never begins is aborted");
    let (mut socket, _) = guest.join(game).await?;
    socket.send(json!({ "type": "move", "ply": 0, "text": "e4" })).await?;
    socket.state(|state| state["ply"] == 2).await?;
    drop(socket);
    let left = spectator.state(|it| it["ply"] == 2 && it["present"]["white"] == false).await?;
    assert_eq!((&left["away"]["white"], &left["running"]), (&Value::Null, &json!(true)));
    Ok(())
}
