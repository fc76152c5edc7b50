//! What a word among the moves means. Whatever could be a move is read as one, or is reported.

use std::io::Read;

use super::{Located, Reader};
use crate::game::pgn::lexer::{Gap, Place};
use crate::game::pgn::{Flaw, Problem, symbols};
use crate::movegen::{Move, MoveError, Position};
use crate::text::decode;

/// How many bytes after its first word a move may run on for.
const LONGEST_REST: usize = 24;

const NOVELTY: u16 = 146;

pub enum Meaning {
    /// `None` is a null move.
    Move(Option<Move>),
    Nag(u16),
    /// An annotator's sign that has no number.
    Sign,
    /// It only repeats what the moves say.
    Nothing,
}

impl<R: Read> Reader<R> {
    #[inline]
    pub(super) fn interpret(
        &mut self,
        word: &str,
        place: Place,
        position: &Position,
        follows_number: bool,
    ) -> Result<Meaning, Problem> {
        match position.parse_move(word) {
            Ok(chess_move) => Ok(Meaning::Move(Some(chess_move))),
            Err(reason) => self.interpret_oddity(word, place, position, follows_number, reason),
        }
    }

    #[cold]
    fn interpret_oddity(
        &mut self,
        word: &str,
        place: Place,
        position: &Position,
        follows_number: bool,
        reason: MoveError,
    ) -> Result<Meaning, Problem> {
        if symbols::is_null_move(word) {
            return Ok(Meaning::Move(None));
        }
        if symbols::is_redundant(word) {
            return Ok(Meaning::Nothing);
        }
        let latin: String = word.chars().map(symbols::latin_o).collect();
        if let Ok(chess_move) = position.parse_move(latin.strip_suffix('N').unwrap_or(&latin)) {
            return Ok(Meaning::Move(Some(chess_move)));
        }
        if let Some((meaning, length)) = self.join(&latin, position, follows_number, &reason)? {
            self.lexer.source.take_lines(length);
            self.progress.has_spaced_moves |= word.starts_with(symbols::begins_move);
            return Ok(meaning);
        }
        if word == "N" && !follows_number {
            return Ok(Meaning::Nag(NOVELTY));
        }
        if symbols::is_shaped_like_castling(word) {
            return Err(refusal(word, position, reason));
        }
        if symbols::is_known_sign(word) {
            return Ok(Meaning::Sign);
        }
        // An unknown sign before a square may be a piece in some font of figurines.
        if symbols::is_sign(word)
            && (place.gap == Gap::None && !follows_number || !self.lacks_piece(position))
        {
            self.warn(place.line, Flaw::Sign(word.to_owned()));
            return Ok(Meaning::Sign);
        }
        Err(refusal(word, position, reason))
    }

    /// Reads a move that spaces or brackets have cut up, such as `♘ f3`, `e8 (Q)` or `O - O`.
    /// Gives the length of what follows its first word, too.
    fn join(
        &mut self,
        word: &str,
        position: &Position,
        follows_number: bool,
        reason: &MoveError,
    ) -> Result<Option<(Meaning, usize)>, Problem> {
        let mut found = None;
        for (rest, length) in self.continuations(word) {
            let text = format!("{word}{rest}");
            if symbols::is_redundant(&text.replace(' ', "")) {
                return Ok(Some((Meaning::Nothing, length)));
            }
            let Ok(chess_move) = position.parse_move(&text) else { continue };
            let rest = rest.trim_start();
            // `e4 e5` is a single move only in a game that is written so. Elsewhere it is a slip.
            let is_two_moves = !matches!(reason, MoveError::Unreadable(_))
                && rest.starts_with(|first| matches!(first, 'a'..='h'))
                && rest.ends_with(char::is_numeric);
            if is_two_moves && !self.progress.has_spaced_moves && self.progress.moves > 0 {
                break;
            }
            if word == "N" && !follows_number && !self.progress.has_spaced_moves {
                match position.parse_move(rest) {
                    Ok(_) if rest.starts_with(char::is_uppercase) => break,
                    // The `N` may as well mark the move before as a novelty.
                    Ok(other) if other != chess_move => {
                        let both = [chess_move, other].map(|reading| position.san(reading));
                        return Err(refusal(&text, position, MoveError::Ambiguous(both.into())));
                    }
                    _ => {}
                }
            }
            // `O - O` may go on to `O - O - O`, but `O - O O` is the start of the reply.
            if found.is_none()
                || text.trim_end_matches(['O', 'o', '0', ' ']).ends_with(symbols::is_dash)
            {
                found = Some((Meaning::Move(Some(chess_move)), length));
            }
            if !chess_move.is_castling() {
                break;
            }
        }
        Ok(found)
    }

