//! The arithmetic that every fit shares.

/// The logistic function, which turns a score into an expected result.
#[inline(always)]
pub fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

/// The squared error of an output against a target result, and its derivative by the output.
#[inline(always)]
pub fn loss_and_derivative(output: f32, target: f32) -> (f32, f32) {
    let predicted = sigmoid(output);
    let error = predicted - target;
    (error * error, 2.0 * error * predicted * (1.0 - predicted))
}

/// The mean loss of a batch: of squared errors, or the Cauchy loss.
#[derive(Clone, Copy)]
pub struct BatchLoss {
    share: f32,
    /// One over the squared error at which a sample counts half.
    damping: f32,
}

impl BatchLoss {
    /// A shallow game is full of blunders, so a few targets are far off. With a `tolerance` they
    /// count for less, as under the Cauchy loss: an error of that size counts half.
    pub fn new(samples: usize, tolerance: Option<f32>) -> Self {
        let damping = tolerance.map_or(0.0, |tolerance| tolerance.powi(-2));
        Self { share: 1.0 / samples as f32, damping }
    }

    /// A sample's part of the derivative, given its own squared error and the derivative of that.
    #[inline(always)]
    pub fn derivative(self, loss: f32, derivative: f32) -> f32 {
        self.share * derivative / (1.0 + self.damping * loss)
    }
}

/// A learning rate that falls along half a cosine, as `progress` goes from 0 to 1.
pub fn annealed(rate: f32, progress: f32) -> f32 {
    const FINAL_SHARE: f32 = 0.01;
    let share = 0.5 + 0.5 * (progress * std::f32::consts::PI).cos();
    rate * (FINAL_SHARE + (1.0 - FINAL_SHARE) * share)
}

/// The point near `start` where `cost` is least, by steps along each axis that halve when none helps.
pub fn minimise<const N: usize>(start: [f64; N], cost: impl Fn([f64; N]) -> f64) -> [f64; N] {
    const MOST_ROUNDS: usize = 1000;
    let (mut best, mut least) = (start, cost(start));
    let mut factor = 0.25_f64;
    for _ in 0..MOST_ROUNDS {
        let before = least;
        for (axis, direction) in (0..N).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let mut trial = best;
            trial[axis] *= (direction * factor).exp();
            let trial_cost = cost(trial);
            if trial_cost < least {
                (best, least) = (trial, trial_cost);
            }
        }
        if least == before {
            factor /= 2.0;
        }
        if factor < 0.001 {
            break;
        }
    }
    best
}

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;

/// The AdamW optimiser: each weight moves by its gradient's running mean over its running size.
#[derive(Clone, Debug, PartialEq)]
pub struct Adam {
    pub momentum: Vec<f32>,
    pub variance: Vec<f32>,
    pub steps: u32,
}

impl Adam {
    pub fn new(weights: usize) -> Self {
        Self { momentum: vec![0.0; weights], variance: vec![0.0; weights], steps: 0 }
    }

    /// Takes one step, and keeps every weight within `limit` of zero.
    #[inline(always)]
    pub fn step(
        &mut self,
        weights: &mut [f32],
        gradient: &[f32],
        rate: f32,
        decay: f32,
        limit: f32,
    ) {
        let step = self.next_step(rate, decay);
        step.take(weights, gradient, [&mut self.momentum, &mut self.variance], limit);
    }

    /// Counts a step, which the caller takes for the weights that it chooses.
    pub fn next_step(&mut self, rate: f32, decay: f32) -> AdamStep {
        self.steps += 1;
        // Both averages start at zero, so early on they are too small by these factors.
        let bias_correction = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let size = rate * bias_correction(VARIANCE_DECAY).sqrt() / bias_correction(MOMENTUM_DECAY);
        AdamStep { size, shrink: 1.0 - rate * decay }
    }
}

/// One step of [`Adam`].
#[derive(Clone, Copy)]
pub struct AdamStep {
    size: f32,
    shrink: f32,
}

impl AdamStep {
    /// Moves some weights, given their momenta and variances.
    #[inline(always)]
    pub fn take(
        self,
        weights: &mut [f32],
        gradient: &[f32],
        [momenta, variances]: [&mut [f32]; 2],
        limit: f32,
    ) {
        for ((weight, &derivative), (momentum, variance)) in
            weights.iter_mut().zip(gradient).zip(momenta.iter_mut().zip(variances))
        {
            *momentum = flush(MOMENTUM_DECAY * *momentum + (1.0 - MOMENTUM_DECAY) * derivative);
            *variance = flush(
                VARIANCE_DECAY * *variance + (1.0 - VARIANCE_DECAY) * derivative * derivative,
            );
            let moved = *weight * self.shrink - self.size * *momentum / (variance.sqrt() + EPSILON);
            *weight = flush(moved).max(-limit).min(limit);
        }
    }
}

/// What gets no gradient decays into subnormal numbers, which are very slow on some processors.
#[inline(always)]
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-30 { 0.0 } else { value }
}
