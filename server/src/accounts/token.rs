use blake2::{Blake2s256, Digest};
use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};

/// A secret that cannot be guessed: the value of a cookie, or the end of a challenge's link.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Token(pub String);

/// What is stored for a session, so that a copy of the database signs nobody in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenHash(pub [u8; 32]);

impl Token {
    /// 24 letters and digits hold 142 bits.
    const LENGTH: usize = 24;

    pub fn random() -> Self {
        Self(Alphanumeric.sample_string(&mut rand::rng(), Self::LENGTH))
    }

    pub fn hash(&self) -> TokenHash {
        TokenHash(Blake2s256::digest(&self.0).into())
    }
}
