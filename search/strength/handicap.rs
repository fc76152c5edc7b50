//! How much is held back at each rating.

/// What a rating lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    /// No new iteration starts after this many.
    pub nodes: u32,
    /// The largest error in judging a position, in raw units.
    pub misjudgement: u32,
    /// How much habits count.
    pub habit_percent: u32,
    /// The share of moves that are made at a glance, with no search.
    pub haste_percent: u32,
    /// The chance that a glance misses a capture or a mate that is neither plain nor obscure.
    pub oversight_percent: u32,
}

const fn row(rating: u32, values: [u32; 5]) -> (u32, Handicap) {
    let [nodes, misjudgement, habit_percent, haste_percent, oversight_percent] = values;
    (rating, Handicap { nodes, misjudgement, habit_percent, haste_percent, oversight_percent })
}

/// Levels 1 to 9, which play by the piece-square values.
pub const LEVELS: [(u32, Handicap); 9] = [
    row(600, [1, 520, 150, 85, 28]),
    row(850, [20, 390, 130, 72, 23]),
    row(1080, [72, 250, 100, 40, 16]),
    row(1290, [160, 210, 87, 27, 15]),
    row(1470, [340, 172, 74, 15, 14]),
    row(1650, [800, 139, 61, 7, 11]),
    row(1820, [2100, 107, 48, 3, 9]),
    row(1960, [7000, 74, 38, 1, 8]),
    row(2100, [38_000, 32, 27, 0, 0]),
];

/// Beyond those, piece-square values would need more nodes than a fast game has time for. The
/// frozen network needs far fewer.
pub const NETWORK_RATINGS: [(u32, Handicap); 4] = [
    row(2200, [25_000, 15, 0, 0, 0]),
    row(2400, [120_000, 7, 0, 0, 0]),
    row(2600, [380_000, 3, 0, 0, 0]),
    row(2800, [1_600_000, 1, 0, 0, 0]),
];

impl Handicap {
    /// The handicap between the two nearest rows, or that of the first or the last.
    pub fn at(rating: u32, rows: &[(u32, Self)]) -> Self {
        let rating = rating.clamp(rows[0].0, rows[rows.len() - 1].0);
        let upper = rows.partition_point(|row| row.0 < rating).max(1);
        let ((low, below), (high, above)) = (rows[upper - 1], rows[upper]);
        let blend = |value: fn(Self) -> u32| {
            (value(below) * (high - rating) + value(above) * (rating - low)) / (high - low)
        };
        Self {
            nodes: blend(|row| row.nodes),
            misjudgement: blend(|row| row.misjudgement),
            habit_percent: blend(|row| row.habit_percent),
            haste_percent: blend(|row| row.haste_percent),
            oversight_percent: blend(|row| row.oversight_percent),
        }
    }
}

/// The share of moves that the network plays. It takes over gradually, so the scale has no step.
pub fn network_share(rating: u32) -> f64 {
    let (none, all) = (LEVELS[LEVELS.len() - 1].0, NETWORK_RATINGS[0].0);
    f64::from(rating.clamp(none, all) - none) / f64::from(all - none)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_point_of_rating_changes_next_to_nothing() {
        for rating in 600..2800 {
            assert!((0.0..0.011).contains(&(network_share(rating + 1) - network_share(rating))));
            for rows in [&LEVELS[..], &NETWORK_RATINGS] {
                let [this, next] = [rating, rating + 1].map(|rating| Handicap::at(rating, rows));
                assert!((this.nodes..=this.nodes + this.nodes / 25 + 1).contains(&next.nodes));
            }
        }
        assert_eq!([2100, 2200].map(network_share), [0.0, 1.0]);
    }
}
