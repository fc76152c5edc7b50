use std::collections::HashSet;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Client, Result, Server, Socket, timed, untimed};

async fn enter(client: &Client) -> Result<Socket> {
    let mut socket = client.connect("/api/lobby/socket").await?;
    socket.expect("seeking").await?;
    Ok(socket)
}

async fn seek(client: &Client, terms: Value) -> Result<Socket> {
    let mut socket = enter(client).await?;
    socket.send(json!({ "type": "seek", "terms": terms })).await?;
    assert_eq!(socket.expect("seeking").await?["terms"], terms);
    Ok(socket)
}

/// Waits until the lobby shows just these names as waiting, and returns its lists.
async fn shows_waiting(server: &Server, names: &[&str]) -> Result<Value> {
    let mut socket = server.stranger().connect("/api/lobby/socket").await?;
    let is_shown = |message: &Value| {
        let waiting = message["waiting"].as_array();
        waiting.is_some_and(|waiting| waiting.iter().map(|it| &it["member"]["name"]).eq(names))
    };
    socket.until(is_shown).await
}

#[tokio::test]
async fn the_closest_player_on_the_same_terms_is_chosen() -> Result<()> {
    let server = Server::start();
    let scores = [("low", 905), ("near", 1090), ("slow", 1000), ("odd", 1001), ("new", 1002)];
    let members = server.members(scores);
    let three_check = json!({ "variant": "3check", "clock": timed(300, 3)["clock"] });
    let _others = (seek(&members[2], timed(300, 4)).await?, seek(&members[3], three_check).await?);
    let _low = seek(&members[0], timed(300, 3)).await?;
    let mut near = seek(&members[1], timed(300, 3)).await?;
    let mut new = seek(&members[4], timed(300, 3)).await?;
    let game = new.expect("started").await?["game"].take();
    assert_eq!(near.expect("started").await?["game"], game);

    let mut watcher = server.stranger().connect("/api/lobby/socket").await?;
    let lists = watcher.until(|message| message["game_count"] == 1).await?;
    assert_eq!((&lists["games"][0]["id"], &lists["games"][0]["terms"]), (&game, &timed(300, 3)));
    let leaders = lists["leaders"].as_array().unwrap().iter().map(|leader| &leader["name"]);
    assert!(leaders.eq(["near", "new", "odd", "slow", "low"]));
    shows_waiting(&server, &["slow", "odd", "low"]).await?;
    Ok(())
}

#[tokio::test]
async fn players_further_apart_meet_once_they_have_waited() -> Result<()> {
    let server = Server::start();
    let members = server.members([("ada", 1000), ("bob", 1101)]);
    let start = Instant::now();
    let mut ada = seek(&members[0], untimed("chess")).await?;
    let _bob = seek(&members[1], untimed("chess")).await?;
    ada.expect("started").await?;
    assert!(start.elapsed() >= Duration::from_secs(5));
    Ok(())
}

#[tokio::test]
async fn nobody_meets_themselves_and_a_seek_ends_on_cancelling_or_leaving() -> Result<()> {
    let server = Server::start();
    let (ada, bob) = (server.member("ada"), server.member("bob"));
    let mut first_tab = seek(&ada, untimed("chess")).await?;
    let _second_tab = seek(&ada, untimed("chess")).await?;
    assert_eq!(shows_waiting(&server, &["ada"]).await?["game_count"], 0);

    first_tab.send(json!({ "type": "cancel" })).await?;
    first_tab.until(|message| message["type"] == "seeking" && message["terms"].is_null()).await?;
    let waiting = seek(&bob, untimed("chess")).await?;
    assert_eq!(shows_waiting(&server, &["bob"]).await?["game_count"], 0);
    drop(waiting);
    shows_waiting(&server, &[]).await?;

    let request = json!({ "type": "seek", "terms": untimed("chess") });
    let refusal = enter(&server.stranger()).await?.refused(request).await?;
    assert_eq!(refusal, "not_signed_in: sign in to ask for a match");
    Ok(())
}

#[tokio::test]
async fn either_player_may_get_white() -> Result<()> {
    let server = Server::start();
    let (ada, bob) = (server.member("ada"), server.member("bob"));
    let mut seen = HashSet::new();
    // Forty throws of a fair coin all fall alike once in 500 thousand million runs.
    for round in 0..80 {
        let by_link = round % 2 == 0;
        let game = if by_link {
            bob.accept(&ada.challenge(&untimed("chess")).await?).await?
        } else {
            let _waiting = seek(&ada, untimed("chess")).await?;
            let mut second = seek(&bob, untimed("chess")).await?;
            second.expect("started").await?["game"].as_i64().unwrap()
        };
        let (mut socket, welcome) = ada.join(game).await?;
        socket.send(json!({ "type": "abort" })).await?;
        socket.ended().await?;
        seen.insert((by_link, welcome["you"] == "white"));
        if seen.len() == 4 {
            return Ok(());
        }
    }
    panic!("only {seen:?} came up");
}

