//! The main margins and reductions of the search, in one table.
//!
//! Margins are in the evaluation's raw units and depths in plies, unless a name or a comment gives
//! another unit. A weight of history is what 1024 points of it are worth. Each parameter is a
//! constant, unless the `tune` feature makes it a variable that UCI options can set.
//! `benches/spsa.py` reads the ranges from here, and writes the tuned values back.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering};

/// A number of the search that a tuner may change. The change holds for the whole process.
#[cfg(feature = "tune")]
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Parameter {
    pub name: &'static str,
    pub default: i32,
    pub minimum: i32,
    pub maximum: i32,
    value: &'static AtomicI32,
}

#[cfg(feature = "tune")]
impl Parameter {
    /// Sets the value, clamped to its range.
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(self.minimum, self.maximum), Ordering::Relaxed);
    }
}

macro_rules! parameters {
    ($($name:ident = $default:literal in $minimum:literal..=$maximum:literal;)*) => {
        $(
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                $default
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            $(pub static $name: super::AtomicI32 = super::AtomicI32::new($default);)*
        }

        /// Every parameter of the search.
        #[cfg(feature = "tune")]
        pub static PARAMETERS: &[Parameter] = &[$(Parameter {
            name: stringify!($name),
            default: $default,
            minimum: $minimum,
            maximum: $maximum,
            value: &values::$name,
        }),*];
    };
}

