//! Aspiration: a bet that an iteration will score about as the last ones did. A narrow window makes
//! it cheaper, and is widened each time that the bet fails.

use crate::search::score::{INFINITE, is_decisive};
use crate::search::{Bound, parameters};

/// The running mean of a line's scores, which swing between odd and even depths.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    mean: Option<i32>,
    stability: i32,
}

impl Forecast {
    pub fn update(&mut self, score: i32) {
        let is_near = |mean: i32| (score - mean).abs() < parameters::aspiration_window() / 2;
        self.stability = if self.mean.is_some_and(is_near) {
            parameters::aspiration_stability_limit().min(self.stability + 1)
        } else {
            0
        };
        let mean = self.mean.map_or(score, |mean| mean.midpoint(score));
        self.mean = (!is_decisive(score)).then_some(mean);
    }

    pub fn window(&self, depth: i32) -> Window {
        let Some(mean) = self.mean.filter(|_| depth >= parameters::aspiration_depth()) else {
            return Window { alpha: -INFINITE, beta: INFINITE, width: 0, reduction: 0 };
        };
        let width =
            parameters::aspiration_window() + mean * mean / parameters::aspiration_swing_divisor();
        let narrowing = parameters::aspiration_narrowing_percent() * self.stability
            / parameters::aspiration_stability_limit();
        let width = width - width * narrowing / 100;
        Window { alpha: edge(mean - width), beta: edge(mean + width), width, reduction: 0 }
    }
}

pub struct Window {
    pub alpha: i32,
    pub beta: i32,
    width: i32,
    /// A move that looks better than expected is confirmed sooner by a shallower search.
    pub reduction: i32,
}

impl Window {
    /// Moves the edge that `score` has passed. It is never opened at once, since a search between
    /// a small score and a known win would have to tell every move's worth exactly.
    pub fn widen(&mut self, score: i32, bound: Bound) {
        self.width += 1 + self.width * parameters::aspiration_growth_percent() / 100;
        if bound == Bound::Upper {
            self.beta = self.alpha.midpoint(self.beta);
            (self.alpha, self.reduction) = (edge(score - self.width), 0);
        } else {
            self.beta = edge(score + self.width);
            let reduction = (self.reduction + 1).min(parameters::aspiration_reduction());
            self.reduction = if is_decisive(score) { 0 } else { reduction };
        }
    }
}

/// No margin means anything among proven scores, so a window that reaches them takes them all in.
fn edge(score: i32) -> i32 {
    if is_decisive(score) { score.signum() * INFINITE } else { score }
}
