//! A database of each release. Beside it are that release's own answers about it.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Pair, Result, Server, moves_of};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// Whether `new` has all of `old`. It may have more fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

fn upgraded(release: &str) -> Result<Server> {
    let server = Server::on_copy_of(&Path::new(FIXTURES).join(format!("{release}.db")));
    server.connection().execute_batch(
        "UPDATE sessions SET expires_at = unixepoch() + 999;
        UPDATE challenges SET expires_at = unixepoch() + 999",
    )?;
    Ok(server)
}

#[tokio::test]
async fn each_releases_database_gives_every_answer_that_the_release_gave() -> Result<()> {
    answers_as_before("0.1.0", 17).await?;
    answers_as_before("schema-2", 14).await
}

async fn answers_as_before(release: &str, count: usize) -> Result<()> {
    let server = upgraded(release)?;
    let answers = std::fs::read_to_string(Path::new(FIXTURES).join(format!("{release}.jsonl")))?;
    assert_eq!(answers.lines().count(), count);
    for line in answers.lines() {
        let old: Value = serde_json::from_str(line)?;
        let client = server.stranger().with("cookie", old["cookie"].as_str().unwrap());
        let path = old["path"].as_str().unwrap();
        let new = if path.ends_with("/socket") {
            let mut socket = client.connect(path).await?;
            json!([socket.expect("game").await?, socket.expect("chat_log").await?])
        } else if path.ends_with("/pgn") {
            let text = client.request("GET", path, "").await?.text;
            let is_kept = |line| text.lines().any(|new| new == line);
            assert!(old["answer"].as_str().unwrap().lines().all(is_kept), "{old}\n{text}");
            continue;
        } else if path.ends_with("/review") {
            client.call("POST", path, "").await?
        } else {
            client.get(path).await?
        };
        assert!(keeps(&new, &old["answer"]), "{old}\n{new}");
    }
    Ok(())
}

#[tokio::test]
async fn the_releases_members_sign_in_and_play_on_whatever_their_names() -> Result<()> {
    let server = upgraded("0.1.0")?;
    let post = async |path, name: &str| {
        server.stranger().post(path, &json!({ "name": name, "password": "open sesame" })).await
    };
    // A double of Ada's, Hangul that is not composed, and a double of a reserved name.
    let hangul = "\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af}";
    let mut clients = Vec::new();
    for name in ["Ada", "José", "\u{430}da", hangul, "Lu\u{441}ena"] {
        let signed_in = post("/api/session", name).await?;
        assert_eq!(signed_in.json()["name"], name);
        clients.push(server.stranger().with_cookie_of(&signed_in));
    }
    for double in ["J\u{43e}sé", "한글"] {
        assert!(post("/api/players", double).await?.text.contains("looks too much like"));
    }

    let mut pair = Pair::join([clients[0].clone(), clients[1].clone()], 6).await?;
    assert_eq!(moves_of(&pair.welcome), ["d4", "d5", "c4"]);
    pair.play("e6").await.map(drop)
}
