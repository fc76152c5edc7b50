//! Which vector instructions the kernels use. One binary holds every level, and picks at run time.

use std::{env, fmt};

use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64, i16x32, u8x64};
use once_cell::sync::Lazy;

use crate::text::excerpt;

/// Evaluates an expression that is compiled with the instructions of `simd`'s level, as is whatever
/// it inlines. The `#[simd]` attribute does the same, but would cost every user five more crates.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            move || $body,
        )
    };
}
pub(crate) use vectorized;

/// A vector instruction set that this CPU has. Every level computes the same integers.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    level: Level,
}

/// `LUCENA_SIMD` holds something that is no level's name.
#[derive(Clone, Debug, thiserror::Error)]
#[error("LUCENA_SIMD is {0:?}, but the levels are {names}", names = NAMES.join(", "))]
pub struct UnknownSimdLevel(String);

/// Every level, best first within its architecture.
const NAMES: [&str; 6] = ["avx512", "avx2", "sse4.2", "sse2", "neon", "baseline"];

static CHOSEN: Lazy<Result<SimdLevel, UnknownSimdLevel>> = Lazy::new(|| {
    let setting = env::var_os("LUCENA_SIMD").unwrap_or_default();
    SimdLevel::at_most(&setting.to_string_lossy())
});

impl SimdLevel {
    /// The levels that this CPU can run, best first. There is at least one.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", best.as_sse2().map(Level::Sse2)),
            ("baseline", best.is_fallback().then_some(best)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels =
            [(if cfg!(target_arch = "aarch64") { "neon" } else { "baseline" }, Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The best level, unless `LUCENA_SIMD` names a lower one.
    pub fn chosen() -> Self {
        CHOSEN.clone().unwrap_or_else(|_| Self::available()[0])
    }

    /// Fails if `LUCENA_SIMD` cannot be understood, so that a program can say so.
    pub fn check_environment() -> Result<(), UnknownSimdLevel> {
        CHOSEN.clone().map(drop)
    }

    /// The best available level that is no higher than the named one. An empty name sets no limit.
    fn at_most(name: &str) -> Result<Self, UnknownSimdLevel> {
        let plain = |name: &str| name.to_ascii_lowercase().replace(['-', '_', '.', ' '], "");
        let place = |name: &str| NAMES.iter().position(|known| plain(known) == plain(name));
        if !name.is_empty() && place(name).is_none() {
            return Err(UnknownSimdLevel(excerpt(name)));
        }
        let levels = Self::available();
        let allowed = levels.iter().find(|level| place(level.name) >= place(name));
        Ok(*allowed.unwrap_or(&levels[levels.len() - 1]))
    }

    /// The name that `LUCENA_SIMD` takes.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The value for `fearless_simd::dispatch!`.
    #[inline]
    pub fn level(self) -> Level {
        self.level
    }
}

/// `Level` has no case for AVX-512 on other processors.
#[inline(always)]
pub(super) fn is_avx512(level: Level) -> bool {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => true,
        _ => false,
    }
}

/// Starts loading a value into the cache, where the processor has a way to ask for that.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch<T>(level: Level, value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = level.as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn prefetch_line(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        prefetch_line(sse2, std::ptr::from_ref(value).cast());
    }
}

/// Multiplies bytes by signed bytes, and adds each two neighbours. Their sum must fit in 16 bits.
#[inline(always)]
pub(crate) fn byte_dot_product<S: Simd>(bytes: u8x64<S>, weights: i8x64<S>) -> i16x32<S> {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{__m256i, __m512i, _mm256_maddubs_epi16, _mm512_maddubs_epi16};

        use bytemuck::must_cast;
        fearless_simd::kernel!(
            #[inline(always)]
            fn whole(avx512: Avx512, bytes: __m512i, weights: __m512i) -> __m512i {
                _mm512_maddubs_epi16(bytes, weights)
            }
        );
        fearless_simd::kernel!(
            #[inline(always)]
            fn halves(avx2: Avx2, bytes: [__m256i; 2], weights: [__m256i; 2]) -> [__m256i; 2] {
                [
                    _mm256_maddubs_epi16(bytes[0], weights[0]),
                    _mm256_maddubs_epi16(bytes[1], weights[1]),
                ]
            }
        );
        let (simd, bytes, weights) = (bytes.simd, bytes.to_array(), weights.to_array());
        if let Some(avx512) = simd.level().as_avx512() {
            return i16x32::load_array(
                simd,
                must_cast(whole(avx512, must_cast(bytes), must_cast(weights))),
            );
        } else if let Some(avx2) = simd.level().as_avx2() {
            return i16x32::load_array(
                simd,
                must_cast(halves(avx2, must_cast(bytes), must_cast(weights))),
            );
        }
    }
    let (bytes, weights): (i16x32<S>, i16x32<S>) = (bytes.bitcast(), weights.bitcast());
    (bytes & 0xff) * (weights << 8 >> 8) + (bytes >> 8 & 0xff) * (weights >> 8)
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}
