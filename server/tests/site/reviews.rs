use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::time::sleep;

use crate::support::{PATIENCE, Result, Server, untimed};

async fn ask(server: &Server) -> Result<Value> {
    server.stranger().call("POST", "/api/games/1/review", "").await
}

pub async fn when_ready(server: &Server) -> Result<Value> {
    let start = Instant::now();
    loop {
        let answer = ask(server).await?;
        if !answer["review"].is_null() {
            return Ok(answer);
        }
        assert!(start.elapsed() < PATIENCE, "{answer}");
        sleep(Duration::from_millis(50)).await;
    }
}

#[tokio::test]
async fn a_finished_game_is_reviewed_once_with_an_answer_for_every_try() -> Result<()> {
    let mut server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    pair.play("f3 e5 g4").await?;
    let refused = pair.clients[0].request("POST", "/api/games/1/review", "").await?;
    assert!(refused.status == 409 && refused.text.contains("until the game is over"));
    assert_eq!(server.stranger().request("POST", "/api/games/2/review", "").await?.status, 404);
    pair.play("Qh4#").await?;

    let answer = when_ready(&server).await?;
    let review = &answer["review"];
    let assessments = review["assessments"].as_array().unwrap();
    assert_eq!((assessments.len(), &assessments[3]["score"]), (5, &json!("#-1")));
    assert!(assessments[4]["chances"].as_u64().unwrap() < 5);
    let fault = review["faults"].as_array().unwrap().last().unwrap();
    assert_eq!([&fault["ply"], &fault["side"]], [&json!(3), &json!("white")]);
    assert_eq!([&fault["judgement"], &fault["reason"]], ["blunder", "Allows mate in 1."]);
    assert_eq!(fault["punishment"][0]["played"]["san"], "Qh4#");
    let tries = fault["tries"].as_array().unwrap();
    let verdict = |uci| &tries.iter().find(|it| it["spellings"][0] == uci).unwrap()["verdict"];
    assert_eq!((tries.len(), verdict("g2g4")), (19, &json!("bad")));
    assert!(tries.iter().any(|it| it["verdict"] == "best"));
    let again = tries.iter().find(|it| it["spellings"][0] == "g2g4").unwrap();
    let mated = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
    assert_eq!(
        [&again["line"], &again["steps"]],
        [&json!(["Qh4#"]), &json!([["d8", "h4", mated]])]
    );

    // It is served while it is still on its way to the disk.
    let (database, start) = (server.connection(), Instant::now());
    while !database.prepare("SELECT * FROM reviews")?.exists([])? {
        assert!(start.elapsed() < PATIENCE, "the review is not stored");
        sleep(Duration::from_millis(10)).await;
    }
    server.kill();
    server.revive();
    assert_eq!(ask(&server).await?, answer);
    Ok(())
}