#[tokio::test]
async fn a_challenge_is_accepted_once_and_its_maker_is_told() -> Result<()> {
    let server = Server::start();
    let [ada, bob, cleo] = ["ada", "bob", "cleo"].map(|name| server.member(name));
    let mut lobby = enter(&ada).await?;
    let link = ada.challenge(&untimed("kingofthehill")).await?;
    let shown = server.stranger().get(&link).await?;
    assert_eq!((&shown["challenger"]["name"], &shown["game"]), (&json!("ada"), &Value::Null));

    let accept = format!("{link}/accept");
    assert_eq!(ada.request("POST", &accept, "").await?.status, 409);
    assert_eq!(server.stranger().request("POST", &accept, "").await?.status, 401);
    assert_eq!(bob.request("DELETE", &link, "").await?.status, 403);
    let (first, second) = tokio::join!(bob.accept(&link), cleo.accept(&link));
    assert_ne!(first.is_ok(), second.is_ok());
    assert_eq!(lobby.expect("started").await?["game"], first.or(second)?);
    assert_eq!(ada.get("/api/session").await?["games"].as_array().unwrap().len(), 1);

    let withdrawn = ada.challenge(&untimed("chess")).await?;
    assert_eq!(ada.get("/api/session").await?["challenges"][0]["terms"], untimed("chess"));
    assert_eq!(ada.request("DELETE", &withdrawn, "").await?.status, 204);
    assert_eq!(bob.request("POST", &format!("{withdrawn}/accept"), "").await?.status, 404);
    Ok(())
}

#[tokio::test]
async fn a_game_by_link_takes_both_players_out_of_the_queue() -> Result<()> {
    let server = Server::start();
    let [ada, bob, cleo] = ["ada", "bob", "cleo"].map(|name| server.member(name));
    let _tabs = (seek(&ada, timed(60, 0)).await?, seek(&bob, timed(120, 0)).await?);
    let _other = seek(&cleo, timed(180, 0)).await?;
    bob.accept(&ada.challenge(&untimed("chess")).await?).await?;
    shows_waiting(&server, &["cleo"]).await.map(drop)
}

#[tokio::test]
async fn a_player_with_five_games_gets_no_sixth_and_costs_nobody_their_place() -> Result<()> {
    let server = Server::start();
    let [ada, bob, cleo] = ["ada", "bob", "cleo"].map(|name| server.member(name));
    for _ in 0..5 {
        bob.accept(&ada.challenge(&untimed("chess")).await?).await?;
    }
    let _waiting = seek(&cleo, untimed("chess")).await?;
    let refusal = seek(&ada, untimed("chess")).await?.refusal().await?;
    assert_eq!(refusal, "too_many: you already have 5 games in progress; finish one first");
    let refused = cleo.accept(&ada.challenge(&untimed("chess")).await?).await.unwrap_err();
    assert!(refused.to_string().contains("ada already has 5 games"), "{refused}");
    shows_waiting(&server, &["cleo"]).await?;

    for _ in 0..20 {
        cleo.challenge(&untimed("chess")).await?;
    }
    assert_eq!(cleo.post("/api/challenges", &untimed("chess")).await?.status, 429);
    Ok(())
}

#[tokio::test]
async fn joining_gives_that_member_or_the_reason_and_asking_again_keeps_the_place() -> Result<()> {
    let server = Server::start();
    let members = server.members([("ada", 1000), ("near", 1095), ("picked", 900), ("far", 9000)]);
    let (terms, mut waiting) = (untimed("chess"), Vec::new());
    for member in members[1..].iter().chain([&members[1]]) {
        waiting.push(seek(member, terms.clone()).await?);
    }
    let join = |name: &str, terms: &Value| json!({ "type": "join", "name": name, "terms": terms });
    let mut ada = enter(&members[0]).await?;
    ada.send(join("picked", &terms)).await?;
    let game = ada.expect("started").await?["game"].take();
    assert_eq!(waiting[1].expect("started").await?["game"], game);

    assert!(ada.refused(join("picked", &terms)).await?.contains("no longer waiting"));
    assert!(ada.refused(join("near", &timed(60, 0))).await?.contains("no longer waiting"));
    assert!(ada.refused(join("far", &terms)).await?.contains("a closer score"));
    assert!(waiting[2].refused(join("far", &terms)).await?.contains("cannot join yourself"));
    assert_eq!(shows_waiting(&server, &["near", "far"]).await?["game_count"], 1);
    Ok(())
}

#[tokio::test]
async fn a_player_hears_of_each_change_and_can_do_without_the_lists() -> Result<()> {
    let server = Server::start();
    let (ada, bob) = (server.member("ada"), server.member("bob"));
    let mut socket = enter(&ada).await?;
    socket.send(json!({ "type": "lists", "wanted": false })).await?;
    socket.send(json!({ "type": "cancel" })).await?;
    socket.expect("seeking").await?;
    let mut changed = async || {
        let heard = socket.read_to(|message| message["type"] == "changed").await.unwrap();
        assert!(heard.iter().all(|message| message["type"] != "lobby"), "{heard:?}");
    };
    let link = ada.challenge(&untimed("chess")).await?;
    changed().await;
    let (mut game, _) = bob.join(bob.accept(&link).await?).await?;
    changed().await;

    // She waits for another game while this one ends, and is listed with her new score.
    let mut other_tab = seek(&ada, timed(60, 0)).await?;
    game.send(json!({ "type": "resign" })).await?;
    other_tab.until(|message| message["waiting"][0]["member"]["score"] == 1030).await?;
    changed().await;
    socket.send(json!({ "type": "lists", "wanted": true })).await?;
    assert_eq!(socket.expect("lobby").await?["leaders"][0]["score"], 1030);
    Ok(())
}
