//! A whole UCI engine on the public API: staged moves, alpha-beta, and a hash table of packed moves.
//!
//! `cargo run --release --example small_engine`, and then `position startpos` and `go depth 6`.
#![allow(clippy::print_stdout)]

use std::error::Error;
use std::io;
use std::time::{Duration, Instant};

use lucena::movegen::{Color, History, Move, Position};

const MATE: i32 = 30_000;
const VALUES: [i32; 6] = [100, 320, 330, 500, 900, 0];
const SLOTS: usize = 1 << 20;

struct Search {
    game: History,
    /// The best move by key. It keeps no keys, so what it returns may be any position's move.
    table: Vec<u16>,
    deadline: Instant,
}

/// Material, and a little for standing near the centre.
fn evaluate(position: &Position) -> i32 {
    let values = position.placement().map(|(square, piece)| {
        let off_centre = |line: usize| (2 * line as i32 - 7).abs();
        let distance = off_centre(square.file().index()) + off_centre(square.rank().index());
        let value = VALUES[piece.kind().index()] - 2 * distance;
        if piece.color() == position.side_to_move() { value } else { -value }
    });
    values.sum()
}

impl Search {
    /// The score and the best move, or `None` once time is up. Past depth 0 only captures go on.
    fn alpha_beta(
        &mut self,
        depth: i32,
        ply: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<(i32, Option<Move>)> {
        let position = self.game.position().clone();
        if ply > 1 && depth > 0 && Instant::now() > self.deadline {
            return None;
        } else if ply > 0 && self.game.is_draw() {
            return Some((0, None));
        }
        let (slot, is_quiescent) =
            (position.key() as usize % SLOTS, depth <= 0 && !position.is_check());
        let mut best = (if is_quiescent { evaluate(&position) } else { ply - MATE }, None);
        let stored = Move::from_bits(self.table[slot])
            .filter(|&stored| !is_quiescent && position.is_pseudo_legal(stored));

        // Each stage is generated only if those before it bring no cutoff.
        let tactical = std::iter::once_with(|| {
            let mut moves = position.pseudo_legal_tactical_moves();
            moves.retain(|each| !is_quiescent || position.static_exchange(each) >= 0);
            moves.sort_by_key(|&each| -position.static_exchange(each));
            moves
        });
        let quiet = std::iter::once_with(|| position.pseudo_legal_quiet_moves());
        let generated = tactical.chain(quiet.take(usize::from(!is_quiescent))).flatten();
        let staged = stored.into_iter().chain(generated.filter(|&each| Some(each) != stored));
        let mut moves = staged.filter(|&each| position.keeps_king_safe(each));

        while best.0 < beta
            && let Some(chess_move) = moves.next()
        {
            alpha = alpha.max(best.0);
            self.game.push(chess_move);
            let reply = self.alpha_beta(depth - 1, ply + 1, -beta, -alpha);
            self.game.pop();
            if -reply?.0 > best.0 {
                best = (-reply?.0, Some(chess_move));
            }
        }
        match best.1 {
            Some(best_move) => self.table[slot] = best_move.to_bits(),
            None if !is_quiescent && !position.is_check() => best.0 = 0,
            None => {}
        }
        Some(best)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut search =
        Search { game: History::default(), table: vec![0; SLOTS], deadline: Instant::now() };
    for line in io::stdin().lines() {
        let line = line?;
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["uci"] => println!("id name Small engine\nid author Lucena\nuciok"),
            ["isready"] => println!("readyok"),
            ["position", kind, ..] => {
                let mut parts = words[2..].split(|&word| word == "moves");
                let fen = parts.next().unwrap_or_default().join(" ");
                search.game =
                    History::new(if kind == "fen" { fen.parse()? } else { Position::default() });
                for text in parts.flatten() {
                    search.game.push(search.game.position().parse_uci(text)?);
                }
            }
            ["go", ..] => {
                let limit =
                    |name| words.windows(2).find(|pair| pair[0] == name)?[1].parse::<i32>().ok();
                let is_white = search.game.position().side_to_move() == Color::White;
                let share = limit(if is_white { "wtime" } else { "btime" }).map(|clock| clock / 30);
                let time = limit("movetime").or(share).unwrap_or(10_000).max(0);
                search.deadline = Instant::now() + Duration::from_millis(time as u64);
                let mut chosen = "0000".to_owned();
                for depth in 1..=limit("depth").unwrap_or(64).max(1) {
                    let Some((score, Some(best))) = search.alpha_beta(depth, 0, -MATE, MATE) else {
                        break;
                    };
                    chosen = search.game.position().uci(best);
                    println!("info depth {depth} score cp {score} pv {chosen}");
                }
                println!("bestmove {chosen}");
            }
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}
