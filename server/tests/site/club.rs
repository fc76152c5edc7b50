//! Passwords, names, guests and the list of members.

use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::support::{Client, PROGRAM, Response, Result, Server, untimed};

const LOBBY: &str = "/api/lobby/socket";

async fn submit(client: &Client, path: &str, name: &str, password: &str) -> Result<Response> {
    client.post(path, &json!({ "name": name, "password": password })).await
}

async fn enter(server: &Server, path: &str, password: &str) -> Result<Client> {
    let response = submit(&server.stranger(), path, "ada", password).await?;
    anyhow::ensure!(response.status < 300, "{response:?}");
    Ok(server.stranger().with_cookie_of(&response))
}

fn reset(server: &Server, name: &str) -> Output {
    let mut command = Command::new(PROGRAM);
    command.args(["reset-password", name, "--database"]).arg(&server.database).output().unwrap()
}

#[tokio::test]
async fn the_operator_resets_a_password_with_the_server_running_or_not() -> Result<()> {
    let mut server = Server::start();
    let ada = enter(&server, "/api/players", "forgotten").await?;
    let mut socket = ada.connect(LOBBY).await?;
    let guess = async || submit(&server.stranger(), "/api/session", "ada", "a guess").await;
    for status in [401, 401, 401, 401, 401, 429] {
        assert_eq!(guess().await?.status, status);
    }
    let password = String::from_utf8(reset(&server, "ADA").stdout)?;
    assert!(socket.refusal().await?.starts_with("not_signed_in"));
    assert_eq!(ada.get("/api/session").await?["player"], Value::Null);
    assert!(enter(&server, "/api/session", "forgotten").await.is_err());
    enter(&server, "/api/session", password.trim()).await?;

    let unknown = reset(&server, "bob");
    assert_eq!(unknown.status.code(), Some(1));
    assert!(String::from_utf8(unknown.stderr)?.contains("there is no member named \"bob\""));

    server.kill();
    let password = String::from_utf8(reset(&server, "ada").stdout)?;
    server.revive();
    enter(&server, "/api/session", password.trim()).await?;

    server.database.set_extension("mistyped");
    assert!(!reset(&server, "ada").status.success() && !server.database.exists());
    Ok(())
}

#[tokio::test]
async fn a_new_password_ends_the_other_sign_ins() -> Result<()> {
    let server = Server::start();
    let here = enter(&server, "/api/players", "open sesame").await?;
    let there = enter(&server, "/api/session", "open sesame").await?;
    let mut socket = there.connect(LOBBY).await?;
    for (client, current, new, status) in [
        (&server.stranger(), "open sesame", "open barley", 401),
        (&here, "a guess", "open barley", 403),
        (&here, "open sesame", "short", 400),
        (&here, "open sesame", "open barley", 204),
    ] {
        assert_eq!(there.score().await?, 1000);
        let change = json!({ "current": current, "new": new }).to_string();
        assert_eq!(client.request("PUT", "/api/password", &change).await?.status, status);
    }
    assert!(socket.refusal().await?.starts_with("not_signed_in"));
    assert!(there.score().await.is_err() && here.score().await.is_ok());
    assert!(enter(&server, "/api/session", "open sesame").await.is_err());
    enter(&server, "/api/session", "open barley").await.map(drop)
}

#[tokio::test]
async fn a_name_may_have_marks_but_not_pass_for_another() -> Result<()> {
    let server = Server::start();
    let post = async |path, name| submit(&server.stranger(), path, name, "open sesame").await;
    for (typed, stored) in
        [("प्रज्ञा", "प्रज्ञा"), ("น้อง", "น้อง"), ("Jose\u{301}", "José"), ("ada", "ada")]
    {
        assert_eq!(post("/api/players", typed).await?.json()["name"], stored);
    }
    assert_eq!(post("/api/session", "JOSE\u{301}").await?.json()["name"], "José");
    for (name, reason) in [
        ("José", "that name is taken"),
        ("\u{430}da", "that name looks too much like ada, which is taken"),
        ("\u{410}DA", "that name looks too much like ada, which is taken"),
        ("Lu\u{441}ena", "the name Lu\u{441}ena is reserved"),
        ("a b", "a name has only letters, digits, - and _, not a space"),
        ("O'Neil", "a name has only letters, digits, - and _, not an apostrophe"),
        ("ab\u{fe0f}", "a name has only letters, digits, - and _, not an invisible character"),
        ("ab\u{202e}", "a name has only letters, digits, - and _, not an invisible character"),
        ("\u{301}ab", "marks follow a letter, and at most 5 of them"),
        (
            "x\u{301}\u{302}\u{303}\u{304}\u{305}\u{306}",
            "marks follow a letter, and at most 5 of them",
        ),
    ] {
        assert_eq!(post("/api/players", name).await?.json()["message"], reason);
    }
    Ok(())
}

