//! Results that a network or an absence brings about.

use serde_json::{Value, json};

use crate::support::{Pair, Result, Server, ending_of, timed, untimed};

/// How the game ends, as a spectator is told.
async fn ending(server: &Server, game: i64) -> Result<Value> {
    server.stranger().connect(&format!("/api/games/{game}/socket")).await?.ended().await
}

#[tokio::test]
async fn two_who_drop_together_lose_nothing_to_the_grace_time_or_the_flag() -> Result<()> {
    let server = Server::with(&["--grace", "4"]);
    let drop_both = async |terms| {
        let mut pair = server.pair(terms).await?;
        pair.play("e4 e5").await?;
        let Pair { game, clients, sockets, .. } = pair;
        drop(sockets);
        assert_eq!(ending_of(&ending(&server, game).await?), "* aborted");
        assert_eq!([clients[0].score().await?, clients[1].score().await?], [1000, 1000]);
        anyhow::Ok(())
    };
    // Sockets that nobody reads answer no ping, and so are like those of a failed network.
    let silence_both = async {
        let mut pair = server.pair(timed(1, 0)).await?;
        pair.play("e4 e5").await?;
        assert_eq!(ending_of(&ending(&server, pair.game).await?), "* aborted");
        assert_eq!(pair.scores().await?, [1000, 1000]);
        anyhow::Ok(())
    };
    tokio::try_join!(drop_both(untimed("chess")), drop_both(timed(2, 0)), silence_both).map(drop)
}

#[tokio::test]
async fn a_flag_that_falls_while_its_owner_is_away_is_an_abandonment() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(timed(2, 0)).await?;
    pair.play("e4").await?;
    let reply = pair.move_request("e5");
    let Pair { game, clients, sockets: [white, mut black], .. } = pair;
    drop(white);
    black.state(|state| state["present"]["white"] == false).await?;
    black.send(reply).await?;
    let state = black.ended().await?;
    assert_eq!(
        (ending_of(&state), &state["clocks"]["white"]),
        ("0-1 abandonment".into(), &json!(0))
    );
    assert_eq!(ending(&server, game).await?["ending"], state["ending"]);
    assert_eq!([clients[0].score().await?, clients[1].score().await?], [930, 1030]);
    Ok(())
}

#[tokio::test]
async fn a_link_is_not_used_up_by_a_game_that_its_challenger_missed() -> Result<()> {
    let server = Server::with(&["--grace", "1"]);
    let (ada, bob) = (server.member("ada"), server.member("bob"));
    let link = ada.challenge(&untimed("chess")).await?;
    for gives_up in [true, false] {
        let (mut socket, _) = bob.join(bob.accept(&link).await?).await?;
        if gives_up {
            socket.send(json!({ "type": "abort" })).await?;
        }
        let is_over = |message: &Value| !message["state"]["ending"].is_null();
        socket.until(is_over).await?;
        assert_eq!(bob.get(&link).await?["game"], Value::Null);
    }

    let server = Server::start();
    let (ada, bob) = (server.member("ada"), server.member("bob"));
    let link = ada.challenge(&untimed("chess")).await?;
    let (mut socket, _) = ada.join(bob.accept(&link).await?).await?;
    socket.send(json!({ "type": "abort" })).await?;
    socket.ended().await?;
    assert_eq!(bob.get(&link).await?["game"], 1, "the challenger was there");
    Ok(())
}

#[tokio::test]
async fn only_its_maker_withdraws_a_rematch_and_a_departure_is_told() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    let about = |action, offer| json!({ "type": action, "offer": offer });
    assert!(pair.white().refused(about("withdraw", "draw")).await?.contains("stands until"));
    pair.white().send(json!({ "type": "resign" })).await?;
    pair.white().send(about("offer", "rematch")).await?;
    pair.black().state(|state| state["offers"]["rematch"] == "white").await?;
    assert!(pair.black().refused(about("withdraw", "rematch")).await?.contains("no offer"));
    pair.white().send(about("withdraw", "rematch")).await?;
    pair.black().state(|state| state["offers"]["rematch"].is_null()).await?;
    assert!(pair.black().refused(about("accept", "rematch")).await?.contains("no rematch"));

    pair.black().0.close(None).await?;
    let is_alone = json!({ "white": true, "black": false });
    pair.white().state(|state| state["present"] == is_alone).await.map(drop)
}
