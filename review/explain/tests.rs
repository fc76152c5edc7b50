//! Reasons read off given lines, so that no search and no network decides them.

use super::*;

/// The mover's advantage, in centipawns.
const WORTHS: [(&str, i32); 6] =
    [("lost", -500), ("worse", -140), ("level", 0), ("slight", 70), ("better", 200), ("won", 500)];

/// A row is a position, the played line and its worth, the better line and its worth, and the reason.
pub fn parsed(row: &str) -> (Comparison, &str) {
    let [fen, played, after_played, better, after_better, reason] =
        row.split("; ").collect::<Vec<_>>()[..]
    else {
        panic!("{row}")
    };
    let [played, better] = [played, better].map(|line| ReplayedLine::of(fen, line));
    let [after_played, after_better] = [after_played, after_better].map(|word| {
        let (_, advantage) = WORTHS.into_iter().find(|&(name, _)| name == word).unwrap();
        Assessment::of_advantage(played.mover(0), advantage)
    });
    let past = History::new(played.positions[0].clone());
    (Comparison { past, played, better, after_played, after_better }, reason)
}

fn assert_reasons(rows: &str) {
    assert_worded(rows, |reason| reason);
}

fn assert_worded(rows: &str, worded: fn(Reason) -> Reason) {
    for row in rows.lines() {
        let (comparison, expected) = parsed(row);
        let reason = worded(comparison.fault(Judgement::Blunder).reason);
        assert_eq!(reason.to_string(), expected, "{row}");
    }
}

#[test]
fn material_is_named_by_its_largest_part_and_its_tactic() {
    assert_reasons(
        "\
3r1rk1/1R3pp1/B6p/2p2P2/3bRP2/6KP/2P1Q1P1/6q1 b; Bf2+ Qxf2 Qa1 Bc4 Qc3+ Bd3 Rd7; lost; \
    Ra8 Rc7 Rxa6 Qxa6 Qf2+ Kh2 Qg1+; level; Leaves the bishop on f2 to be taken.
rnbqkb1r/ppP2ppp/4pn2/8/8/8/PPPP1PPP/RNBQKBNR b KQkq; Be7 cxd8=Q+ Bxd8 d4 O-O Nf3 b6; lost; \
    Qxc7 d4 Be7 Nf3 O-O Bd3; worse; Leaves the queen on d8 to be taken for a pawn.
r1bqk2r/pp1pppbp/2n3p1/4P2n/3P4/2N2N2/PP2BPPP/R1BQK2R b KQkq; O-O g4 a6 gxh5 d6 Bf4 b5 O-O; lost; \
    d6 exd6 Qxd6 O-O O-O Be3; level; \
    Loses a knight to a trap: after g4, the knight on h5 has no safe square.
1r1q1rk1/p2n2pp/3Qpn2/p1p2p2/2PP4/B1P1P1P1/4NPKP/1R1R4 b; Rxb1 Qxe6+ Kh8 Rxb1 Qc8 Rb5 a4 Nf4; worse; \
    Re8 Kg1 Rxb1 Rxb1 Qc8 Nf4; level; \
    Loses a pawn to an in-between move: Qxe6+ comes before the capture on b1.
r1r3k1/5pp1/7p/3N4/8/7P/1B3PP1/2R3K1 b; h5 Rxc8+ Rxc8 Ne7+ Kf8 Nxc8 g6 Nd6 Ke7; lost; \
    Kh7 Rd1 Rd8 Kh2 Rd7 Rd2; level; \
    Loses a rook to a fork: after Rxc8+ Rxc8, Ne7+ attacks the king and the rook on c8.",
    );
}

