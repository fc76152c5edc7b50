use serde_json::{Value, json};

use crate::support::{Result, Server, untimed};

fn credentials(name: &str, password: &str) -> Value {
    json!({ "name": name, "password": password })
}

#[tokio::test]
async fn a_member_signs_up_out_and_in() -> Result<()> {
    let server = Server::start();
    let stranger = server.stranger();
    let joined = stranger.post("/api/players", &credentials(" José ", "open sesame")).await?;
    assert_eq!((joined.status, joined.json()), (201, json!({ "name": "José", "score": 1000 })));
    assert!(joined.headers["set-cookie"].ends_with("; HttpOnly; SameSite=Lax"));

    let member = stranger.clone().with_cookie_of(&joined);
    assert_eq!(member.get("/api/session").await?["player"]["name"], "José");
    assert_eq!(stranger.get("/api/players/JOS%C3%89").await?["member"]["name"], "José");
    assert_eq!(member.request("DELETE", "/api/session", "").await?.status, 204);
    assert_eq!(member.get("/api/session").await?["player"], Value::Null);

    for (name, password) in [("José", "open sesamE"), ("nobody", "open sesame")] {
        assert_eq!(stranger.post("/api/session", &credentials(name, password)).await?.status, 401);
    }
    let back = stranger.post("/api/session", &credentials("josé", "open sesame")).await?;
    assert_eq!(stranger.clone().with_cookie_of(&back).score().await?, 1000);
    let again = stranger.post("/api/players", &credentials("JOSÉ", "something else")).await?;
    assert_eq!((again.status, &again.json()["message"]), (409, &json!("that name is taken")));
    Ok(())
}

#[tokio::test]
async fn the_database_holds_neither_a_password_nor_a_cookie() -> Result<()> {
    let mut server = Server::start();
    let joined = server.stranger().post("/api/players", &credentials("ada", "open sesame")).await?;
    let cookie = server.stranger().with_cookie_of(&joined).headers["cookie"].clone();
    server.kill();
    let files = [server.database.clone(), server.database.with_extension("db-wal")];
    let bytes = files.map(|file| std::fs::read(file).unwrap()).concat();
    let stored = String::from_utf8_lossy(&bytes);
    assert!(stored.contains("$argon2id$v=19$m=19456,t=2,p=1$"));
    assert!(!stored.contains("open sesame") && !stored.contains(cookie.split_once('=').unwrap().1));
    Ok(())
}

#[tokio::test]
async fn unfit_names_and_passwords_are_refused_with_the_rule() -> Result<()> {
    let server = Server::start();
    for (name, password, reason) in [
        ("a", "long enough", "a name has 2 to 20 characters"),
        (&"a".repeat(21), "long enough", "a name has 2 to 20 characters"),
        ("<b>ada</b>", "long enough", "only letters, digits, - and _, not '<'"),
        ("a\"]\n[Result", "long enough", "only letters, digits, - and _"),
        ("ada\u{3164}", "long enough", "only letters, digits, - and _"),
        ("LUCENA", "long enough", "is reserved"),
        ("ada", "1234567", "a password has 8 to 128 characters"),
        ("ada", &"p".repeat(129), "a password has 8 to 128 characters"),
    ] {
        let refused = server.stranger().post("/api/players", &credentials(name, password)).await?;
        assert!(refused.status == 400 && refused.text.contains(reason), "{name}: {refused:?}");
    }
    Ok(())
}

#[tokio::test]
async fn attempts_to_sign_in_are_limited_without_locking_the_owner_out() -> Result<()> {
    let server = Server::with(&["--trust-proxy"]);
    let from = |address| server.stranger().with("x-forwarded-for", address);
    let (right, wrong) = (credentials("ada", "open sesame"), credentials("ADA", "guess"));
    from("192.0.2.1").post("/api/players", &right).await?;
    for _ in 0..5 {
        assert_eq!(from("192.0.2.2").post("/api/session", &wrong).await?.status, 401);
    }
    let refused = from("192.0.2.2").post("/api/session", &right).await?;
    assert_eq!(refused.status, 429);
    assert!(refused.text.contains("too many attempts to sign in; try again in"));
    assert_eq!(from("192.0.2.1").post("/api/session", &right).await?.status, 200);

    for number in 0..200 {
        let guess = credentials(&format!("name{number}"), "guess");
        if from("192.0.2.3").post("/api/session", &guess).await?.status == 429 {
            assert!(number >= 100);
            return Ok(());
        }
    }
    panic!("one address tried 200 names");
}

#[tokio::test]
async fn a_session_ends_with_its_sockets_or_with_age() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    pair.clients[0].request("DELETE", "/api/session", "").await?;
    assert_eq!(pair.white().refusal().await?, "not_signed_in: you have signed out");
    assert!(pair.white().next_text().await.is_err());
    assert_eq!(pair.clients[0].join(pair.game).await?.1["you"], Value::Null);

    assert_eq!(pair.clients[1].score().await?, 1000);
    server.connection().execute("UPDATE sessions SET expires_at = unixepoch() - 1", [])?;
    assert_eq!(pair.clients[1].get("/api/session").await?["player"], Value::Null);
    Ok(())
}

#[tokio::test]
async fn a_guest_who_signs_up_keeps_their_game() -> Result<()> {
    let server = Server::start();
    let wish = json!({ "terms": untimed("chess"), "strength": { "level": 0 }, "side": "white" });
    let started = server.stranger().post("/api/games", &wish).await?;
    let guest = server.stranger().with_cookie_of(&started);
    let joined = guest.post("/api/players", &credentials("ada", "open sesame")).await?;
    let session = server.stranger().with_cookie_of(&joined).get("/api/session").await?;
    assert_eq!(session["games"][0]["id"], started.json()["game"]);
    assert_eq!(session["games"][0]["players"]["white"]["name"], "ada");
    assert_eq!(guest.get("/api/session").await?["player"], Value::Null);
    Ok(())
}

#[tokio::test]
async fn a_members_page_lists_their_games_newest_first_in_pages() -> Result<()> {
    let server = Server::start();
    let (ada, bob) = (server.member("ada"), server.member("bob"));
    for game in 1..=32 {
        assert_eq!(bob.accept(&ada.challenge(&untimed("chess")).await?).await?, game);
        let (mut socket, _) = if game <= 2 { &ada } else { &bob }.join(game).await?;
        socket.send(json!({ "type": if game == 3 { "abort" } else { "resign" } })).await?;
        socket.ended().await?;
    }
    let ids = |page: &Value| -> Vec<i64> {
        page["games"].as_array().unwrap().iter().map(|game| game["id"].as_i64().unwrap()).collect()
    };
    let page = server.stranger().get("/api/players/ada").await?;
    assert_eq!([&page["wins"], &page["draws"], &page["losses"]], [29, 0, 2]);
    assert_eq!(page["member"]["score"], 1000 + 29 * 30 - 2 * 20);
    assert_eq!((ids(&page), &page["more"]), ((3..=32).rev().collect(), &json!(true)));
    let older = server.stranger().get("/api/players/ada?before=3").await?;
    assert_eq!((ids(&older), &older["more"]), (vec![2, 1], &json!(false)));
    Ok(())
}
