//! Finds the magic multipliers, and writes the attack tables and Zobrist keys to `OUT_DIR`.
//!
//! It also checks the network that is to be embedded, and copies it there.
//!
//! Each table is a file of raw numbers, which `movegen` embeds as it is. Everything comes from
//! one seed and a portable generator, so every build writes the same bytes.

use std::collections::HashMap;
use std::path::PathBuf;
use std::{env, fs, io};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[path = "movegen/layout.rs"]
mod layout;

#[path = "search/evaluation/network/format.rs"]
#[allow(dead_code)]
mod network_format;

use layout::{
    ATTACK_SETS, BISHOP_INDEX_BITS, ROOK_INDEX_BITS, ZOBRIST_KEY_COUNT, magic_index, magic_words,
};

const NETWORK: &str = "search/evaluation/network/lucena.nnue";

const SEED: u64 = u64::from_be_bytes(*b"  Lucena");

/// A step in files and in ranks.
type Step = (i32, i32);

const STRAIGHT: [Step; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
const KNIGHT: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const PAWN_CAPTURES: [[Step; 2]; 2] = [[(-1, 1), (1, 1)], [(-1, -1), (1, -1)]];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=movegen/layout.rs");
    println!("cargo::rerun-if-changed=search/evaluation/network/format.rs");
    embed_network()?;

    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let keys: Vec<u64> = (0..ZOBRIST_KEY_COUNT).map(|_| random.next_u64()).collect();
    write_table("zobrist", &keys)?;

    write_slider("rook", &STRAIGHT, ROOK_INDEX_BITS, &mut random)?;
    write_slider("bishop", &DIAGONAL, BISHOP_INDEX_BITS, &mut random)?;

    let every_direction = [STRAIGHT, DIAGONAL].concat();
    write_table("king", &step_table(&every_direction))?;
    write_table("knight", &step_table(&KNIGHT))?;
    write_table("pawn", &PAWN_CAPTURES.map(|steps| step_table(&steps)).concat())?;
    write_lines(&every_direction)
}

/// `LUCENA_EVALFILE` names a network to embed in place of the shipped one.
fn embed_network() -> io::Result<()> {
    let chosen = env::var_os("LUCENA_EVALFILE").filter(|path| !path.is_empty());
    let path = PathBuf::from(chosen.unwrap_or_else(|| NETWORK.into()));
    println!("cargo::rerun-if-env-changed=LUCENA_EVALFILE");
    println!("cargo::rerun-if-changed={}", path.display());
    let checked = fs::read(&path).and_then(|bytes| {
        network_format::NetworkFile::parse(&bytes).map_err(io::Error::other)?;
        Ok(bytes)
    });
    let in_context = |error| io::Error::other(format!("cannot embed {}: {error}", path.display()));
    write_bytes("network", &checked.map_err(in_context)?)
}

fn write_table(name: &str, words: &[u64]) -> io::Result<()> {
    write_bytes(name, &target_bytes(words))
}

fn target_bytes(words: &[u64]) -> Vec<u8> {
    let big_endian = env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|endian| endian == "big");
    let mut bytes = Vec::with_capacity(words.len() * 8);
    for word in words {
        bytes.extend_from_slice(&if big_endian { word.to_be_bytes() } else { word.to_le_bytes() });
    }
    bytes
}

fn write_bytes(name: &str, bytes: &[u8]) -> io::Result<()> {
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(PathBuf::from(folder).join(format!("{name}.bin")), bytes)
}

fn neighbour(square: usize, (files, ranks): Step) -> Option<usize> {
    let (file, rank) = (square as i32 % 8 + files, square as i32 / 8 + ranks);
    (file >= 0 && rank >= 0 && file.max(rank) < 8).then_some((rank * 8 + file) as usize)
}

/// The squares reached by repeating each step, up to and including the first occupied one.
fn slide(from: usize, steps: &[Step], occupied: u64) -> u64 {
    let mut reached = 0;
    for &step in steps {
        let mut square = from;
        while let Some(next) = neighbour(square, step) {
            reached |= 1 << next;
            if occupied & 1 << next != 0 {
                break;
            }
            square = next;
        }
    }
    reached
}