/// In turn: a piece that costs nearly its worth, a piece that the better line only trades, a pawn
/// that is the first of many, a pawn to be had at once against one that is lost later, and a piece
/// against a queen that the better line wins back.
#[test]
fn the_material_that_explains_the_loss_is_named() {
    assert_reasons(
        "\
r3r3/pN3kpp/2p1pp2/q2p4/3Q4/8/PP3PPP/2R1R1K1 b; Qxa2 Nd6+ Kf8 Nxe8 Rxe8 Qb4+ Kg8 h3; lost; \
    Qc7 Nc5 e5 Qa4 Rac8 Re3; level; Loses a rook for a knight and a pawn to a fork: \
    Nd6+ attacks the king and the rook on e8.
r2q1rk1/pp2bppp/2np1nb1/2p5/2B1P1PN/2N4P/PPP2P2/R1BQR1K1 b; \
    Nxe4 Nxg6 Nxc3 Nxe7+ Nxe7 bxc3 d5 Bf1 Qd7; lost; Re8 Bf4 Nd4 Nxg6 hxg6 Kg2 a6; level; \
    Leaves the bishop on g6 to be taken for a pawn.
rnb1k1nr/pppp1ppp/1b6/2q1p3/2B1P3/2NPBN2/PPP2PPP/R2QK2R b KQkq; \
    Qc6 Nxe5 Qf6 Nxf7 Ne7 O-O Rf8 Ng5; lost; Qa5 O-O c6 d4 d6 h3; level; \
    Loses two pawns to a fork: Nxe5 attacks the queen on c6 and the pawn on f7.
r4rk1/2qb2pp/p3p1p1/1pbpP3/2np4/PR3NBP/3NQPP1/1R4K1 b; \
    Nxd2 Qxd2 Qa7 Rd3 a5 Nxd4 b4 axb4 axb4 Nf3; better; Nxa3 Rc1 Nc4 Ne1 a5 Nd3; won; \
    Misses taking the pawn on a3.
1k4r1/1bpp1p2/1p5q/p3nNb1/2P1B1p1/P5Pr/1BR1RQ1P/6K1 b; \
    Qe6 Bxb7 Nd3 Rxe6 Nxf2 Ree2 Kxb7 Rxf2 d6 Rce2; lost; \
    Bxe4 Nxh6 Nf3+ Kh1 Nxh2+ Rxe4 Nf3+ Kg2 Rh2+ Kf1 Rxf2+ Kxf2 Bxh6 c5 f5 Re7; level; \
    Leaves the bishop on b7 to be taken.",
    );
}

#[test]
fn a_pawn_that_falls_later_explains_a_mistake_but_no_inaccuracy() {
    assert_reasons(
        "\
r5k1/5ppp/8/8/8/8/1P3PPP/5RK1 w; h3 Ra2 Kh2 Rxb2 Kg3 h6 Kf3; worse; g3 Ra6 Kg2 Kf8 h4 Ke7; level; \
    Loses a pawn.
r5k1/5ppp/8/8/8/8/1P3PPP/5RK1 w; h3 Ra2 Kh2 Rxb2 Kg3 h6 Kf3; level; g3 Ra6 Kg2 Kf8 h4 Ke7; slight; \
    The position gets worse.",
    );
}

#[test]
fn a_pawn_that_the_other_side_may_offer_is_not_missed() {
    assert_reasons(
        "\
r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq; Qe7 Nc3 d6 d3 Nf6 h3 h6; worse; \
    Nf6 d4 exd4 O-O Bc5 e5; level; The position gets worse.
r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq; Qe7 Nc3 d6 d3 Nf6 h3 h6; level; \
    Nf6 d4 exd4 O-O Bc5 e5; better; Misses winning a pawn.",
    );
}