parameters! {
    aspiration_window = 34 in 8..=70;
    aspiration_narrowing_percent = 43 in 0..=70;
    aspiration_growth_percent = 57 in 20..=120;

    reverse_futility_margin = 60 in 0..=160;
    reverse_futility_growth_tenths = 140 in 0..=250;
    reverse_futility_improving = 67 in 0..=140;
    reverse_futility_correction_percent = 52 in 0..=200;
    reverse_futility_safety = 42 in 0..=120;
    reverse_futility_danger = 95 in 0..=300;
    razoring_margin = 396 in 120..=600;
    null_move_margin = 290 in -200..=400;
    null_move_margin_per_ply = 30 in 0..=60;
    null_move_surplus_divisor = 211 in 80..=400;
    probcut_margin = 186 in 100..=400;
    hindsight_reduction_margin = 243 in 20..=300;

    // These three count hundredths of a move.
    late_move_base = 607 in 100..=1000;
    late_move_growth = 130 in 40..=200;
    late_move_history = 20 in 0..=80;
    late_move_percent = 58 in 25..=100;
    futility_base = 109 in 0..=400;
    futility_margin = 143 in 40..=200;
    futility_history = 13 in 0..=60;
    futility_correction_percent = 73 in 0..=200;
    capture_futility_margin = 250 in 30..=300;
    history_pruning_margin = 4770 in 800..=6000;
    quiet_exchange_margin = 28 in 8..=60;
    tactical_exchange_margin = 112 in 40..=180;
    tactical_exchange_history = 18 in 0..=60;
    quiescence_futility_margin = 212 in 50..=500;
    quiescence_exchange_margin = 49 in 0..=150;
    quiescence_gain_percent = 240 in 80..=300;

    // Reductions, and the reliefs that take from them, in 1024ths of a ply.
    quiet_reduction = 1825 in 200..=3000;
    tactical_reduction = 20 in -1000..=2000;
    depth_reduction = 328 in 0..=900;
    lateness_reduction = 192 in 0..=700;
    quiet_history_relief = 122 in 30..=350;
    tactical_history_relief = 168 in 0..=350;
    cut_node_reduction = 1032 in 0..=3000;
    unguided_cut_reduction = 686 in 0..=3000;
    former_pv_relief = 1582 in 0..=2500;
    pv_relief = 1342 in 0..=3000;
    improvement_relief = 479 in 0..=1200;
    // For every 16 units of the correction.
    correction_relief = 93 in 0..=320;
    failed_entry_reduction = 791 in 0..=1500;
    deep_entry_relief = 245 in 0..=1500;
    tactical_table_move_reduction = 623 in 0..=2000;
    many_cutoffs_reduction = 683 in 0..=2500;
    raised_alpha_reduction = 616 in 0..=2000;
    check_relief = 2100 in 0..=2500;
    early_root_relief = 447 in 0..=2000;
    first_move_threshold = 3564 in 1500..=7000;
    deeper_search_margin = 41 in 15..=120;
    shallower_search_margin = 16 in 0..=30;

    // A lesson's weight is its depth, in hundredths of a ply, less the offset and up to a limit.
    history_depth_offset = 13 in 0..=90;
    history_reward_limit = 826 in 300..=1500;
    history_penalty_limit = 310 in 200..=1500;
    // Points of history for each ply of that weight.
    quiet_bonus = 508 in 50..=700;
    quiet_penalty = 370 in 50..=900;
    continuation_bonus = 359 in 50..=700;
    continuation_penalty = 504 in 50..=1000;
    tactical_bonus = 194 in 50..=700;
    tactical_penalty = 480 in 50..=900;
    penalty_fading_percent = 9 in 0..=30;
    table_cutoff_percent = 49 in 0..=150;
    retry_percent = 45 in 0..=150;
    refutation_percent = 49 in 0..=150;
    fail_low_percent = 77 in 0..=150;
    fail_low_lateness_percent = 79 in 0..=200;
    fail_low_surprise_percent = 118 in 0..=300;
    fail_low_tactical_percent = 37 in 0..=150;
    evaluation_history_scale = 9 in 0..=20;
    threat_ordering_bonus = 10699 in 0..=20000;
    check_ordering_bonus = 7784 in 0..=20000;
    good_capture_history_divisor = 30 in 16..=100;

    piece_correction_weight = 50 in 10..=200;
    move_correction_weight = 73 in 0..=200;
    older_move_correction_weight = 65 in 0..=200;
    correction_learning_percent = 190 in 20..=400;

    // Set by hand: short games say nothing of mates, of deep searches or of the clock.
    aspiration_depth = 4 in 2..=8;
    aspiration_reduction = 3 in 0..=8;
    aspiration_stability_limit = 4 in 1..=8;
    // Large scores swing more: the window grows by the square of the score, over this.
    aspiration_swing_divisor = 16384 in 4096..=65536;
    root_ordering_depth = 5 in 1..=20;
    wary_depth = 6 in 2..=12;
    wary_score = 800 in 400..=2000;
    wary_draw_depth = 14 in 8..=30;
    wary_flights = 2 in 0..=4;
    cornering_attacks = 2 in 1..=9;
    wary_relief = 1000 in 0..=2000;

    reverse_futility_depth = 7 in 4..=14;
    razoring_depth = 4 in 1..=7;
    razoring_alpha_limit = 2000 in 500..=4000;
    null_move_depth = 3 in 2..=5;
    null_move_reduction = 5 in 2..=7;
    null_move_depth_divisor = 3 in 2..=6;
    null_move_surplus_limit = 3 in 1..=6;
    null_move_verification_depth = 14 in 8..=20;
    null_move_verification_percent = 75 in 25..=100;
    probcut_depth = 5 in 5..=8;
    probcut_reduction = 4 in 3..=4;
    probcut_gain_percent = 50 in 0..=100;
    internal_reduction_depth = 4 in 2..=8;
    hindsight_extension_reduction = 2 in 1..=5;
    futility_depth = 8 in 4..=12;
    history_pruning_depth = 4 in 2..=7;
    // Before the quiet moves are ranked, the best of them is granted this history.
    unranked_history = 6000 in 0..=16000;
    quiescence_check_flights = 1 in -1..=8;
    quiescence_move_limit = 3 in 2..=8;
    costly_evasion_margin = 250 in 50..=600;
    free_capture_plies = 6 in 2..=20;

    first_move_depth = 3 in 2..=8;
    early_root_moves = 3 in 1..=8;
    // More cutoffs than this among a node's children suggest that its other moves fail too.
    many_cutoffs = 2 in 1..=6;
    improvement_limit = 200 in 50..=600;
    correction_relief_limit = 2048 in 0..=4096;
    deeper_search_margin_per_ply = 2 in 0..=8;
    evaluation_history_limit = 150 in 50..=400;
    // A move that gains this much is as surprising as any, and one this far down the list as late.
    surprising_gain = 256 in 50..=800;
    late_number = 8 in 2..=20;

    extension_score_limit = 1500 in 500..=32000;
    singular_depth = 5 in 4..=10;
    // The stored search may be this much shallower than the node, and still be trusted.
    singular_depth_slack = 3 in 1..=5;
    // These three are in sixteenths of a unit, for each ply.
    singular_margin = 20 in 4..=60;
    exact_singular_margin = 10 in 0..=60;
    former_pv_singular_margin = 16 in 0..=60;
    extension_correction_percent = 15 in 0..=80;
    double_extension_margin = 20 in 0..=80;
    pv_extension_margin = 250 in 0..=600;
    triple_extension_margin = 90 in 40..=200;
    surprise_extension_margin = 40 in 0..=4000;
    rivalled_move_reduction = 2 in 0..=3;

    most_moves_to_plan_for = 27 in 16..=50;
    fewest_moves_to_plan_for = 18 in 12..=30;
    increment_percent = 75 in 40..=100;
    hard_limit_percent = 900 in 200..=1500;
    effort_base_percent = 215 in 150..=300;
    effort_scale_percent = 150 in 80..=200;
    unstable_move_percent = 135 in 100..=200;
    stability_step_percent = 7 in 2..=10;
    falling_score_divisor = 120 in 50..=400;
}
