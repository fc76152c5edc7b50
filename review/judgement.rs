//! The rule by which moves are judged: the winning chances that they lose.

/// The typical loss, in percentage points, that divides accuracy by e.
const ACCURACY_SCALE: f64 = 25.0;

/// How bad a move is. The order is mildest to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Judgement {
    /// It loses 5 percentage points of winning chances, or more.
    Inaccuracy,
    /// It loses 10 or more.
    Mistake,
    /// It loses 15 or more.
    Blunder,
}

impl Judgement {
    /// From mildest to worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub(super) fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|judgement| loss >= judgement.least_loss())
    }

    pub(super) fn least_loss(self) -> f64 {
        [5.0, 10.0, 15.0][self as usize]
    }

    /// Its numeric annotation glyph in PGN.
    pub fn nag(self) -> u16 {
        [6, 2, 4][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// `inaccuracy`, `mistake` or `blunder`.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub(super) fn with_article(self) -> &'static str {
        ["an inaccuracy", "a mistake", "a blunder"][self as usize]
    }
}

/// The losses of some moves, from which their accuracy follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Losses {
    count: usize,
    sum_of_squares: f64,
}

impl Losses {
    pub fn add(&mut self, loss: f64) {
        self.count += 1;
        self.sum_of_squares += loss * loss;
    }

    /// In percent. It takes the root mean square, so that forty quiet moves do not hide a blunder.
    pub fn accuracy(self) -> Option<f64> {
        let typical_loss = (self.sum_of_squares / self.count as f64).sqrt();
        (self.count > 0).then(|| 100.0 * (-typical_loss / ACCURACY_SCALE).exp())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accuracy_falls_from_a_hundred_with_the_root_mean_square_loss() {
        let accuracy = |each: &[f64]| {
            let mut losses = Losses::default();
            each.iter().for_each(|&loss| losses.add(loss));
            losses.accuracy()
        };
        assert_eq!(accuracy(&[]), None);
        assert_eq!(accuracy(&[0.0; 9]), Some(100.0));
        assert_eq!(accuracy(&[50.0, 0.0, 0.0, 0.0]).map(f64::round), Some(37.0));
    }
}
