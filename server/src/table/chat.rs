//! The two players' chat. Nothing here is ever sent to a spectator.

use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use lucena::movegen::Color;

use super::task::Table;
use crate::limits::{CHAT_CHARACTERS, CHAT_LINES, CHAT_PER_PLAYER};
use crate::model::{Chat, ChatLine, PlayerId, Sides};
use crate::protocol::GameMessage;
use crate::refusal::{Code, Refusal};
use crate::room::encode;
use crate::store::StoreError;

impl Table {
    pub async fn say(
        &mut self,
        color: Color,
        nonce: u32,
        text: &str,
        now: Instant,
    ) -> Result<(), Refusal> {
        self.people()?;
        let own_lines = || self.chat.lines.iter().filter(|line| line.side == color.into());
        if let Some(line) = own_lines().find(|line| line.nonce == nonce) {
            let again = encode(&GameMessage::Chat { line });
            self.audience.tell_each(&again, |role| role == Some(color));
            return Ok(());
        }
        if own_lines().count() >= CHAT_LINES {
            let message = format!("a player may write {CHAT_LINES} lines in a game");
            return Err(Refusal::new(Code::TooMany, message));
        }
        let line = ChatLine { side: color.into(), nonce, text: checked(text)?.to_owned() };
        self.chat_buckets[color].take(CHAT_PER_PLAYER, "chat lines", now)?;
        self.tables.store.add_chat_line(self.summary.id, line.clone()).await?;

        let is_reader =
            |role: Option<Color>| role.is_some_and(|role| sees(&self.chat, role, &line));
        self.audience.tell_each(&encode(&GameMessage::Chat { line: &line }), is_reader);
        self.chat.lines.push(line);
        Ok(())
    }

    pub async fn mute(&mut self, color: Color, muted: bool) -> Result<(), Refusal> {
        let people = self.people()?;
        self.tables.store.set_muted(people[color], people[!color], muted).await?;
        self.tables.refresh(people[color]);
        self.chat.muting[color] = muted;
        self.audience.tell_each(&self.chat_log(color), |role| role == Some(color));
        Ok(())
    }

    pub async fn refresh_mutes(&mut self, people: Sides<PlayerId>) -> Result<(), StoreError> {
        let before = self.chat.muting;
        self.chat.muting = self.tables.store.muting(people).await?;
        for color in Color::ALL {
            if self.chat.muting[color] != before[color] {
                self.audience.tell_each(&self.chat_log(color), |role| role == Some(color));
            }
        }
        Ok(())
    }

    pub fn chat_log(&self, reader: Color) -> Utf8Bytes {
        let lines = self.chat.lines.iter().filter(|line| sees(&self.chat, reader, line)).collect();
        encode(&GameMessage::ChatLog { lines, muted: self.chat.muting[reader] })
    }

    pub fn people(&self) -> Result<Sides<PlayerId>, Refusal> {
        self.summary.people().both().ok_or_else(|| Refusal::conflict("the engine does not chat"))
    }
}

fn sees(chat: &Chat, reader: Color, line: &ChatLine) -> bool {
    line.side == reader.into() || !chat.muting[reader]
}

fn checked(text: &str) -> Result<&str, Refusal> {
    let text = text.trim();
    if text.chars().count() > CHAT_CHARACTERS {
        let message = format!("a chat line has at most {CHAT_CHARACTERS} characters");
        Err(Refusal::new(Code::TooLarge, message))
    } else if text.is_empty() || text.contains(char::is_control) {
        Err(Refusal::invalid("a chat line is one line of text, with no control characters"))
    } else {
        Ok(text)
    }
}