#[test]
fn a_cause_is_named_only_if_the_better_line_lacks_it_and_it_explains_the_loss() {
    assert_reasons(
        "\
rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq; Ke2 Nf6 d3 Nc6 Nf3 Bc5 h3; worse; \
    Nf3 Nc6 Bc4 Bc5 d3 d6; level; Gives up the right to castle.
rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq; Ke2 Nf6 d3 Nc6 Nf3 Bc5 h3; lost; \
    Nf3 Nc6 Bc4 Bc5 d3 d6; won; The position gets worse.
r1bqk1nr/pppp1ppp/2n5/2b5/3NP3/4B3/PPP2PPP/RN1QKB1R b KQkq; \
    d6 Nxc6 bxc6 Bxc5 dxc5 Qxd8+ Kxd8 Nc3 Nf6; worse; Qf6 c3 Nge7 Bc4 O-O O-O Bb6; level; \
    Leaves Black with tripled, isolated pawns on the c-file.
r1bqk1nr/pppp1ppp/2n5/2b5/3NP3/4B3/PPP2PPP/RN1QKB1R b KQkq; \
    d6 Nxc6 bxc6 Bxc5 dxc5 Qxd8+ Kxd8 Nc3 Nf6; worse; d6 Nxc6 bxc6 Bxc5 dxc5 Qxd8+ Kxd8 Nc3 Nf6; level; \
    The position gets worse.
r1q5/p1pb1k1n/2p4r/4P2p/4Np2/BP3P1p/P1P3P1/R2Q1RK1 w; \
    gxh3 Bxh3 Rf2 Qf5 Kh2 Rg6 Qd4 Rag8 Rd1 Rg2+ Rxg2 Rxg2+ Kh1; level; \
    Qc1 Qe8 Qe1 Kg7 Rd1 Be6 Rd2 a6 Bc1 a5; better; \
    Exposes the king to a queen and a rook: the pawn leaves g2.
2r2rk1/1b3pp1/p2pqn1p/1pp1P3/4P2B/1PNP4/1PPQ2PP/R4RK1 b; \
    Qxe5 Bxf6 gxf6 Rf5 Qe6 Qxh6 Rfe8 Rh5 Qe7 Rf1 Rc7; lost; Ng4 h3 Nxe5 Nd1 f6 Ne3 Rc7; worse; \
    Allows an attack on the king by a queen and a rook.
3r1rk1/pp5p/2pN2p1/2Pn1p2/3Q4/1P4Pq/P2RPP2/3R2K1 w; Nxb7 f4 gxf4 Qg4+ Kf1 Rxf4 Qd3 Re8; lost; \
    e3 Rd7 Qc4 b5 Qd4 h5; won; Allows an attack on the king by a queen and a rook.
r2qk2r/1pp3p1/p1np1p1p/2b1p2b/4P2B/P1NP1N1P/1PP2PP1/R2QR1K1 w kq; b4 Bd4 Qd2 Bxf3 gxf3 Qd7; worse; \
    Nd5 O-O c3 Kh8 b4 Ba7; slight; Leaves White with doubled pawns on the f-file, and an open king.
6k1/r4ppp/8/8/1P6/2P5/5PPP/2R3K1 b; h6 b5 Kf8 b6 Rb7 Rb1 Ke7 Kf1 Kd7; worse; \
    Rb7 Rb1 Kf8 Kf1 Ke7 Ke2 Kd6; level; Allows the passed pawn on b4 to reach b6.
3r2k1/5ppp/8/8/8/P7/4KPPP/3R4 b; Rxd1 Kxd1 Kf8 Kc2 Ke7 Kc3 Kd6; lost; \
    Ra8 Ra1 Ra4 Kd3 Kf8 Kc3 Ke7; level; Allows a trade into a lost pawn ending.
r1b1k2r/pppp1ppp/2n2n2/2b1p3/4P3/2N2N2/PPPP1PPP/R1B1KB1R b KQkq; Bb4 a3 Be7 d3 d6 Be2 O-O; worse; \
    d6 d3 O-O Be2 a6 O-O h6; level; Loses time: a3 drives the bishop on b4 away.
2r3k1/pp3ppp/1n6/8/8/1N6/PP3PPP/3R2K1 w; h3 Rc2 Rb1 g6 Kf1 Kg7 Ke1; worse; \
    Rd2 g6 Kf1 Kg7 Ke2 Kf6 h3; level; Allows a rook's entry on the second rank: it gets to c2.",
    );
}

#[test]
fn the_threat_or_the_queen_behind_a_loss_is_named() {
    assert_reasons(
        "\
7k/p5pp/8/q1p2r2/P2PBB2/6P1/1r5P/R2Q2K1 b; Rf8 Qh5 h6 Qg6 Rg2+ Kxg2 Kg8 Bd5+ Kh8 Be5 Qd2+; lost; \
    Rxf4 gxf4 g6 Qc1 Rb4 Bf3 cxd4; worse; \
    Loses a rook to a threat of mate: after Qh5 h6, Qg6 threatens Qh7#.
r1b1r1k1/p1p2p1p/2p3pB/2b5/3pNQ2/3B1q1P/PPP2P2/R4RK1 b; Qh5 Nf6+ Kh8 Nxe8 Bf8 Kh2 Be6; lost; \
    Qxf4 Bxf4 Be7 Bxc7 Bxh3 Rfe1; worse; \
    Loses a rook to a fork: Nf6+ attacks the king, the queen on h5 and the rook on e8.",
    );
}

