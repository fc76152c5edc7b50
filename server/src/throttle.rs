//! Limits on how often something may happen, and on how many may be open at once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::lock;
use crate::refusal::{Code, Refusal};

/// A burst at once, and after it one in each interval.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    burst: u32,
    interval: Duration,
}

impl Rate {
    pub const fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval }
    }
}

/// One party's use of a rate: a token bucket, kept as the moment at which it is full again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bucket {
    full_at: Option<Instant>,
}

impl Bucket {
    /// Takes a token, or says how long to wait for more of `what`.
    pub fn take(&mut self, rate: Rate, what: &str, now: Instant) -> Result<(), Refusal> {
        let full_at = self.full_at.unwrap_or(now).max(now) + rate.interval;
        let wait = (full_at - now).saturating_sub(rate.interval * rate.burst);
        if !wait.is_zero() {
            let seconds = wait.as_millis().div_ceil(1000).max(1);
            let message = format!("too many {what}; try again in {seconds} s");
            return Err(Refusal::new(Code::TooFast, message));
        }
        self.full_at = Some(full_at);
        Ok(())
    }
}

/// A bucket for each key.
pub struct Throttle<Key> {
    rate: Rate,
    what: &'static str,
    buckets: Mutex<HashMap<Key, Bucket>>,
}

impl<Key: Eq + Hash> Throttle<Key> {
    pub fn new(rate: Rate, what: &'static str) -> Self {
        Self { rate, what, buckets: Mutex::default() }
    }

    pub fn take(&self, key: Key, now: Instant) -> Result<(), Refusal> {
        let mut buckets = lock(&self.buckets);
        // A full bucket is as good as none. Dropping those before the map grows keeps it small.
        if buckets.len() == buckets.capacity() {
            buckets.retain(|_, bucket| bucket.full_at > Some(now));
            let kept = buckets.len();
            buckets.reserve(kept);
        }
        buckets.entry(key).or_default().take(self.rate, self.what, now)
    }

    pub fn forgive(&self, key: &Key) {
        lock(&self.buckets).remove(key);
    }
}

/// At most so many places for each key.
pub struct Quota<Key> {
    limit: usize,
    taken: Arc<Mutex<HashMap<Key, usize>>>,
}

/// A place in a [`Quota`], given back when it is dropped.
pub struct Place<Key: Eq + Hash> {
    key: Key,
    taken: Arc<Mutex<HashMap<Key, usize>>>,
}

impl<Key: Copy + Eq + Hash> Quota<Key> {
    pub fn new(limit: usize) -> Self {
        Self { limit, taken: Arc::default() }
    }

    /// Takes a place, or says that there are too many of `what`.
    pub fn take(&self, key: Key, what: &str) -> Result<Place<Key>, Refusal> {
        let mut taken = lock(&self.taken);
        let count = taken.entry(key).or_default();
        if *count >= self.limit {
            let message = format!("too many {what}; the limit is {}", self.limit);
            return Err(Refusal::new(Code::TooMany, message));
        }
        *count += 1;
        Ok(Place { key, taken: Arc::clone(&self.taken) })
    }
}

impl<Key: Eq + Hash> Drop for Place<Key> {
    fn drop(&mut self) {
        let mut taken = lock(&self.taken);
        match taken.get_mut(&self.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(taken.remove(&self.key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_mins(1);

    #[test]
    fn a_burst_is_followed_by_one_in_each_interval() {
        let throttle = Throttle::new(Rate::new(3, MINUTE), "tries");
        let start = Instant::now();
        let allowed = |now| (0..10).filter(|_| throttle.take("key", now).is_ok()).count();
        assert_eq!(allowed(start), 3);
        let refusal = throttle.take("key", start + MINUTE / 4).unwrap_err();
        assert_eq!(refusal.message, "too many tries; try again in 45 s");
        assert!(throttle.take("other", start).is_ok());
        assert_eq!(allowed(start + MINUTE), 1);
        assert_eq!(allowed(start + 100 * MINUTE), 3);
    }

    #[test]
    fn idle_keys_are_forgotten() {
        let throttle = Throttle::new(Rate::new(1, MINUTE), "tries");
        let start = Instant::now();
        for key in 0..10_000 {
            throttle.take(key, start + key * MINUTE).unwrap();
        }
        assert!(lock(&throttle.buckets).len() < 10);
    }

    #[test]
    fn a_place_is_free_again_once_dropped() {
        let quota = Quota::new(2);
        let [first, _second] = [(); 2].map(|()| quota.take('a', "seats").unwrap());
        assert_eq!(quota.take('a', "seats").err().unwrap().code, Code::TooMany);
        assert!(quota.take('b', "seats").is_ok());
        drop(first);
        assert!(quota.take('a', "seats").is_ok());
    }
}
