//! What a word among the moves means, when it is not a legal move as it stands.

use std::io::Read;

use super::{MoveText, prose};
use crate::game::pgn::lexer::Token;
use crate::game::pgn::parser::{Effect, bad_move};
use crate::game::pgn::source::{Gap, Mark};
use crate::game::pgn::{Flaw, Problem, symbols};
use crate::movegen::MoveError;
use crate::text::printable;

/// How many bytes after its first word a move may run on for.
const LONGEST_REST: usize = 24;
const LONGEST_REMARK: usize = 80;

const NOVELTY: u16 = 146;

impl<R: Read> MoveText<'_, R> {
    pub(super) fn mend_word(&mut self, mark: Mark, problem: Problem) -> Result<Effect, Problem> {
        let word = self.source.since(mark).to_owned();
        let (is_main, follows_number) = (self.parser.is_main(), self.numbering.waiting.is_some());
        // A forfeit may be `0-0` or `+--`, which only the tag tells from other text.
        if is_main && self.tags.get("Result") == Some(&word) {
            return Ok(Effect::Ended(Some("*")));
        }
        if let Some(effect) = self.respell(&word)? {
            return Ok(effect);
        }
        if word == "N" && !follows_number {
            return self.parser.accept(Token::Nag(NOVELTY), "");
        }
        if symbols::is_sign(&word) && !symbols::is_shaped_like_castling(&word) {
            let is_known = symbols::is_known_sign(&word);
            // An unknown sign before a square may be a piece in some font of figurines.
            if is_known || (mark.gap == Gap::None && !follows_number) || !self.lacks_piece() {
                if !is_known {
                    self.source.warn(mark.line, Flaw::Sign(word.clone()));
                }
                self.check_sign(mark)?;
                self.parser.comment(printable(&word));
                return Ok(Effect::None);
            }
        }
        // The lexer takes `O-1` for a word.
        if let Some(result) = symbols::result(&word).filter(|_| is_main) {
            return Ok(Effect::Ended(Some(result)));
        }
        if is_main && self.parser.plies() > 0 {
            if mark.gap >= Gap::LineBreak && prose::is_title(self.source, mark) {
                self.end_at(Token::Word, mark);
                return Ok(Effect::Ended(None));
            }
            if !follows_number && mark.gap < Gap::BlankLine && self.take_closing_remark(&word) {
                self.source.warn(mark.line, Flaw::Remark(self.source.excerpt(mark)));
                self.keep_as_comment(mark);
                return Ok(Effect::None);
            }
        }
        Err(problem)
    }

    /// Plays a move that is written with a foreign O or an `N` for a novelty, or that spaces or
    /// brackets have cut up, such as `♘ f3`, `e8 (Q)` or `O - O`. Passes over an `e. p.`
    fn respell(&mut self, word: &str) -> Result<Option<Effect>, Problem> {
        let (position, word) = (self.parser.position(), tidy(word));
        if symbols::is_redundant(&word) {
            return Ok(Some(Effect::None));
        }
        if let Ok(chess_move) = position.parse_move(word.strip_suffix('N').unwrap_or(&word)) {
            return self.parser.play(Some(chess_move)).map(Some);
        }
        let is_square = !matches!(position.parse_move(&word), Err(MoveError::Unreadable(_)));
        let (ahead, mut found) = (self.source.ahead(self.source.cursor, LONGEST_REST), None);
        for length in possible_ends(&word, ahead) {
            let text = word.clone() + &tidy(&ahead[..length]);
            if symbols::is_redundant(&text.replace(' ', "")) {
                found = Some((None, length));
                break;
            }
            let Ok(chess_move) = position.parse_move(&text) else { continue };
            let rest = text[word.len()..].trim_start();
            // `e4 e5` is a single move only in a game that is written so. Elsewhere it is a slip.
            let is_two_moves =
                is_square && matches!(rest.as_bytes(), [b'a'..=b'h', .., b'1'..=b'8']);
            if is_two_moves && !self.has_spaced_moves && self.parser.size > 0 {
                break;
            }
            if word == "N" && self.numbering.waiting.is_none() && !self.has_spaced_moves {
                match position.parse_move(rest) {
                    Ok(_) if rest.starts_with(char::is_uppercase) => break,
                    // The `N` may as well mark the move before as a novelty.
                    Ok(other) if other != chess_move => {
                        let both = [chess_move, other].map(|reading| position.san(reading));
                        return Err(bad_move(&text, position, MoveError::Ambiguous(both.into())));
                    }
                    _ => {}
                }
            }
            // `O - O` may go on to `O - O - O`, but `O - O O` is the start of the reply.
            if found.is_none()
                || text.trim_end_matches(['O', 'o', '0', ' ']).ends_with(symbols::is_dash)
            {
                found = Some((Some(chess_move), length));
            }
            if !chess_move.is_castling() {
                break;
            }
        }
        let Some((chess_move, length)) = found else { return Ok(None) };
        self.source.take_lines(length);
        self.has_spaced_moves |= word.starts_with(symbols::begins_move);
        chess_move.map_or(Ok(Effect::None), |_| self.parser.play(chess_move)).map(Some)
    }

    /// Reads on to the end of `mate` or `Black resigns`: plain words that end their line, or lead
    /// to the result. Returns whether `word` began such a remark.
    fn take_closing_remark(&mut self, word: &str) -> bool {
        let line = prose::first_line(self.source.rest());
        let after = line
            .trim_start_matches(|mark: char| mark.is_ascii_alphabetic() || " \t.,!".contains(mark));
        let length = line.len() - after.len();
        let remark = format!("{word}{}", &line[..length]);
        let is_plain = |word: &str| word.chars().skip(1).all(|letter| letter.is_ascii_lowercase());
        let mut words = remark.split([' ', '\t', '.', ',', '!']);
        let is_remark = length <= LONGEST_REMARK
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
            && words.clone().all(is_plain)
            && words.any(|word| word.len() >= "mate".len())
            && (after.trim().is_empty() || symbols::result(after.trim()).is_some());
        self.source.take(if is_remark { length } else { 0 });
        is_remark
    }

    /// Refuses a sign that stands where a figurine may have been. A narrower encoding or font
    /// leaves `?f3` or `□f3` of such a move, and `?-?` of Cyrillic castling.
    pub(super) fn check_sign(&mut self, mark: Mark) -> Result<(), Problem> {
        let rest = self.source.rest();
        let (is_attached, is_dashed) =
            (rest.starts_with(|next: char| next.is_ascii_lowercase()), rest.starts_with("-?"));
        let leads_move = self.numbering.waiting.is_some() || (mark.gap > Gap::None && is_attached);
        let sign = self.source.since(mark);
        if (is_dashed && sign == "?")
            || (leads_move && !symbols::may_lead_move(sign) && self.lacks_piece())
        {
            return Err(self.unreadable(mark));
        }
        Ok(())
    }

    /// Refuses `(N)f3` and `{N}f3`, which would otherwise pass for a remark and a pawn's move.
    pub(super) fn check_bracket(&mut self, open: Mark) -> Result<(), Problem> {
        if let [_, b'K' | b'Q' | b'R' | b'B' | b'N', b')' | b']' | b'}', after @ ..] =
            self.source.ahead(open, 0).as_bytes()
            && (self.numbering.waiting.is_some() || matches!(after, [b'a'..=b'h' | b'x', ..]))
        {
            self.source.take(3_usize.saturating_sub(self.source.since(open).len()));
            return Err(self.unreadable(open));
        }
        Ok(())
    }

    /// Refuses the text since a mark, together with the next word.
    fn unreadable(&mut self, from: Mark) -> Problem {
        let text = self.source.excerpt(from) + &self.word_ahead();
        bad_move(&text, self.parser.position(), MoveError::Unreadable(text.clone()))
    }

    /// Whether the next word would be a move with a piece's letter before it.
    fn lacks_piece(&mut self) -> bool {
        let word = self.word_ahead();
        let rest = word.split(|mark: char| !mark.is_ascii_alphanumeric()).next().unwrap_or("");
        let is_move = |piece| {
            let read = self.parser.position().parse_move(&format!("{piece}{rest}"));
            matches!(read, Ok(_) | Err(MoveError::Ambiguous(_)))
        };
        rest.starts_with(|first| matches!(first, 'a'..='h' | 'x')) && "KQRBN".chars().any(is_move)
    }

    /// The next word, which stays unread.
    pub(super) fn word_ahead(&mut self) -> String {
        let text =
            self.source.ahead(self.source.cursor, 2 * LONGEST_REST).chars().take(2 * LONGEST_REST);
        let word = text.skip_while(|&mark| is_blank(mark));
        word.take_while(|&mark| mark > ' ' && !",;{(".contains(mark)).collect()
    }
}

fn is_blank(mark: char) -> bool {
    mark == '\n' || symbols::is_space(mark)
}

fn tidy(text: &str) -> String {
    text.chars().map(|mark| if is_blank(mark) { ' ' } else { symbols::latin_o(mark) }).collect()
}

/// Where a move that begins with `word` could end in the text `ahead`: after a word or a pair of
/// brackets, and before the next move's number.
fn possible_ends(word: &str, ahead: &str) -> Vec<usize> {
    let (mut ends, mut is_open) = (Vec::new(), false);
    for (index, mark) in ahead.char_indices().take_while(|&(index, _)| index < LONGEST_REST) {
        let before = ahead[..index].trim_end_matches(is_blank);
        let last = before.chars().next_back().or(word.chars().next_back());
        let is_number =
            matches!(mark, '1'..='9') && before.len() < index && !matches!(last, Some('a'..='h'));
        if is_number || mark == if is_open { '(' } else { ')' } {
            break;
        }
        is_open ^= matches!(mark, '(' | ')');
        let end = index + mark.len_utf8();
        let goes_on = is_open || ahead[end..].starts_with(char::is_alphanumeric);
        ends.extend(((symbols::begins_move(mark) || mark == ')') && !goes_on).then_some(end));
    }
    ends
}
