//! The weights of a network with threats, before and after rounding.

use std::array;

use lucena::internals::network::{
    FIRST_SCALE, FIRST_THREAT, FIRST_UNITS, Head, SECOND_UNITS, Shape, THREAT_INPUTS, Tail,
    ThreatFile, UNIT_SCALE,
};
use lucena::movegen::Piece;
use rand::{Rng, RngExt};

/// The hidden units in a column. One thread trains a column, whatever the others do.
pub const COLUMN_UNITS: usize = 64;
/// One input's weights in a column.
pub type Row = [f32; COLUMN_UNITS];

/// An input's weights are the sum of its own row and a factor's, which similar inputs share: a piece
/// on a square whatever the king's zone, and an attack or a pair of pawns whatever its square.
const PIECE_FACTORS: usize = Piece::ALL.len() * 64;
/// The inputs' rows, and then the factors'.
pub const ROWS: usize = THREAT_INPUTS + PIECE_FACTORS + (THREAT_INPUTS - FIRST_THREAT) / 64;
/// One input for a side's own king is always on, so the one factor of them all is the biases.
const BIAS_ROW: usize = THREAT_INPUTS + Piece::WhiteKing.index() * 64;

pub const COLUMN_VALUES: usize = ROWS * COLUMN_UNITS;

/// The row of an input's factor.
#[inline(always)]
pub fn factor_of(input: usize) -> usize {
    let piece_factor = THREAT_INPUTS + input % PIECE_FACTORS;
    match input.checked_sub(FIRST_THREAT) {
        Some(threat) => THREAT_INPUTS + PIECE_FACTORS + threat / 64,
        None if piece_factor / 64 == BIAS_ROW / 64 => BIAS_ROW,
        None => piece_factor,
    }
}

/// What goes with a column's weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Each input's weights as the engine has them.
    pub rounded: Vec<[i8; COLUMN_UNITS]>,
    /// For each row. It is zero between steps.
    pub gradient: Vec<Row>,
}

impl Column {
    /// Rounds the weights, and keeps each sum of a row and its factor within what a byte holds.
    #[inline(always)]
    pub fn round(&mut self, weights: &mut [f32]) {
        let rows = weights.as_chunks_mut::<COLUMN_UNITS>().0;
        for (input, rounded) in self.rounded.iter_mut().enumerate() {
            let factor = rows[factor_of(input)];
            for ((own, shared), rounded) in rows[input].iter_mut().zip(factor).zip(rounded) {
                *own = own.max(-1.0 - shared).min(1.0 - shared);
                *rounded = byte((*own + shared) * f32::from(UNIT_SCALE));
            }
        }
    }
}

/// The nearest whole number, which a sum this large leaves in its low bits. A cast is not vectorised.
#[inline(always)]
fn byte(value: f32) -> i8 {
    (value + 12_582_912.0).to_bits() as i8
}

/// A bucket's rounded first layer as floats, in the order that each pass reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct FirstLayer {
    pub by_product: Vec<[f32; FIRST_UNITS]>,
    /// For each sixteen products, their weights in each unit.
    pub by_unit: Vec<[[f32; 16]; FIRST_UNITS]>,
}

