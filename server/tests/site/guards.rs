//! Origins, headers, malformed input and limits.

use futures_util::{SinkExt, StreamExt, TryStreamExt, stream};
use serde_json::json;
use tokio::net::TcpSocket;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Pair, Result, Server, untimed};

const LOBBY: &str = "/api/lobby/socket";

#[tokio::test]
async fn changes_and_sockets_need_the_sites_own_origin() -> Result<()> {
    let server = Server::start();
    let ada = server.member("ada");
    let link = ada.challenge(&untimed("chess")).await?;
    let accept = format!("{link}/accept");
    let mut without = ada.clone();
    without.headers.remove("origin");
    let lookalike = format!("http://{}.example", server.address);
    let foreign = ["https://other.example", "null", "http://127.0.0.1", &lookalike];
    for client in foreign.map(|it| ada.clone().with("origin", it)).into_iter().chain([without]) {
        let posts = ["/api/players", "/api/session", "/api/games", "/api/challenges", &accept];
        let deletes = ["/api/session", &link];
        let changes =
            posts.map(|it| ("POST", it)).into_iter().chain(deletes.map(|it| ("DELETE", it)));
        for (method, path) in changes {
            assert_eq!(client.request(method, path, "{}").await?.status, 403, "{method} {path}");
        }
        for path in [LOBBY, "/api/games/1/socket"] {
            assert!(client.connect(path).await.unwrap_err().to_string().contains("403"));
        }
        assert_eq!(client.score().await?, 1000);
    }
    Ok(())
}

#[tokio::test]
async fn behind_a_tls_proxy_the_origin_is_the_stated_one_and_cookies_are_secure() -> Result<()> {
    let server = Server::with(&["--origin", "https://chess.example/"]);
    let wish = json!({ "terms": untimed("chess"), "strength": { "level": 0 } });
    assert_eq!(server.stranger().post("/api/games", &wish).await?.status, 403);
    let visitor = server.stranger().with("origin", "https://chess.example");
    assert!(visitor.post("/api/games", &wish).await?.headers["set-cookie"].ends_with("; Secure"));
    visitor.connect(LOBBY).await.map(drop)
}

#[tokio::test]
async fn the_page_is_embedded_and_has_a_strict_policy() -> Result<()> {
    let server = Server::start();
    let stranger = server.stranger();
    let index = stranger.request("GET", "/", "").await?;
    let assets: Vec<_> = index.text.split('"').filter(|it| it.starts_with("/assets/")).collect();
    assert_eq!(assets.len(), 3, "a script, a style sheet and an icon: {}", index.text);
    let found = assets.into_iter().chain(["/games/1", "/players/ada", "/challenges/x"]);
    let missing = ["/nothing", "/api/nothing", "/assets/..%2Findex.html", "/api/games/x/pgn"];
    for (path, status) in found.map(|it| (it, 200)).chain(missing.map(|it| (it, 404))) {
        let response = stranger.request("GET", path, "").await?;
        assert_eq!(response.status, status, "{path}");
        let policy = &response.headers["content-security-policy"];
        assert!(policy.starts_with("default-src 'none';") && !policy.contains("unsafe"));
        assert_eq!(response.headers["x-content-type-options"], "nosniff");
    }
    Ok(())
}

#[tokio::test]
async fn malformed_requests_are_refused_with_the_cause() -> Result<()> {
    let server = Server::start();
    let ada = server.member("ada");
    let wish = |variant, initial, strength| {
        let terms = json!({ "variant": variant, "clock": { "initial": initial, "increment": 0 } });
        json!({ "terms": terms, "strength": strength }).to_string()
    };
    let level = |level: i64| json!({ "level": level });
    for (body, status, cause) in [
        ("{".to_owned(), 400, "line 1 column 1"),
        ("{}".to_owned(), 400, "missing field `terms`"),
        (wish("atomic", 60, level(1)), 400, "unknown variant"),
        (wish("amazon", 60, level(1)), 400, "plays chess, chess960, 3check, kingofthehill"),
        (wish("chess", 0, level(1)), 400, "initial seconds must be from 1 to 10800, not 0"),
        (wish("chess", 60, level(11)), 400, "the level must be from 0 to 10, not 11"),
        (wish("chess", 60, json!({ "depth": -1 })), 400, "the depth must be from 1 to 99"),
        (" ".repeat(4097), 413, "at most 4096 bytes"),
    ] {
        let response = ada.request("POST", "/api/games", &body).await?;
        assert!(response.status == status && response.text.contains(cause), "{response:?}");
    }
    let mut nowhere = ada.connect("/api/games/7/socket").await?;
    assert_eq!(nowhere.refusal().await?, "not_found: there is no such game");
    Ok(())
}

