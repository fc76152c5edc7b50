//! Pseudo-legal moves, and the rest of the kit for an engine's author.

use std::collections::HashSet;

use lucena::movegen::{Move, Position, Variant};
use proptest::prelude::*;

use crate::support::{KIWIPETE, games, oracle, position, positions_of, seeded, starts};

fn in_every_variant() -> impl Strategy<Value = Position> {
    let fairy = prop::sample::select(&["amazon", "knightmate", "nightrider", "grasshopper"][..]);
    prop_oneof![starts(), fairy.prop_map(|name| Position::start(name.parse().unwrap()))]
}

fn set(moves: impl IntoIterator<Item = Move>) -> HashSet<Move> {
    moves.into_iter().collect()
}

#[test]
#[ignore = "needs python-chess"]
fn pseudo_legal_moves_are_those_of_python_chess_but_for_castling_into_danger() {
    let (mut refused, mut pinned_en_passant, mut unsafe_castlings) = (0, 0, 0);
    for line in oracle("pseudo_legal.py", []).lines() {
        let [variant, fen, moves, castlings] = line.split(';').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let position = Position::from_fen(fen, variant.parse::<Variant>().unwrap()).unwrap();
        let listed = position.pseudo_legal_moves();
        let sorted = |mut texts: Vec<String>| {
            texts.sort();
            texts
        };
        let ours = |keep: &dyn Fn(Move) -> bool| {
            sorted(
                listed.iter().filter(|&&each| keep(each)).map(|&each| position.uci(each)).collect(),
            )
        };
        let theirs = |text: &str| sorted(text.split_whitespace().map(str::to_owned).collect());
        assert_eq!(ours(&|each| !each.is_castling()), theirs(moves), "{fen}");
        let castles = |each: Move| each.is_castling() && position.keeps_king_safe(each);
        assert_eq!(ours(&castles), theirs(castlings), "{fen}");

        for each in listed.into_iter().filter(|&each| !position.keeps_king_safe(each)) {
            refused += 1;
            pinned_en_passant += u32::from(each.is_en_passant());
            unsafe_castlings += u32::from(each.is_castling());
        }
    }
    assert!(refused > 1000 && pinned_en_passant > 0 && unsafe_castlings > 0);
}

#[test]
fn castling_through_check_is_pseudo_legal_and_through_a_piece_is_not() {
    let castling = position(KIWIPETE).parse_uci("e1g1").unwrap();
    let attacked = position("4kr2/8/8/8/8/8/8/4K2R w K -");
    assert!(attacked.is_pseudo_legal(castling) && !attacked.keeps_king_safe(castling));
    assert!(!position("4k3/8/8/8/8/8/8/4KB1R w K -").is_pseudo_legal(castling));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_stages_split_the_moves_and_the_safe_ones_are_legal(game in games(in_every_variant(), 120)) {
        for position in positions_of(game) {
            let all = position.pseudo_legal_moves();
            let (tactical, quiet) =
                (position.pseudo_legal_tactical_moves(), position.pseudo_legal_quiet_moves());
            prop_assert!(tactical.iter().all(|each| each.is_tactical()));
            prop_assert!(quiet.iter().all(|each| !each.is_tactical()));
            prop_assert_eq!(tactical.len() + quiet.len(), all.len());
            prop_assert_eq!(set(tactical.into_iter().chain(quiet)), set(all.clone()));
            prop_assert_eq!(set(all.clone()).len(), all.len());
            let safe = all.into_iter().filter(|&each| position.keeps_king_safe(each));
            prop_assert_eq!(set(safe), set(position.legal_moves()));
        }
    }

    #[test]
    fn of_all_bits_exactly_the_listed_moves_are_pseudo_legal(game in games(in_every_variant(), 60)) {
        let position = game.position();
        let any = (0..=u16::MAX).filter_map(Move::from_bits);
        let accepted = set(any.filter(|&each| position.is_pseudo_legal(each)));
        prop_assert!(accepted.iter().all(|&each| Move::from_bits(each.to_bits()) == Some(each)));
        prop_assert_eq!(accepted, set(position.pseudo_legal_moves()));
    }
}
