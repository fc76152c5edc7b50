use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Pair, Result, Server, ending_of, moves_of, timed, untimed};

fn about(action: &str, offer: &str) -> Value {
    json!({ "type": action, "offer": offer })
}

#[tokio::test]
async fn a_game_to_mate_is_watched_scored_and_kept() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(timed(300, 2)).await?;
    assert_eq!(pair.welcome["state"]["legal"].as_array().unwrap().len(), 20);
    pair.play("e2e4 e5 Bc4 nc6").await?;
    let (mut spectator, seen) = server.stranger().join(pair.game).await?;
    assert_eq!((moves_of(&seen), &seen["you"]), (vec!["e4", "e5", "Bc4", "Nc6"], &Value::Null));

    let mate = pair.play("Qh5 Ng8-f6 Qf7").await?;
    let expected = json!({
        "fen": "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4",
        "played": { "san": "Qxf7#", "from": "h5", "to": "f7", "captured": "p" },
        "check": "e8",
        "checks_left": null,
    });
    assert_eq!(mate["frame"], expected);
    assert_eq!(ending_of(&mate["state"]), "1-0 checkmate");
    assert_eq!(mate["state"]["ending"]["changes"], json!({ "white": 30, "black": -20 }));
    assert_eq!(spectator.ended().await?, mate["state"]);
    let resign = json!({ "type": "resign" });
    assert_eq!(pair.white().refused(resign).await?, "conflict: the game is over");
    assert_eq!(pair.scores().await?, [1030, 980]);

    let pgn = server.stranger().request("GET", "/api/games/1/pgn", "").await?;
    assert_eq!(pgn.headers["content-disposition"], "attachment; filename=\"lucena-1.pgn\"");
    for part in ["[Result \"1-0\"]", "[TimeControl \"300+2\"]", "1. e4 {[%clk 0:05:02]}", "Qxf7#"] {
        assert!(pgn.text.contains(part), "{part} is not in {}", pgn.text);
    }
    Ok(())
}

#[tokio::test]
async fn a_refused_move_has_its_reason_and_a_repeated_one_moves_once() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    let [early, blocked, knight] = ["e5", "a1a3", "Nf3"].map(|text| pair.move_request(text));
    assert_eq!(pair.black().refused(early).await?, "illegal: it is not your turn");
    let refusal = pair.white().refused(blocked).await?;
    assert!(refusal.starts_with("illegal: ") && refusal.contains("block"), "{refusal}");

    let (mut second_tab, _) = pair.clients[0].join(pair.game).await?;
    pair.play("Nf3 Nf6 Ng1 Ng8").await?;
    // The position is the same again, so only the ply tells this from a new move.
    assert!(second_tab.refused(knight).await?.starts_with("stale: "));

    let [from_first, from_second] = ["e4", "d4"].map(|text| pair.move_request(text));
    tokio::try_join!(pair.white().send(from_first), second_tab.send(from_second))?;
    let refusal = tokio::select! {
        refusal = pair.white().refusal() => refusal?,
        refusal = second_tab.refusal() => refusal?,
    };
    assert!(refusal.starts_with("stale: "));
    assert_eq!(moves_of(&server.stranger().join(pair.game).await?.1).len(), 5);
    Ok(())
}

#[tokio::test]
async fn resigning_is_an_ordinary_loss_and_an_abort_is_unscored() -> Result<()> {
    let server = Server::start();
    let mut early = server.pair(untimed("chess")).await?;
    early.play("e4").await?;
    early.white().send(json!({ "type": "abort" })).await?;
    assert_eq!(ending_of(&early.black().ended().await?), "* aborted");
    assert_eq!(early.scores().await?, [1000, 1000]);

    let mut late = server.pair(untimed("chess")).await?;
    late.play("e4 e5").await?;
    assert!(late.white().refused(json!({ "type": "abort" })).await?.contains("cannot be aborted"));
    late.white().send(json!({ "type": "resign" })).await?;
    assert_eq!(ending_of(&late.black().ended().await?), "0-1 resignation");
    assert_eq!(late.scores().await?, [980, 1030]);
    Ok(())
}

