//! The shape of the generated tables. `build.rs` includes this file too, so the two cannot differ.

/// Every square gets the slots that the worst square needs. The spare slots make magics quick to
/// find, and a fixed shift lets the compiler prove that an index is in bounds.
pub const ROOK_INDEX_BITS: u32 = 12;
pub const BISHOP_INDEX_BITS: u32 = 9;

/// A slot holds a byte that numbers one of its square's attack sets, of which a rook has up to 144.
/// That costs a second load, but the tables are a fifth of the size, and stay in the cache.
pub const ATTACK_SETS: usize = 256;

/// The words that a slider keeps for one square: its mask of blockers, its multiplier, its attack
/// sets and its slots. Lying together, they all share one address.
pub const fn magic_words(bits: u32) -> usize {
    2 + ATTACK_SETS + (1 << bits) / 8
}

/// Pieces on squares, castling rooks, en passant files, checks remaining, and the side to move.
pub const ZOBRIST_KEY_COUNT: usize = 12 * 64 + 64 + 8 + 2 * 4 + 1;

/// The slot of a set of blockers: the product gathers their scattered bits at the top of the word.
#[inline(always)]
pub const fn magic_index(blockers: u64, multiplier: u64, bits: u32) -> usize {
    (blockers.wrapping_mul(multiplier) >> (64 - bits)) as usize
}