impl FirstLayer {
    fn new(head: &Head) -> Self {
        let by_product: Vec<_> = head.first.iter().map(|row| row.map(f32::from)).collect();
        let transposed =
            |rows: &[[f32; FIRST_UNITS]; 16]| array::from_fn(|unit| rows.map(|row| row[unit]));
        Self { by_unit: by_product.as_chunks().0.iter().map(transposed).collect(), by_product }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ThreatModel {
    pub shape: Shape,
    /// The rows of each column. Then for each bucket its first layer and its tail, as in the file.
    pub(super) values: Vec<f32>,
    pub(super) columns: Vec<Column>,
    pub(super) heads: Vec<Head>,
    pub(super) first_layers: Vec<FirstLayer>,
}

impl ThreatModel {
    pub fn zeroed(shape: Shape) -> Self {
        let column = Column {
            rounded: vec![[0; COLUMN_UNITS]; THREAT_INPUTS],
            gradient: vec![[0.0; COLUMN_UNITS]; ROWS],
        };
        let values = vec![0.0; ROWS * shape.hidden() + shape.buckets() * head_values(shape)];
        let columns = vec![column; shape.hidden() / COLUMN_UNITS];
        let mut model =
            Self { shape, values, columns, heads: Vec::new(), first_layers: Vec::new() };
        model.round_heads();
        model
    }

    /// Small weights, the same in each bucket, with biases that start the units in their active range.
    pub fn random(shape: Shape, random: &mut impl Rng) -> Self {
        let mut near = |centre: f32, range: f32| centre + random.random_range(-range..range);
        let first_range = 2.0 / (shape.hidden() as f32).sqrt();
        let mut head: Vec<_> =
            (0..shape.hidden() * FIRST_UNITS).map(|_| near(0.0, first_range)).collect();
        head.resize(shape.first_inputs() * FIRST_UNITS, 0.0);
        let mut tail = Tail::from_fn(|| near(0.0, 0.2));
        (tail.first_biases, tail.second_biases) = ([0.3; FIRST_UNITS], [0.3; SECOND_UNITS]);
        head.extend(tail.values());

        let mut model = Self::zeroed(shape);
        model.change(|values| {
            let (columns, heads) = values.split_at_mut(ROWS * shape.hidden());
            for (index, row) in columns.chunks_mut(COLUMN_UNITS).enumerate() {
                match index % ROWS {
                    ..THREAT_INPUTS => {}
                    BIAS_ROW => row.fill_with(|| near(0.25, 0.05)),
                    _ => row.fill_with(|| near(0.0, 0.04)),
                }
            }
            heads.copy_from_slice(&head.repeat(shape.buckets()));
        });
        model
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// Edits the weights, and rounds them again.
    pub fn change(&mut self, edit: impl FnOnce(&mut [f32])) {
        edit(&mut self.values);
        for (column, weights) in self.columns.iter_mut().zip(self.values.chunks_mut(COLUMN_VALUES))
        {
            column.round(weights);
        }
        self.round_heads();
    }

    pub(super) fn round_heads(&mut self) {
        let scale = f32::from(FIRST_SCALE);
        let limit = f32::from(i8::MAX) / scale;
        let rounded = |values: &mut [f32]| {
            let (first, tail) = values.split_at_mut(values.len() - Tail::LENGTH);
            first.iter_mut().for_each(|weight| *weight = weight.clamp(-limit, limit));
            let mut tail = tail.iter().copied();
            Head {
                first: first
                    .as_chunks()
                    .0
                    .iter()
                    .map(|row| row.map(|weight| byte(weight * scale)))
                    .collect(),
                tail: Tail::from_fn(|| tail.next().unwrap_or_default()),
            }
        };
        let heads = &mut self.values[ROWS * self.shape.hidden()..];
        self.heads = heads.chunks_mut(head_values(self.shape)).map(rounded).collect();
        self.first_layers = self.heads.iter().map(FirstLayer::new).collect();
    }

    pub fn quantise(&self) -> ThreatFile<'static> {
        let row = |input: usize| self.columns.iter().flat_map(move |column| column.rounded[input]);
        let rows = (0..THREAT_INPUTS).flat_map(row).map(i8::cast_unsigned).collect();
        ThreatFile { shape: self.shape, rows, heads: self.heads.clone() }
    }

    /// The factors start at zero.
    pub fn dequantise(file: &ThreatFile) -> Self {
        let hidden = file.shape.hidden();
        let mut model = Self::zeroed(file.shape);
        model.change(|values| {
            let (columns, heads) = values.split_at_mut(ROWS * hidden);
            let (rows, width) = (columns.as_chunks_mut::<COLUMN_UNITS>().0, hidden / COLUMN_UNITS);
            for (index, bytes) in file.rows.as_chunks().0.iter().enumerate() {
                rows[index % width * ROWS + index / width] =
                    bytes.map(|byte| f32::from(byte.cast_signed()) / f32::from(UNIT_SCALE));
            }
            for (values, head) in heads.chunks_mut(head_values(file.shape)).zip(&file.heads) {
                let first = head.first.as_flattened().iter();
                let first = first.map(|&weight| f32::from(weight) / f32::from(FIRST_SCALE));
                values.copy_from_slice(&first.chain(head.tail.values()).collect::<Vec<_>>());
            }
        });
        model
    }
}

pub fn head_values(shape: Shape) -> usize {
    shape.first_inputs() * FIRST_UNITS + Tail::LENGTH
}
