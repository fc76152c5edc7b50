use serde_json::{Value, json};

use crate::support::{Client, Pair, Result, Server, Socket, untimed};

fn line(nonce: u32, text: &str) -> Value {
    json!({ "type": "chat", "nonce": nonce, "text": text })
}

async fn say(socket: &mut Socket, nonce: u32, text: &str) -> Result<()> {
    socket.send(line(nonce, text)).await?;
    socket.until(|message| message["line"]["nonce"] == nonce).await.map(drop)
}

fn texts(log: &Value) -> Vec<&str> {
    log["lines"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap()).collect()
}

async fn log_after_reload(client: &Client, game: i64) -> Result<Value> {
    client.join(game).await?.0.expect("chat_log").await
}

#[tokio::test]
async fn chat_is_kept_as_written_and_a_repeated_line_once() -> Result<()> {
    let mut server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    let odd = "<b>\"hi\"</b> '); DROP TABLE chat; -- ♞";
    say(pair.white(), 1, odd).await?;
    let heard = pair.black().expect("chat").await?;
    assert_eq!(heard["line"], json!({ "side": "white", "nonce": 1, "text": odd }));
    say(pair.white(), 1, odd).await?;
    say(pair.black(), 1, "hello").await?;

    server.kill();
    server.revive();
    let black = pair.clients[1].clone().moved_to(server.address);
    assert_eq!(texts(&log_after_reload(&black, pair.game).await?), [odd, "hello"]);
    Ok(())
}

#[tokio::test]
async fn a_muted_opponent_is_not_heard_even_in_the_next_game() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    pair.black().send(json!({ "type": "mute", "muted": true })).await?;
    pair.black().until(|message| message["muted"] == true).await?;
    say(pair.white(), 1, "unheard").await?;
    pair.black().send(line(2, "peace")).await?;
    assert_eq!(pair.black().expect("chat").await?["line"]["text"], "peace");
    assert_eq!(texts(&log_after_reload(&pair.clients[1], pair.game).await?), ["peace"]);

    let [white, black] = pair.clients.clone();
    let next = Pair::start(white.clone(), black.clone(), untimed("chess")).await?;
    assert_eq!(log_after_reload(&black, next.game).await?["muted"], true);
    assert_eq!(log_after_reload(&white, next.game).await?["muted"], false);

    pair.black().send(json!({ "type": "mute", "muted": false })).await?;
    assert_eq!(texts(&pair.black().expect("chat_log").await?), ["unheard", "peace"]);
    Ok(())
}

#[tokio::test]
async fn only_the_players_act_or_read_the_chat() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    say(pair.white(), 1, "secret before").await?;
    for (outsider, text) in [(server.stranger(), "e4"), (server.member("eve"), "e5")] {
        let mut socket = outsider.connect(&format!("/api/games/{}/socket", pair.game)).await?;
        let mut seen = socket.read_to(|message| message["type"] == "game").await?;
        let nonce = 2 + pair.ply as u32;
        say(pair.black(), nonce, "secret during").await?;
        pair.play(text).await?;
        seen.extend(socket.read_to(|message| message["type"] == "moved").await?);
        assert!(!format!("{seen:?}").contains("secret"));

        let mut requests = vec![pair.move_request("a3"), line(9, "hi")];
        requests.push(json!({ "type": "mute", "muted": true }));
        requests.extend(["resign", "abort", "claim_draw"].map(|kind| json!({ "type": kind })));
        let answers = ["offer", "accept", "decline"];
        requests.extend(answers.map(|kind| json!({ "type": kind, "offer": "draw" })));
        for request in requests {
            let refusal = socket.refused(request).await?;
            assert_eq!(refusal, "forbidden: only its players can act in a game");
        }
    }
    Ok(())
}

#[tokio::test]
async fn chat_and_offers_have_limits() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    say(pair.white(), 0, &"é".repeat(300)).await?;
    let refusal = pair.white().refused(line(1, &"é".repeat(301))).await?;
    assert_eq!(refusal, "too_large: a chat line has at most 300 characters");
    for unfit in ["", "  ", "two\nlines", "nul\0"] {
        assert!(pair.white().refused(line(1, unfit)).await?.starts_with("invalid: "));
    }
    for nonce in 1..50 {
        pair.white().send(line(nonce, "spam")).await?;
    }
    assert!(pair.white().refusal().await?.starts_with("too_fast: too many chat lines; try again"));

    pair.black().send(json!({ "type": "resign" })).await?;
    for _ in 0..10 {
        pair.black().send(json!({ "type": "offer", "offer": "rematch" })).await?;
    }
    assert!(pair.black().refusal().await?.starts_with("too_fast: too many offers"));
    Ok(())
}

#[tokio::test]
async fn a_player_has_two_hundred_lines_in_a_game() -> Result<()> {
    let mut server = Server::start();
    let pair = server.pair(untimed("chess")).await?;
    server.kill();
    server.connection().execute_batch(
        "WITH numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 199)
        INSERT INTO chat (game, side, nonce, text) SELECT 1, 'white', n, 'hello' FROM numbers",
    )?;
    server.revive();
    let mut pair = Pair::join(pair.clients.map(|it| it.moved_to(server.address)), 1).await?;
    say(pair.white(), 200, "the last").await?;
    let refusal = pair.white().refused(line(201, "one more")).await?;
    assert_eq!(refusal, "too_many: a player may write 200 lines in a game");
    say(pair.black(), 201, "my first").await
}

#[tokio::test]
async fn a_mute_holds_at_once_in_the_other_games_of_the_two() -> Result<()> {
    let server = Server::start();
    let mut first = server.pair(untimed("chess")).await?;
    let [pest, muter] = first.clients.clone();
    let game = Pair::start(pest.clone(), muter.clone(), untimed("chess")).await?.game;
    let (mut pest, mut muter) = (pest.join(game).await?.0, muter.join(game).await?.0);
    first.black().send(json!({ "type": "mute", "muted": true })).await?;
    first.black().until(|message| message["muted"] == true).await?;
    say(&mut pest, 1, "unheard").await?;
    muter.send(line(2, "peace")).await?;
    let told = muter.read_to(|message| message["type"] == "chat").await?;
    assert!(told.iter().any(|message| message["muted"] == true));
    assert_eq!(told.last().unwrap()["line"]["text"], "peace");
    Ok(())
}