#[tokio::test]
async fn a_draw_is_agreed_or_claimed_and_changes_no_score() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    pair.play("e4 e5").await?;
    pair.white().send(about("offer", "draw")).await?;
    assert!(pair.white().refused(about("accept", "draw")).await?.contains("no draw has been"));
    pair.black().send(about("decline", "draw")).await?;
    assert_eq!(pair.white().expect("declined").await?["by"], "black");
    pair.black().send(about("offer", "draw")).await?;
    pair.white().state(|state| state["offers"]["draw"] == "black").await?;
    pair.white().send(about("accept", "draw")).await?;
    assert_eq!(ending_of(&pair.black().ended().await?), "1/2-1/2 agreement");
    assert_eq!(pair.scores().await?, [1000, 1000]);

    let mut pair = server.pair(untimed("chess")).await?;
    let claim = json!({ "type": "claim_draw" });
    assert_eq!(pair.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1").await?["state"]["can_claim"], false);
    assert!(pair.white().refused(claim.clone()).await?.contains("no draw to claim"));
    assert_eq!(pair.play("Ng8").await?["state"]["can_claim"], true);
    pair.white().send(claim).await?;
    assert_eq!(ending_of(&pair.black().ended().await?), "1/2-1/2 threefold");
    Ok(())
}

#[tokio::test]
async fn a_takeback_needs_consent_and_is_stored() -> Result<()> {
    let mut server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    pair.play("e4 e5 Qh5 Nc6").await?;
    assert!(pair.white().refused(about("accept", "takeback")).await?.starts_with("conflict"));
    pair.white().send(about("offer", "takeback")).await?;
    let asked = pair.black().state(|state| state["offers"]["takeback"] == "white").await?;
    assert_eq!(asked["ply"], 4);
    pair.black().send(about("accept", "takeback")).await?;
    pair.white().state(|state| state["ply"] == 2).await?;
    pair.ply = 2;
    pair.play("Nf3").await?;

    server.kill();
    server.revive();
    assert_eq!(moves_of(&server.stranger().join(pair.game).await?.1), ["e4", "e5", "Nf3"]);
    Ok(())
}

#[tokio::test]
async fn a_rematch_swaps_the_colours_and_keeps_the_terms() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess960")).await?;
    assert!(pair.white().refused(about("offer", "rematch")).await?.contains("must wait"));
    pair.white().send(json!({ "type": "resign" })).await?;
    pair.white().send(about("offer", "rematch")).await?;
    assert!(pair.white().refused(about("accept", "rematch")).await?.starts_with("conflict"));
    pair.black().send(about("accept", "rematch")).await?;
    let state = pair.white().state(|state| !state["rematch"].is_null()).await?;
    assert!(pair.black().refused(about("offer", "rematch")).await?.contains("already begun"));

    let (_, welcome) = pair.clients[0].join(state["rematch"].as_i64().unwrap()).await?;
    assert_eq!(welcome["you"], "black");
    assert_eq!(welcome["summary"]["players"]["black"]["score"], 980);
    assert_eq!(welcome["summary"]["terms"], untimed("chess960"));
    assert_eq!(welcome["frames"][0], pair.welcome["frames"][0]);
    Ok(())
}

#[tokio::test]
async fn each_variant_has_its_own_start_or_win() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("3check")).await?;
    let second = pair.play("e4 e5 Bc4 a6 Bxf7+ Kxf7 Qh5+").await?;
    assert_eq!(second["frame"]["checks_left"], json!({ "white": 1, "black": 3 }));
    assert_eq!(ending_of(&pair.play("Ke7 Qxe5+").await?["state"]), "1-0 three-checks");

    let mut pair = server.pair(untimed("kingofthehill")).await?;
    let last = pair.play("a3 e6 a4 Ke7 a5 Kd6 a6 Ke5").await?;
    assert_eq!(ending_of(&last["state"]), "0-1 king-of-the-hill");
    assert_eq!(pair.scores().await?, [980, 1030]);

    let mut starts = HashSet::new();
    for _ in 0..5 {
        starts.insert(server.pair(untimed("chess960")).await?.welcome["frames"][0].to_string());
    }
    assert!(starts.len() > 1);
    Ok(())
}