/// In turn: a piece that falls anyway, a skewer, an attack that was merely possible, a knight that
/// comes for a pawn, pawns that are doubled or passed while pieces are won and lost, a rook that
/// comes for a pawn, doubled pawns with neighbours, and pieces that only point at the king.
#[test]
fn what_is_true_but_beside_the_point_is_no_reason() {
    assert_reasons(
        "\
r1bq1rk1/pp1p1ppp/2p5/n3p3/PP2P3/2PP1N2/B4KPP/RNBQ4 b; \
    Qb6+ Be3 Qd8 Nxe5 d5 bxa5 Be6 Nf3 h6 Kg1 Re8; lost; \
    d5 exd5 cxd5 bxa5 Bg4 Be3 Qxa5 Kg1 h6; worse; The position gets worse.
r2r2k1/pb2qpp1/1p2p2p/4P3/5P2/7Q/PP4PP/1B1R1RK1 w; Rd3 Ba6 Rg3 Qc5+ Kh1 Qc6 Re1; worse; \
    Qe3 Qb4 b3 g6 h3 Rac8; level; The position gets worse.
rnb3k1/ppp2ppp/8/3P4/4q3/5N2/PPP2PPP/1K1R1B1R w; Bb5 Qb4 Nd4 Bd7 c4 Qd6 h3; worse; \
    Re1 Qa4 Bd3 Bd7 b3 Qa5; level; The position gets worse.
2kr3r/ppp2ppp/2q1p3/3n4/3P1B2/2P1Q2P/P1P3P1/R2R2K1 w; Qe5 f6 Qe4 Nxc3 Qxc6 bxc6 Rd3; worse; \
    Qf2 Qxc3 Rac1 f6 Bg3 g5; level; Loses time: f6 drives the queen on e5 away.
rnR5/pp3ppk/2pP3p/1B6/1q6/5N2/PPP2PPP/1K1R4 b; cxb5 d7 Nxd7 Rxa8 Qg4 Rg1 a6; level; \
    Qxb5 b3 a5 d7 Nxd7 Rxa8 Nc5; slight; The position gets worse.
r3kb1r/ppp1pppp/2nq1n2/1B6/3P4/2N2Q1P/PPP3P1/R1B1K2R w KQkq; Bf4 Qe6+ Be5 O-O-O O-O-O Nb4; level; \
    d5 a6 dxc6 axb5 cxb7 Rb8; better; The position gets worse.
4R3/pr4p1/5p1p/3kp3/3p4/7P/1P2KPP1/R7 b; Kc4 Rc8+ Kd5 Ra2 Ke4 Ra8; worse; \
    Rxb2+ Ke1 a5 Ra8 h5 h4 Ke4 R8xa5; level; The position gets worse.
rnbqkb1r/1p3ppp/p2p1n2/4pN2/4P3/3B4/PPP2PPP/RNBQ1RK1 b kq; Be6 Ne3 g6 Nc3 Nbd7 Bc4; level; \
    Bxf5 exf5 d5 c4 d4 Nd2; slight; The position gets worse.
r1bqr1k1/p1pn1p1p/2p3p1/2bpP3/8/3B3P/PPP1QPP1/RNB2RK1 w; Bh6 Nxe5 Be3 Bd6 Nd2 Qh4; worse; \
    Be3 Rxe5 Qd2 Bxe3 fxe3 Qe7; level; The position gets worse.",
    );
}

