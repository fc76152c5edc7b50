//! The main margins and reductions of the search, in one table.
//!
//! Margins are in the evaluation's raw units, and reductions in 1024ths of a ply. Each parameter is
//! a constant, unless the `tune` feature makes it a variable that UCI options can set.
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
    aspiration_window = 36 in 8..=70;
    aspiration_narrowing_percent = 42 in 0..=70;
    aspiration_growth_percent = 56 in 20..=120;

    reverse_futility_margin = 74 in 0..=160;
    reverse_futility_growth_tenths = 66 in 0..=250;
    reverse_futility_improving = 65 in 0..=140;
    reverse_futility_correction_percent = 59 in 0..=200;
    reverse_futility_safety = 40 in 0..=120;
    reverse_futility_danger = 96 in 0..=300;
    razoring_margin = 380 in 120..=600;
    null_move_margin = 281 in -200..=400;
    null_move_margin_per_ply = 16 in 0..=60;
    null_move_surplus_divisor = 211 in 80..=400;
    probcut_margin = 182 in 100..=400;
    hindsight_reduction_margin = 241 in 20..=300;

    late_move_base = 636 in 100..=1000;
    late_move_growth = 124 in 40..=200;
    late_move_history = 22 in 0..=80;
    late_move_percent = 58 in 25..=100;
    futility_base = 157 in 0..=400;
    futility_margin = 143 in 40..=200;
    futility_history = 13 in 0..=60;
    futility_correction_percent = 67 in 0..=200;
    capture_futility_margin = 164 in 30..=300;
    capture_futility_gain_percent = 10 in 0..=250;
    history_pruning_margin = 4984 in 800..=6000;
    quiet_exchange_margin = 27 in 8..=60;
    tactical_exchange_margin = 104 in 40..=180;
    quiet_exchange_history = 1 in 0..=40;
    tactical_exchange_history = 18 in 0..=60;
    quiescence_futility_margin = 191 in 50..=500;
    quiescence_exchange_margin = 50 in 0..=150;
    quiescence_gain_percent = 233 in 80..=300;

    quiet_reduction = 1762 in 200..=3000;
    tactical_reduction = 83 in -1000..=2000;
    depth_reduction = 303 in 0..=900;
    lateness_reduction = 180 in 0..=700;
    quiet_history_relief = 125 in 30..=350;
    tactical_history_relief = 172 in 0..=350;
    cut_node_reduction = 1038 in 0..=3000;
    unguided_cut_reduction = 626 in 0..=3000;
    former_pv_relief = 1531 in 0..=2500;
    pv_relief = 1474 in 0..=3000;
    deficit_reduction = 95 in 0..=1200;
    improvement_relief = 460 in 0..=1200;
    correction_relief = 103 in 0..=320;
    failed_entry_reduction = 778 in 0..=1500;
    deep_entry_relief = 252 in 0..=1500;
    tactical_table_move_reduction = 687 in 0..=2000;
    many_cutoffs_reduction = 716 in 0..=2500;
    raised_alpha_reduction = 700 in 0..=2000;
    check_relief = 1234 in 0..=2500;
    early_root_relief = 424 in 0..=2000;
    first_move_threshold = 3379 in 1500..=7000;
    deeper_search_margin = 39 in 15..=120;
    shallower_search_margin = 16 in 0..=30;

    history_depth_offset = 14 in 0..=90;
    history_reward_limit = 808 in 300..=1500;
    history_penalty_limit = 301 in 200..=1500;
    quiet_bonus = 478 in 50..=700;
    quiet_penalty = 318 in 50..=900;
    continuation_bonus = 378 in 50..=700;
    continuation_penalty = 549 in 50..=1000;
    tactical_bonus = 221 in 50..=700;
    tactical_penalty = 511 in 50..=900;
    penalty_fading_percent = 9 in 0..=30;
    table_cutoff_percent = 54 in 0..=150;
    retry_percent = 53 in 0..=150;
    refutation_percent = 58 in 0..=150;
    fail_low_percent = 78 in 0..=150;
    fail_low_lateness_percent = 81 in 0..=200;
    fail_low_surprise_percent = 114 in 0..=300;
    fail_low_tactical_percent = 41 in 0..=150;
    evaluation_history_scale = 9 in 0..=20;
    threat_ordering_bonus = 10455 in 0..=20000;
    check_ordering_bonus = 8491 in 0..=20000;
    good_capture_history_divisor = 26 in 16..=100;

    pawn_correction_weight = 13 in 10..=200;
    piece_correction_weight = 49 in 10..=200;
    move_correction_weight = 64 in 0..=200;
    older_move_correction_weight = 61 in 0..=200;
    correction_learning_percent = 202 in 20..=400;

    // Set by hand: short games say nothing of mates, of deep searches or of the clock.
    aspiration_depth = 4 in 2..=8;
    aspiration_reduction = 3 in 0..=8;
    root_ordering_depth = 5 in 1..=20;
    wary_depth = 6 in 2..=12;
    wary_score = 800 in 400..=2000;
    wary_draw_depth = 14 in 8..=30;
    wary_flights = 2 in 0..=4;
    cornering_attacks = 2 in 1..=9;
    wary_relief = 1000 in 0..=2000;

    reverse_futility_depth = 9 in 4..=14;
    razoring_depth = 4 in 1..=7;
    razoring_alpha_limit = 2000 in 500..=4000;
    null_move_depth = 3 in 2..=5;
    null_move_reduction = 5 in 2..=7;
    null_move_depth_divisor = 3 in 2..=6;
    null_move_verification_depth = 14 in 8..=20;
    probcut_depth = 5 in 5..=8;
    internal_reduction_depth = 4 in 2..=8;
    hindsight_extension_reduction = 2 in 1..=5;
    futility_depth = 8 in 4..=12;
    history_pruning_depth = 4 in 2..=7;
    quiescence_check_flights = 1 in -1..=8;
    quiescence_move_limit = 3 in 2..=8;
    costly_evasion_margin = 250 in 50..=600;
    free_capture_plies = 6 in 2..=20;

    extension_score_limit = 1500 in 500..=32000;
    singular_depth = 5 in 4..=10;
    singular_margin = 20 in 4..=60;
    exact_singular_margin = 10 in 0..=60;
    former_pv_singular_margin = 16 in 0..=60;
    extension_correction_percent = 15 in 0..=80;
    double_extension_margin = 20 in 0..=80;
    pv_extension_margin = 250 in 0..=600;
    triple_extension_margin = 90 in 40..=200;
    surprise_extension_margin = 40 in 0..=4000;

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
