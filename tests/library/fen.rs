//! Reading and writing positions.

use lucena::movegen::{Position, Square, Variant};
use proptest::prelude::*;

use crate::support::{KIWIPETE, chess960, seeded};

fn rewritten(text: &str, variant: Variant) -> String {
    Position::from_fen(text, variant).unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

#[test]
fn untidy_positions_are_read() {
    for (fields, expected) in [
        ("w K -", "w K - 0 1"),
        ("w K - 7", "w K - 7 1"),
        ("w K - 0 0", "w K - 0 1"),
        ("  b \t K   -  3  9 \r\n", "b K - 3 9"),
        ("w", "w - - 0 1"),
        ("w KQkq - 0 1", "w K - 0 1"),
        ("w HAha - 0 1", "w K - 0 1"),
        ("w K e6 0 1", "w K - 0 1"),
        ("w K - bm O-O; id \"x\";", "w K - 0 1"),
        ("w K - hmvc 4; fmvn 30;", "w K - 4 30"),
        ("w K - 0 1;D1 15 ;D2 66", "w K - 0 1"),
    ] {
        let board = "4k3/8/8/8/8/8/8/4K2R";
        let text = format!("\u{feff} {board} {fields}");
        assert_eq!(rewritten(&text, Variant::STANDARD), format!("{board} {expected}"));
    }
}

#[test]
fn standard_castling_needs_the_pieces_at_home() {
    for board in ["4k3/8/8/8/8/8/8/3K3R", "4k3/8/8/8/8/8/8/4K1R1", "4k3/8/8/8/8/8/4K3/7R"] {
        let fen = rewritten(&format!("{board} w K - 0 1"), Variant::STANDARD);
        assert_eq!(fen, format!("{board} w - - 0 1"));
    }
}

#[test]
fn x_fen_and_shredder_fen_name_the_right_rook() {
    for (rights, rook, written) in
        [("K", Square::H1, "K"), ("H", Square::H1, "K"), ("F", Square::F1, "F")]
    {
        let fen = |rights| format!("4k3/8/8/8/8/8/8/2K2R1R w {rights} - 0 1");
        let position = chess960(&fen(rights));
        assert_eq!(position.castling_rooks(), rook.into());
        assert_eq!(position.to_string(), fen(written));
    }
}

#[test]
fn three_check_counters_are_read_in_both_forms() {
    let board = "4k3/8/8/8/8/8/8/4K2R w -";
    for (tail, expected) in [("1+3 0 1", "1+3"), ("0 1 +2+0", "1+3"), ("0 1", "3+3")] {
        let fen = rewritten(&format!("{board} - {tail}"), Variant::THREE_CHECK);
        assert_eq!(fen, format!("{board} - {expected} 0 1"));
    }
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    for (text, reason) in [
        ("", "empty"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "Black has 0 kings"),
        ("4k3/8/8/8/8/8/8/K3K3 w - - 0 1", "White has 2 kings"),
        ("4k2P/8/8/8/8/8/8/4K3 w - - 0 1", "pawn cannot stand on h8"),
        ("4k3/8/8/7/8/8/8/4K3 w - - 0 1", "rank 5 has 7 squares"),
        ("4k3/8/8/8p/8/8/8/4K3 w - - 0 1", "rank 5 has 9 squares"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "this one has 7"),
        ("4k3/8/8/3x4/8/8/8/4K3 w - - 0 1", "'x' on rank 5"),
        ("4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "Black is in check"),
        ("8/8/8/8/8/8/8/Kk6 w - - 0 1", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "\"x\" is not a side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w XY - 0 1", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9 0 1", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -4 1", "\"-4\" is not a move counter"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1", "only 3check"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e1e2", "\"e1e2\" is not"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_damaged_fen_is_refused_or_gives_a_position_that_reads_back(
        edits in prop::collection::vec((0..KIWIPETE.len(), "[kqrpKQRPa-hH1-9w/ ;+é-]{0,2}"), 1..4),
        variant in prop::sample::select(Variant::NAMED),
    ) {
        let mut parts: Vec<String> = KIWIPETE.chars().map(String::from).collect();
        for (index, replacement) in edits {
            parts[index] = replacement;
        }
        if let Ok(position) = Position::from_fen(&parts.concat(), variant) {
            prop_assert_eq!(rewritten(&position.to_string(), variant), position.to_string());
            for chess_move in position.legal_moves() {
                let next = position.after(chess_move).to_string();
                prop_assert!(Position::from_fen(&next, variant).is_ok());
            }
        }
    }
}