/// In turn: an exchange that the loser chooses to give, a knight likewise in a line that is hardly
/// worse, a rook at the end of three quiet moves, a piece that hangs against a little more that is
/// missed, a knight that both lines take, a pawn that the move itself pushes, and a check that is a
/// fork.
#[test]
fn only_what_is_forced_is_counted() {
    assert_reasons(
        "\
2r3k1/2B3p1/p1p1Rn1p/8/3P2P1/6KP/PP6/8 w; Rxc6 Ne8 Re6 Kf7 Rxe8 Rxe8 Be5 g6 Kf3 Ke6 b3; level; \
    Bd6 a5 Re7 Rf8 b3 Ne8; better; Loses material.
r1bq1rk1/3nb1pp/p3p1n1/1p1pPp2/2pP1P2/1PPBB3/P2NN1PP/2RQ1RK1 w; \
    bxc4 dxc4 Nxc4 bxc4 Bxc4 Nb6 Bb3 Kh8 Qd2; worse; Bc2 Nb6 g4 a5 gxf5 exf5; level; \
    The position gets worse.
rnbqkb1r/pppp2pp/5n2/4Np2/4P3/8/PPPP1PPP/RNBQKB1R w KQkq; f3 Qe7 d4 d6 Nc4 fxe4 Be2; slight; \
    Bc4 Qe7 d4 Nc6 Nf7 d5 Nxh8 dxc4 Nc3 Be6 O-O; better; The position gets worse.
r1bqk1nr/pp3ppp/2n5/8/3P4/2b2P2/PPPB2PP/R2QKBNR b KQkq; Nxd4 Bxc3 Qh4+ g3 Qe7+ Be2 Nc6 Kf2 Nf6 Bb5; \
    worse; Bxb2 Ne2 Bxa1 Qxa1 Nf6 Kf2 O-O; won; Leaves the bishop on c3 to be taken for a pawn.
2k2rr1/ppp1b2p/1q6/3pQ3/3Pn3/1PN1B3/P1P3PP/R4RK1 b; Nxc3 Rxf8+ Rxf8 Qxe7 Ne2+ Kh1 Qf6 Qxf6 Rxf6; \
    level; Qg6 g3 Nxc3 Rxf8+ Bxf8 Rf1 Bd6 Qf5+ Kb8; won; The position gets worse.
8/8/RP5p/1K1k4/P5P1/8/8/2r5 w; b7 Rb1+ Ka5 Rxb7 Rxh6 Kc5 Rh5+ Kc6 g5 Rb3; better; \
    Ra8 Rc5+ Ka6 Rc6 Ka7 h5 b7 Rc4 a5 Rc7; won; The position gets worse.
r2q1rk1/1ppbn1p1/4p2p/1B1pP2P/3B2P1/P1N5/8/R2QK2R b KQ; c6 Be2 Qa5 Qd2 c5 Bf2; level; \
    Bxb5 Nxb5 c5 Bxc5 Qa5+ Qd2 Qxb5 Bxe7; better; The position gets worse.",
    );
}

#[test]
fn a_second_try_is_told_no_square_of_what_it_misses() {
    assert_worded(
        "\
4k3/p7/8/6q1/8/5N2/P7/4K3 w; a3 Qg3+ Ke2 Kd7 Ke3 Kd6; lost; Nxg5 Ke7 Kd2 Kd6 Kc3 Kc5; won; \
    Misses taking a queen.
8/5pp1/P2k3p/8/6P1/7P/8/6K1 w; Kf2 Kc6 Ke3 Kb6 Kd4 Kxa6; level; a7 Kc7 a8=Q Kd6 Kf2 Ke6 Ke3; won; \
    Misses promoting a pawn.
6k1/r4pp1/7p/8/1P6/2P5/5PPP/2R3K1 w; Kf1 Rb7 Rb1 Kf8 Ke2 Ke7; level; \
    b5 Kf8 b6 Rb7 Rb1 Ke7 Kf1 Kd7; better; Misses advancing a passed pawn.
6k1/5ppp/2n5/8/8/2P2N2/5PPP/6K1 b; Nb4 cxb4 Kf8 Kf1 Ke7 Ke2 Kd6; lost; \
    Kf8 Kf1 Ke7 Ke2 Kd6 Kd3; level; Leaves the knight on b4 to be taken.",
        Reason::without_spoiler,
    );
}

#[test]
fn a_draw_by_rule_is_named_where_the_line_is_drawn() {
    assert_reasons(
        "\
6k1/6p1/8/7Q/8/8/rr4PP/q4N1K w; Kg1 Ra4 Qf3 Ra5 Qg3 Ra6 Qf3; lost; Qe8+ Kh7 Qh5+ Kg8 Qe8+; level; \
    Misses perpetual check.
6k1/6p1/8/7Q/8/8/1r4PP/rq3N1K b; Raa2 Qe8+ Kh7 Qh5+ Kg8 Qe8+; level; Qg6 Qd5+ Qf7 Qd8+ Qf8 Qd3; won; \
    Allows perpetual check.
8/8/4k3/8/8/8/P7/R3K3 w - - 97 90; Kd2 Kd5 Kd3; level; a4 Kd5 a5 Kc6 a6 Kb6 Kd2; won; \
    Allows a draw by the fifty-move rule.",
    );
}