fn step_table(steps: &[Step]) -> Vec<u64> {
    (0..64).map(|square| slide(square, steps, u64::MAX)).collect()
}

/// For each pair of aligned squares: the squares between them, and the whole line through them.
fn write_lines(directions: &[Step]) -> io::Result<()> {
    let mut between = vec![0; 64 * 64];
    let mut line = vec![0; 64 * 64];
    for from in 0..64 {
        for &step in directions {
            let whole_line = slide(from, &[step, (-step.0, -step.1)], 0) | 1 << from;
            let (mut square, mut passed) = (from, 0);
            while let Some(to) = neighbour(square, step) {
                between[from * 64 + to] = passed;
                line[from * 64 + to] = whole_line;
                passed |= 1 << to;
                square = to;
            }
        }
    }
    write_table("between", &between)?;
    write_table("line", &line)
}

/// The squares whose occupancy changes a slider's attacks. The last of a ray never does.
fn blocker_mask(from: usize, steps: &[Step]) -> u64 {
    let mut mask = 0;
    for &step in steps {
        let ray = slide(from, &[step], 0);
        for square in (0..64).filter(|square| ray & 1 << square != 0) {
            mask |= u64::from(neighbour(square, step).is_some()) << square;
        }
    }
    mask
}

/// Every subset of `mask`, with the attacks that it leaves a slider on `from`.
fn blocker_cases(from: usize, steps: &[Step], mask: u64) -> Vec<(u64, u64)> {
    let mut cases = Vec::new();
    let mut blockers: u64 = 0;
    loop {
        cases.push((blockers, slide(from, steps, blockers)));
        blockers = blockers.wrapping_sub(mask) & mask;
        if blockers == 0 {
            return cases;
        }
    }
}

/// Tries multipliers until one sends no two cases with different attacks to the same slot.
fn find_magic(cases: &[(u64, u64)], mask: u64, bits: u32, random: &mut impl Rng) -> u64 {
    // A slot is empty unless the current attempt wrote it, which saves clearing the table.
    let mut slots = vec![(0_u32, 0_u64); 1 << bits];
    let slots = slots.as_mut_slice();
    let mut attempt = 0;
    'attempts: loop {
        // Good multipliers have few bits set, and gather many of the mask's bits at the top.
        let multiplier = random.next_u64() & random.next_u64() & random.next_u64();
        if (mask.wrapping_mul(multiplier) >> 56).count_ones() < 6 {
            continue;
        }
        attempt += 1;
        for &(blockers, attacks) in cases {
            let slot = &mut slots[magic_index(blockers, multiplier, bits)];
            if slot.0 == attempt && slot.1 != attacks {
                continue 'attempts;
            }
            *slot = (attempt, attacks);
        }
        return multiplier;
    }
}

/// Writes a slider's rays, and for each square its magic, its attack sets, and in each slot the
/// number of one of those.
fn write_slider(name: &str, steps: &[Step], bits: u32, random: &mut impl Rng) -> io::Result<()> {
    let mut bytes = Vec::with_capacity(64 * 8 * magic_words(bits));
    for square in 0..64 {
        let mask = blocker_mask(square, steps);
        let cases = blocker_cases(square, steps, mask);
        let multiplier = find_magic(&cases, mask, bits, random);

        let (mut slots, mut attack_sets) = (vec![0; 1 << bits], [0; ATTACK_SETS]);
        let mut numbers = HashMap::new();
        for (blockers, attacks) in cases {
            let next = numbers.len() as u8;
            let number = *numbers.entry(attacks).or_insert(next);
            attack_sets[usize::from(number)] = attacks;
            slots[magic_index(blockers, multiplier, bits)] = number;
        }
        bytes.extend(
            [target_bytes(&[mask, multiplier]), target_bytes(&attack_sets), slots].concat(),
        );
    }
    let rays: Vec<u64> = (0..64).map(|square| slide(square, steps, 0)).collect();
    write_table(&format!("{name}_rays"), &rays)?;
    write_bytes(name, &bytes)
}
