//! The members who are waiting for a match, and which of them go together.

use std::time::{Duration, Instant};

use crate::model::{Member, PlayerId, Terms};
use crate::pairing::{Candidate, Pairing};
use crate::protocol::Waiting;
use crate::refusal::Refusal;
use crate::room::SocketId;

/// A place in the queue. It lasts as long as the socket that asked for it.
pub struct Seek {
    pub waiting: Waiting,
    pub socket: SocketId,
    pub since: Instant,
}

impl Seek {
    fn candidate(&self) -> Candidate {
        Candidate { score: self.waiting.member.score, waited: self.since.elapsed() }
    }
}

pub struct Queue {
    pairing: Box<dyn Pairing>,
    /// Oldest first. A player is in it at most once, and so never meets themselves.
    seeks: Vec<Seek>,
}

impl Queue {
    pub fn new(pairing: impl Pairing + 'static) -> Self {
        Self { pairing: Box::new(pairing), seeks: Vec::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Seek> {
        self.seeks.iter()
    }

    pub fn member_mut(&mut self, player: PlayerId) -> Option<&mut Member> {
        self.seeks.iter_mut().map(|seek| &mut seek.waiting.member).find(|it| it.id == player)
    }

    pub fn remove(&mut self, player: PlayerId) {
        self.seeks.retain(|seek| seek.waiting.member.id != player);
    }

    /// Asking again for the same terms keeps the place in the queue, and the widened range.
    pub fn add(&mut self, seek: Seek) {
        let Waiting { member, terms } = &seek.waiting;
        self.seeks.retain(|old| old.waiting.member.id != member.id || old.waiting.terms == *terms);
        match self.seeks.iter_mut().find(|old| old.waiting.member.id == member.id) {
            Some(old) => *old = Seek { since: old.since, ..seek },
            None => self.seeks.push(seek),
        }
    }

    /// The waiting member whom `joiner` has picked, if they would have the game.
    pub fn host_for(&self, joiner: &Member, name: &str, terms: Terms) -> Result<Member, Refusal> {
        let is_picked =
            |seek: &&Seek| seek.waiting.member.name == name && seek.waiting.terms == terms;
        let gone = || Refusal::conflict("that member is no longer waiting for this game");
        let host = self.seeks.iter().find(is_picked).ok_or_else(gone)?;
        if host.waiting.member.id == joiner.id {
            return Err(Refusal::conflict("you cannot join yourself"));
        }
        // Whoever picks an opponent has agreed to any gap in score.
        let willing = Candidate { score: joiner.score, waited: Duration::MAX };
        let too_far =
            "that member is still looking for a closer score; their range widens as they wait";
        self.pairing
            .pair(&[host.candidate(), willing])
            .ok_or_else(|| Refusal::conflict(too_far))?;
        Ok(host.waiting.member.clone())
    }

    pub fn next_pair(&self, terms: Terms) -> Option<[&Seek; 2]> {
        let seeks: Vec<_> = self.seeks.iter().filter(|seek| seek.waiting.terms == terms).collect();
        let candidates: Vec<_> = seeks.iter().map(|seek| seek.candidate()).collect();
        let (first, second) = self.pairing.pair(&candidates)?;
        Some([seeks[first], seeks[second]])
    }
}