    /// Each text ahead with which the word could be a whole move, and its length in bytes.
    fn continuations(&mut self, word: &str) -> Vec<(String, usize)> {
        let source = &mut self.lexer.source;
        let (mut found, mut rest, mut ahead, mut is_open) = (Vec::new(), String::new(), 0, false);
        let mut last_mark = word.chars().next_back();
        while ahead < LONGEST_REST
            && let Some((character, length)) = source.character(ahead)
        {
            let is_number = matches!(character, '1'..='9')
                && rest.ends_with(' ')
                && !matches!(last_mark, Some('a'..='h'));
            if is_number || character == if is_open { '(' } else { ')' } {
                break;
            }
            is_open ^= matches!(character, '(' | ')');
            ahead += length;
            if character.is_whitespace() || symbols::is_space(character) {
                rest.push(' ');
                continue;
            }
            rest.push(symbols::latin_o(character));
            last_mark = Some(character);
            let goes_on = source.character(ahead).is_some_and(|(next, _)| next.is_alphanumeric());
            if (symbols::begins_move(character) || character == ')') && !goes_on && !is_open {
                found.push((rest.clone(), ahead));
            }
        }
        found
    }

    /// Refuses a sign that stands where a figurine may have been. A narrower encoding or font
    /// leaves `?f3` or `□f3` of such a move, and `?-?` of Cyrillic castling.
    pub(super) fn check_sign(
        &mut self,
        place: Place,
        position: &Position,
        follows_number: bool,
    ) -> Result<(), Located> {
        let is_attached = self.lexer.source.peek(0).is_some_and(|byte| byte.is_ascii_lowercase());
        let leads_move = follows_number || (place.gap > Gap::None && is_attached);
        let sign = decode(self.lexer.source.since(place.offset)).into_owned();
        if (leads_move && !symbols::may_lead_move(&sign) && self.lacks_piece(position))
            || (sign == "?" && self.lexer.source.is_at(b"-?"))
        {
            let text = sign + &self.word_ahead();
            let reason = MoveError::Unreadable(text.clone());
            return Err((place.line, refusal(&text, position, reason)));
        }
        Ok(())
    }

    /// Refuses `(N)f3` and `{N}f3`, which would otherwise pass for a remark and a pawn's move.
    pub(super) fn check_bracket(
        &mut self,
        open: Place,
        position: &Position,
        follows_number: bool,
    ) -> Result<(), Located> {
        let source = &mut self.lexer.source;
        let read = source.since(open.offset).len();
        let [_, letter, close, next] = std::array::from_fn(|index| match index.checked_sub(read) {
            Some(ahead) => source.peek(ahead).unwrap_or(b' '),
            None => source.since(open.offset)[index],
        });
        let leads_move = follows_number || matches!(next, b'a'..=b'h' | b'x');
        if !(leads_move && b"KQRBN".contains(&letter) && b")]}".contains(&close)) {
            return Ok(());
        }
        source.take(3_usize.saturating_sub(read));
        let text = source.excerpt(open.offset) + &self.word_ahead();
        Err((open.line, refusal(&text, position, MoveError::Unreadable(text.clone()))))
    }

    /// Whether the next word would be a move with a piece's letter before it.
    fn lacks_piece(&mut self, position: &Position) -> bool {
        let word = self.word_ahead();
        let rest = word.split(|mark: char| !mark.is_ascii_alphanumeric()).next().unwrap_or("");
        let is_move = |piece| {
            let read = position.parse_move(&format!("{piece}{rest}"));
            matches!(read, Ok(_) | Err(MoveError::Ambiguous(_)))
        };
        rest.starts_with(|first| matches!(first, 'a'..='h' | 'x')) && "KQRBN".chars().any(is_move)
    }

    /// The next word, which stays unread.
    pub(super) fn word_ahead(&mut self) -> String {
        let source = &mut self.lexer.source;
        let line_end = source.spaces(0, LONGEST_REST);
        let start = source.span(line_end, LONGEST_REST, |byte| byte.is_ascii_whitespace());
        let end = source
            .span(start, start + LONGEST_REST, |byte| byte > b' ' && !b",;{(".contains(&byte));
        decode(source.ahead(start..end)).into_owned()
    }
}

fn refusal(word: &str, position: &Position, reason: MoveError) -> Problem {
    if word.contains('\0') {
        return Problem::Nul;
    }
    let text = format!("{} {}", position.move_number(), word.escape_debug());
    // Such a letter may look just like the right one.
    match word
        .chars()
        .find(|&letter| letter.is_alphabetic() && !symbols::latin_o(letter).is_ascii())
    {
        Some(letter) => Problem::Letter { text, letter },
        None => Problem::Move { text, reason },
    }
}
