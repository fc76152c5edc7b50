use std::sync::Arc;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;

use crate::limits::PASSWORD_CHARACTERS;
use crate::refusal::Refusal;

/// Argon2id's output with its salt and parameters, as a PHC string.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PasswordHash(pub String);

/// Hashes one password at a time, away from the threads that run games. Each takes 19 MiB.
pub struct Passwords {
    turn: Arc<Semaphore>,
}

impl Passwords {
    pub fn new() -> Self {
        Self { turn: Arc::new(Semaphore::new(1)) }
    }

    pub async fn hash(&self, password: String) -> Result<PasswordHash, Refusal> {
        if !PASSWORD_CHARACTERS.contains(&password.chars().count()) {
            let (shortest, longest) = PASSWORD_CHARACTERS.into_inner();
            let message = format!("a password has {shortest} to {longest} characters");
            return Err(Refusal::invalid(message));
        }
        let salt: [u8; 16] = rand::random();
        self.in_turn(move |argon| argon.hash_password_with_salt(password.as_bytes(), &salt).ok())
            .await
            .map(|hash| PasswordHash(hash.to_string()))
            .ok_or_else(|| Refusal::invalid("that password could not be hashed"))
    }

    pub async fn verify(&self, password: String, hash: PasswordHash) -> bool {
        self.in_turn(move |argon| argon.verify_password(password.as_bytes(), hash.0.as_str()).ok())
            .await
            .is_some()
    }

    async fn in_turn<Value: Send + 'static>(
        &self,
        work: impl FnOnce(Argon2) -> Option<Value> + Send + 'static,
    ) -> Option<Value> {
        // The work holds the turn, because it goes on even if its request is dropped.
        let turn = Arc::clone(&self.turn).acquire_owned().await.ok()?;
        let task = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work(Argon2::default())
        });
        task.await.ok()?
    }
}