#[tokio::test]
async fn the_variant_tag_is_spelt_for_cute_chess_or_for_lichess() -> Result<()> {
    let server = Server::start();
    for (variant, usual, lichess) in [
        ("chess960", "fischerandom", "Chess960"),
        ("3check", "3check", "Three-check"),
        ("kingofthehill", "kingofthehill", "King of the Hill"),
    ] {
        let route = format!("/api/games/{}/pgn", server.pair(untimed(variant)).await?.game);
        let get =
            async |query| server.stranger().request("GET", &format!("{route}{query}"), "").await;
        let [usual, lichess] = [usual, lichess].map(|name| format!("[Variant \"{name}\"]"));
        let text = get("").await?.text;
        assert!(text.contains(&usual), "{text}");
        assert_eq!(get("?spelling=lichess").await?.text, text.replace(&usual, &lichess));
        assert_eq!(get("?spelling=other").await?.status, 400);
    }
    Ok(())
}

/// Plays up to so many plies, promoting when it can. Returns the last position.
async fn wander(pair: &mut Pair, plies: usize) -> Result<Value> {
    let mut last = json!({ "state": pair.welcome["state"] });
    while let Some(legal) = last["state"]["legal"].as_array().filter(|legal| !legal.is_empty())
        && pair.ply < plies
    {
        let promotion = legal.iter().find(|text| text.as_str().unwrap().len() == 5);
        let choice = promotion.unwrap_or(&legal[pair.ply * 7919 % legal.len()]).clone();
        last = pair.play(choice.as_str().unwrap()).await?;
    }
    Ok(last["frame"]["fen"].take())
}

#[tokio::test]
#[ignore = "needs python-chess"]
async fn python_chess_reads_the_pgn_of_every_variant() -> Result<()> {
    const SCRIPT: &str = "import sys, chess.pgn
game = chess.pgn.read_game(sys.stdin)
print(game.errors, game.headers['White'], game.end().board().fen())";
    let server = Server::start();
    for variant in ["chess", "chess960", "3check", "kingofthehill"] {
        let terms = json!({ "variant": variant, "clock": timed(600, 1)["clock"] });
        let mut pair = server.pair(terms).await?;
        let fen = wander(&mut pair, 120).await?;
        let route = format!("/api/games/{}/pgn", pair.game);
        let pgn = server.stranger().request("GET", &route, "").await?.text;

        let mut python = Command::new("python3");
        python.args(["-c", SCRIPT]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut python = python.spawn()?;
        python.stdin.take().unwrap().write_all(pgn.as_bytes())?;
        let read = String::from_utf8(python.wait_with_output()?.stdout)?;
        let white = pair.welcome["summary"]["players"]["white"]["name"].as_str().unwrap();
        assert_eq!(read.trim(), format!("[] {white} {}", fen.as_str().unwrap()), "{pgn}");
    }
    Ok(())
}

#[tokio::test]
async fn a_move_declines_the_opponents_offers_and_both_are_told() -> Result<()> {
    let server = Server::start();
    let mut pair = server.pair(untimed("chess")).await?;
    pair.play("e4 e5").await?;
    for (offer, before, reply) in [("draw", "", "Nf3 Nc6"), ("takeback", "Bb5", "a6")] {
        if !before.is_empty() {
            pair.play(before).await?;
        }
        pair.white().send(about("offer", offer)).await?;
        pair.black().state(|state| state["offers"][offer] == "white").await?;
        pair.play(reply).await?;
        let told = json!({ "type": "declined", "by": "black", "offer": offer, "moved": true });
        for socket in &mut pair.sockets {
            assert_eq!(socket.expect("declined").await?, told);
        }
    }
    Ok(())
}
