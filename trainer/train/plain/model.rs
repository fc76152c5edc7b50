//! The plain network in floating point, and its conversion to and from the engine's integers.

use bytemuck::{Pod, Zeroable};
use lucena::internals::network::{
    BIAS_ROW, HIDDEN_SCALE, HIDDEN_STEP, MOST_BUCKETS, OUTPUT_SCALE, PlainFile, Shape,
};
use rand::{Rng, RngExt};

/// The part of a row that the kernels keep in registers.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tile(pub [[f32; 16]; HIDDEN_STEP / 16]);

const _: () = assert!(MOST_BUCKETS <= HIDDEN_STEP, "the output biases share one tile");

/// A number for each weight of a network: the weights themselves, or their gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct PlainModel {
    pub shape: Shape,
    /// The rows in the order of the network's file, then one tile that holds the output biases.
    tiles: Vec<Tile>,
}

impl PlainModel {
    pub fn zeroed(shape: Shape) -> Self {
        Self { shape, tiles: vec![Tile::zeroed(); shape.rows() * shape.hidden() / HIDDEN_STEP + 1] }
    }

    /// Small random weights, with biases that start most units inside their active range.
    pub fn random(shape: Shape, random: &mut impl Rng) -> Self {
        let mut model = Self::zeroed(shape);
        let output_range = 1.0 / (shape.hidden() as f32).sqrt();
        let rows = model.values_mut().chunks_exact_mut(shape.hidden()).take(shape.rows());
        for (index, row) in rows.enumerate() {
            row.fill_with(|| match index {
                ..BIAS_ROW => random.random_range(-0.04..0.04),
                BIAS_ROW => 0.2,
                _ => random.random_range(-output_range..output_range),
            });
        }
        model
    }

    /// The tiles in a row.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.shape.hidden() / HIDDEN_STEP
    }

    #[inline(always)]
    pub fn tile(&self, row: usize, column: usize) -> &Tile {
        &self.tiles[row * self.width() + column]
    }

    #[inline(always)]
    pub fn tile_mut(&mut self, row: usize, column: usize) -> &mut Tile {
        let width = self.width();
        &mut self.tiles[row * width + column]
    }

    /// Where a bucket's output bias is among the values.
    #[inline(always)]
    pub fn output_bias_index(&self, bucket: usize) -> usize {
        self.shape.rows() * self.shape.hidden() + bucket
    }

    #[inline(always)]
    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.tiles)
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.tiles)
    }

    /// What the value at `index` is multiplied by in the engine.
    fn scale(&self, index: usize) -> f32 {
        match index / self.shape.hidden() {
            ..=BIAS_ROW => HIDDEN_SCALE.into(),
            row if row < self.shape.rows() => OUTPUT_SCALE.into(),
            _ => f32::from(HIDDEN_SCALE) * f32::from(OUTPUT_SCALE),
        }
    }

    pub fn quantise(&self) -> PlainFile {
        let rounded = |index: usize| (self.values()[index] * self.scale(index)).round();
        let biases = self.output_bias_index(0)..self.output_bias_index(self.shape.buckets());
        PlainFile {
            shape: self.shape,
            weights: (0..biases.start).map(|index| rounded(index) as i16).collect(),
            output_biases: biases.map(|index| rounded(index) as i32).collect(),
        }
    }

    pub fn dequantise(file: &PlainFile) -> Self {
        let mut model = Self::zeroed(file.shape);
        let weights = file.weights.iter().map(|&weight| f32::from(weight));
        for (index, value) in
            weights.chain(file.output_biases.iter().map(|&bias| bias as f32)).enumerate()
        {
            model.values_mut()[index] = value / model.scale(index);
        }
        model
    }
}