#[tokio::test]
async fn a_socket_survives_nonsense_but_not_a_flood_or_a_huge_message() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    let deep = "[".repeat(4000);
    let negative = r#"{"type": "move", "ply": -1, "text": "e4"}"#;
    let texts = ["", "null", r#"{"type": "win"}"#, negative, &deep].map(Message::text);
    for message in texts.into_iter().chain([Message::binary(vec![0xff])]) {
        pair.white().0.send(message).await?;
        assert!(pair.white().refusal().await?.starts_with("invalid: "));
    }
    pair.play("e4").await?;

    let huge = pair.move_request(&"e".repeat(4096));
    let refusal = pair.white().refused(huge).await?;
    assert_eq!(refusal, "too_large: a message is at most 4096 bytes of JSON");
    assert!(pair.white().next_text().await.is_err());

    for _ in 0..1000 {
        pair.black().0.feed(Message::Pong(Vec::new().into())).await?;
    }
    pair.black().0.flush().await?;
    assert!(pair.black().refusal().await?.starts_with("too_fast: too many messages"));
    assert!(pair.black().next_text().await.is_err());
    Ok(())
}

#[tokio::test]
async fn a_frame_that_breaks_the_protocol_is_invalid() -> Result<()> {
    let server = Server::start();
    // Text that is not UTF-8, a reserved opcode, and a frame with no mask.
    for frame in [&[0x81, 0x81, 0, 0, 0, 0, 0xff][..], &[0x83, 0x80, 0, 0, 0, 0], &[0x81, 0]] {
        let mut socket = server.stranger().connect(LOBBY).await?;
        tokio::io::AsyncWriteExt::write_all(socket.0.get_mut(), frame).await?;
        assert_eq!(socket.refusal().await?, "invalid: that is not a valid WebSocket frame");
    }
    Ok(())
}

#[tokio::test]
async fn connections_are_limited_in_all_by_player_and_by_address() -> Result<()> {
    let small = Server::with(&["--max-connections", "2"]);
    let held = [small.stranger().connect(LOBBY).await?, small.stranger().connect(LOBBY).await?];
    let refused = small.stranger().request("GET", "/", "").await?;
    assert_eq!(refused.status, 503);
    assert_eq!(refused.json()["message"], "too many connections to this server; the limit is 2");
    drop(held);

    let server = Server::with(&["--trust-proxy"]);
    let from = |address| server.stranger().with("x-forwarded-for", address);
    let mut held = Vec::new();
    for (client, limit, what) in [
        (server.member("ada"), 16, "open tabs"),
        (from("192.0.2.1"), 500, "sockets from your address"),
    ] {
        for _ in 0..limit {
            held.push(client.connect(LOBBY).await?);
        }
        let refusal = client.connect(LOBBY).await?.refusal().await?;
        assert_eq!(refusal, format!("too_many: too many {what}; the limit is {limit}"));
    }
    from("192.0.2.2").connect(LOBBY).await?.expect("lobby").await.map(drop)
}

#[tokio::test]
async fn requests_and_new_players_are_limited_by_address() -> Result<()> {
    let server = Server::start();
    let guest = json!({ "terms": untimed("chess"), "strength": { "level": 0 }, "side": "white" });
    for (method, path, body, burst, what) in [
        ("POST", "/api/games", guest.to_string(), 60, "new players"),
        ("GET", "/api/session", String::new(), 400, "requests"),
    ] {
        // Many at once, so that even a busy machine asks faster than the limit refills.
        let stranger = server.stranger();
        let requests = stream::iter(0..3 * burst).map(|_| stranger.request(method, path, &body));
        let mut responses = requests.buffer_unordered(50);
        let (mut allowed, mut refused) = (0, None);
        while let Some(response) = responses.try_next().await? {
            if response.status < 300 { allowed += 1 } else { refused = Some(response) }
        }
        let refused = refused.expect("a refusal");
        assert!(allowed >= burst && refused.status == 429, "{allowed}: {refused:?}");
        assert!(refused.text.contains(&format!("too many {what}; try again in")));
    }
    Ok(())
}

#[tokio::test]
async fn a_spectator_who_does_not_read_is_dropped_and_holds_nobody_up() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    let narrow = TcpSocket::new_v4()?;
    narrow.set_recv_buffer_size(1024)?;
    let stream = narrow.connect(server.address).await?;
    let mut slow = server.stranger().upgrade(stream, "/api/games/1/socket").await?;
    slow.expect("game").await?;

    // Each pawn's step keeps the game from being drawn, and new sockets have new allowances.
    let pawns = ["a", "b", "d", "e", "g", "h"]
        .iter()
        .flat_map(|file| [format!("{file}3 {file}6"), format!("{file}4 {file}5")]);
    for step in pawns {
        pair.play(&step).await?;
        for _ in 0..3 {
            pair.play("Nf3 Nf6 Nc3 Nc6 Ng1 Ng8 Nb1 Nb8").await?;
        }
        pair = Pair::join(pair.clients.clone(), pair.game).await?;
    }
    let mut heard = 0;
    while let Ok(moved) = slow.expect("moved").await {
        heard += 1;
        assert_eq!(moved["state"]["ply"], heard);
    }
    assert!(heard < pair.ply, "all {heard} moves were buffered");
    Ok(())
}