#[tokio::test]
async fn every_member_is_listed_or_found_with_their_rank() -> Result<()> {
    let server = Server::start();
    let names: Vec<_> = (0..70).map(|number| format!("m{number}")).collect();
    // Each two share a score.
    server.members(names.iter().zip(0..).map(|(name, index)| (name.as_str(), 2000 - index / 2)));
    let page = async |query: &str| {
        let page = server.stranger().get(&format!("/api/players{query}")).await?;
        let row =
            |row: &Value| format!("{} {}", row["rank"], row["member"]["name"].as_str().unwrap());
        let rows: Vec<_> = page["members"].as_array().unwrap().iter().map(row).collect();
        anyhow::Ok((rows, page["more"] == true))
    };
    let all: Vec<_> = (0..70).map(|index| format!("{} m{index}", index / 2 * 2 + 1)).collect();
    assert_eq!(page("").await?, (all[..50].to_vec(), true));
    assert_eq!(page("?skip=50").await?, (all[50..].to_vec(), false));
    assert_eq!(page("?search=M69").await?.0, ["69 m69"]);
    assert_eq!(page("?search=%25").await?.0, [""; 0]);
    assert_eq!(server.stranger().get("/api/players/m69").await?["rank"], 69);
    Ok(())
}

#[tokio::test]
async fn a_search_ignores_case_and_accents() -> Result<()> {
    let server = Server::start();
    let searches = [
        ("Zoë", ["zoe", "ZOE\u{308}"]),
        ("İpek", ["ipek", "ıPEK"]),
        ("ΟΔΥΣΣΕΥΣ", ["ΟΔΥΣ", "οδυσσεύς"]),
        ("Łukasz", ["luk", "łuk"]),
        ("Strauß", ["strauss", "AUẞ"]),
        ("Søren", ["soren", " SØ "]),
        ("Пётр", ["петр", "ПЁТ"]),
        ("Nguyễn", ["nguyen", "ｎｇｕ"]),
    ];
    for (name, _) in searches {
        let add = "INSERT INTO players (name, name_key, score) VALUES (?1, ?2, 0)";
        server.connection().execute(add, (name, name.to_lowercase()))?;
    }
    for (name, typed) in searches.into_iter().flat_map(|(name, all)| all.map(|it| (name, it))) {
        let escaped: String = typed.bytes().map(|byte| format!("%{byte:02x}")).collect();
        let page = server.stranger().get(&format!("/api/players?search={escaped}")).await?;
        let found = page["members"].as_array().unwrap().iter().map(|it| &it["member"]["name"]);
        assert!(found.eq([name]), "{typed}: {page}");
    }
    Ok(())
}

#[tokio::test]
async fn a_guest_finds_their_last_games_and_takes_them_along_on_signing_in() -> Result<()> {
    let server = Server::start();
    enter(&server, "/api/players", "open sesame").await?;
    let wish = json!({ "terms": untimed("chess"), "strength": { "level": 0 }, "side": "white" });
    let guest =
        server.stranger().with_cookie_of(&server.stranger().post("/api/games", &wish).await?);
    let (mut first, _) = guest.join(1).await?;
    first.send(json!({ "type": "resign" })).await?;
    first.ended().await?;
    guest.post("/api/games", &wish).await?;
    let last = guest.get("/api/session").await?["last_games"].take();
    assert_eq!([&last[0]["id"], &last[1]["id"], &last[2]], [&json!(2), &json!(1), &Value::Null]);

    let (mut spectator, _) = server.stranger().join(2).await?;
    let signed_in = submit(&guest, "/api/session", "ada", "open sesame").await?;
    let (mut socket, welcome) = server.stranger().with_cookie_of(&signed_in).join(2).await?;
    assert_eq!(welcome["you"], "white");
    assert_eq!(spectator.expect("game").await?["summary"]["players"]["white"]["name"], "ada");
    socket.send(json!({ "type": "move", "ply": 0, "text": "e4" })).await?;
    socket.expect("moved").await?;
    assert_eq!(guest.get("/api/session").await?["player"], Value::Null);
    assert_eq!(guest.get("/api/players/ada").await?["games"][1]["id"], 1);
    Ok(())
}
