//! Builds games from tokens, and finds the next game after a bad one.

use std::io::Read;

use super::lexer::{Kind, Lexer, Token};
use super::{
    Error, Line, MAX_BYTES, MAX_DEPTH, MAX_MOVES, Node, Notes, Problem, Record, Tags, symbols,
};
use crate::movegen::{Position, Undo};
use crate::text::{Encoding, decode};

/// Reads the games of a PGN stream one by one, holding only one in memory. It needs no buffer.
///
/// A bad game is an [`Error`] among the items, and the games after it are still read. One game may
/// have 8 MiB of text and 200,000 moves, in variations nested 256 deep.
pub struct Reader<R> {
    lexer: Lexer<R>,
    games: usize,
    /// Where the game at hand began, in bytes.
    game_start: u64,
    /// Its moves so far.
    moves: usize,
    /// The variations that are open.
    depth: usize,
    /// Whether the rest of a bad game has yet to be skipped.
    is_in_bad_game: bool,
}

/// A problem and its line.
type Fault = (usize, Problem);

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_in_bad_game {
            self.skip_rest_of_game();
        }
        (self.game_start, self.moves, self.depth) = (self.lexer.source.consumed, 0, 0);
        let mut game = self.read_game();
        if let Some(failure) = self.lexer.source.failure.take() {
            game = Err((self.lexer.source.line, failure.into()));
        }
        let game = game.transpose()?;
        self.games += 1;
        self.is_in_bad_game = game.is_err();
        Some(game.map_err(|(line, problem)| Error { game: self.games, line, problem }))
    }
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, Windows-1252, or UTF-16 with a byte order mark.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, Encoding::default())
    }

    /// A reader of text in another encoding.
    ///
    /// ```
    /// use lucena::game::pgn::Reader;
    ///
    /// let file: &[u8] = b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *";
    /// let record = Reader::with_encoding(file, "windows-1251".parse()?).next().unwrap()?;
    /// assert_eq!(record.tags.get("White"), Some("Таль"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_encoding(input: R, encoding: Encoding) -> Self {
        let lexer = Lexer::new(input, encoding);
        Self { lexer, games: 0, game_start: 0, moves: 0, depth: 0, is_in_bad_game: false }
    }

    fn read_game(&mut self) -> Result<Option<Record>, Fault> {
        let mut line = Line::default();
        let Some((mut tags, start)) = self.read_header(&mut line.introduction)? else {
            return Ok(None);
        };
        let mut end = start.clone();
        if let Some(result) = self.read_line(&mut line, &mut end, &tags)? {
            if tags.get("Result").is_none_or(|tag| matches!(tag, "*" | "?" | "")) {
                tags.set("Result", result);
            }
            self.read_postscript(&mut line, result);
        }
        Ok(Some(Record { tags, start, end, line }))
    }

    fn next_token(&mut self) -> Result<Token, Fault> {
        if self.is_too_large() {
            return Err((self.lexer.source.line, Problem::TooLarge));
        }
        Ok(self.lexer.next())
    }

    fn is_too_large(&self) -> bool {
        self.lexer.source.consumed - self.game_start > MAX_BYTES as u64 || self.moves > MAX_MOVES
    }

    /// Reads the tags and the comments among them. Returns `None` if no game is left.
    fn read_header(&mut self, notes: &mut Notes) -> Result<Option<(Tags, Position)>, Fault> {
        let mut tags = Tags::default();
        let (mut variant_line, mut fen_line) = (0, 0);
        let mut fault = None;
        loop {
            let token = self.lexer.next();
            let is_kept = !self.is_too_large();
            if !is_kept {
                fault.get_or_insert((token.line, Problem::TooLarge));
            }
            match token.kind {
                Kind::End if tags.0.is_empty() && fault.is_none() => return Ok(None),
                Kind::Tag(name, value)
                    if !begins_another_game(&tags, &name, token.follows_blank_line) =>
                {
                    if name.eq_ignore_ascii_case("Variant") {
                        variant_line = token.line;
                    } else if name.eq_ignore_ascii_case("FEN") {
                        fen_line = token.line;
                    }
                    tags.0.extend(is_kept.then_some((name, value)));
                }
                Kind::Comment(text) => notes.comments.extend(is_kept.then_some(text)),
                // The other tags are read even so, or they would be taken for the next game's.
                Kind::Invalid(problem @ (Problem::Tag | Problem::TooLarge)) => {
                    fault.get_or_insert((token.line, problem));
                }
                _ => break self.lexer.put_back(token),
            }
        }
        fault.map_or(Ok(()), Err)?;
        let start = tags.start().map_err(|problem| match problem {
            Problem::Variant(_) => (variant_line, problem),
            _ => (fen_line, problem),
        })?;
        Ok(Some((tags, start)))
    }

    /// Reads to the end of the game or of the open variation, playing the moves on `position`.
    /// Returns the result that ended the game, if one did.
    fn read_line(
        &mut self,
        line: &mut Line,
        position: &mut Position,
        tags: &Tags,
    ) -> Result<Option<&'static str>, Fault> {
        let opened_on = self.lexer.source.line;
        let mut last_move: Option<Undo> = None;
        loop {
            let token = self.next_token()?;
            if ends_game(&token, self.depth == 0 && last_move.is_some()) {
                self.lexer.put_back(token);
                return if self.depth == 0 {
                    Ok(None)
                } else {
                    Err((opened_on, Problem::Unclosed('(')))
                };
            }
            match token.kind {
                Kind::Word(word) => match play(&decode(&word), position) {
                    Ok(None) => {}
                    Ok(Some(undo)) => {
                        line.moves.push(Node::new(undo.chess_move()));
                        last_move = Some(undo);
                        self.moves += 1;
                    }
                    Err(Problem::NullMoveInCheck) if self.depth > 0 => {
                        line.add_comment(self.rest_of_variation_as_text()?);
                    }
                    // A forfeit may be scored `0-0` or `+--`, which only the tag tells from a move.
                    Err(_) if self.depth == 0 && tags.get("Result") == Some(&decode(&word)) => {
                        return Ok(Some("*"));
                    }
                    Err(Problem::Move { .. })
                        if last_move.is_some() && symbols::is_sign(&decode(&word)) =>
                    {
                        line.add_comment(decode(&word).into_owned());
                    }
                    Err(problem) => return Err((token.line, problem)),
                },
                Kind::Comment(text) => line.add_comment(text),
                Kind::Nag(nag) => line.last_notes().nags.push(nag),
                Kind::Open => {
                    self.depth += 1;
                    if self.depth > MAX_DEPTH {
                        return Err((token.line, Problem::TooDeep));
                    }
                    let (Some(node), Some(undo)) = (line.moves.last_mut(), &last_move) else {
                        return Err((token.line, Problem::MisplacedVariation));
                    };
                    let (mut variation, mut before) = (Line::default(), position.clone());
                    before.unmake(undo);
                    self.read_line(&mut variation, &mut before, tags)?;
                    node.variations.push(variation);
                    self.moves += 1;
                }
                Kind::Close if self.depth == 0 => return Err((token.line, Problem::Unopened(')'))),
                Kind::Close => {
                    self.depth -= 1;
                    return Ok(None);
                }
                Kind::Result(result) if self.depth == 0 => return Ok(Some(result)),
                Kind::Invalid(problem) => return Err((token.line, problem)),
                Kind::Result(_) | Kind::Number { .. } | Kind::Tag(..) | Kind::End => {}
            }
        }
    }

    /// After a null move in check there is no position to play on, so the moves become a comment.
    fn rest_of_variation_as_text(&mut self) -> Result<String, Fault> {
        let mut words = vec!["--".to_owned()];
        let mut nested = 0_usize;
        loop {
            let token = self.next_token()?;
            if ends_game(&token, false) || (nested == 0 && matches!(token.kind, Kind::Close)) {
                self.lexer.put_back(token);
                return Ok(words.join(" "));
            }
            nested += usize::from(matches!(token.kind, Kind::Open));
            nested -= usize::from(matches!(token.kind, Kind::Close));
            words.push(match token.kind {
                Kind::Word(word) => decode(&word).into_owned(),
                Kind::Comment(text) => text,
                Kind::Nag(nag) => format!("${nag}"),
                Kind::Open => "(".to_owned(),
                Kind::Close => ")".to_owned(),
                Kind::Invalid(problem) => return Err((token.line, problem)),
                _ => continue,
            });
        }
    }

    /// Keeps the comments that directly follow the result, and drops a repeat of it on its line.
    fn read_postscript(&mut self, line: &mut Line, result: &str) {
        let result_line = self.lexer.source.line;
        while !self.is_too_large()
            && let Some(token) = self.lexer.next_in_paragraph()
        {
            match token.kind {
                Kind::Comment(text) => line.add_comment(text),
                Kind::Result(again) if again == result && token.line == result_line => {}
                _ => return self.lexer.put_back(token),
            }
        }
    }

    fn skip_rest_of_game(&mut self) {
        loop {
            let token = self.lexer.next();
            if ends_game(&token, self.moves > 0) {
                return self.lexer.put_back(token);
            }
            match token.kind {
                Kind::Open => self.depth += 1,
                Kind::Close => self.depth = self.depth.saturating_sub(1),
                Kind::Word(_) => self.moves += 1,
                Kind::Result(result) if self.depth == 0 => {
                    self.game_start = self.lexer.source.consumed;
                    self.moves = 0;
                    return self.read_postscript(&mut Line::default(), result);
                }
                _ => {}
            }
        }
    }
}

/// Whether a tag belongs to the next game, after one that has tags and nothing else.
fn begins_another_game(tags: &Tags, name: &str, follows_blank_line: bool) -> bool {
    // Real games have a few dozen tags. Looking no further keeps a flood of them linear.
    const SEARCHED: usize = 100;
    (follows_blank_line || name == "Event")
        && tags.iter().take(SEARCHED).any(|(other, _)| other == name)
}

/// Whether a token lies beyond the end of a game that has no result.
fn ends_game(token: &Token, has_moves: bool) -> bool {
    match token.kind {
        Kind::End | Kind::Tag(..) => true,
        Kind::Invalid(Problem::Tag) => token.follows_blank_line,
        Kind::Number { first } => first && has_moves && token.follows_blank_line,
        _ => false,
    }
}

/// Plays a word of the move text. Returns `None` for one that says nothing.
fn play(word: &str, position: &mut Position) -> Result<Option<Undo>, Problem> {
    match position.parse_move(word) {
        Ok(chess_move) => Ok(Some(position.make(chess_move))),
        Err(_) if symbols::is_null_move(word) => {
            position.make_null().map(Some).ok_or(Problem::NullMoveInCheck)
        }
        Err(_) if symbols::is_redundant(word) => Ok(None),
        Err(reason) => {
            let text = format!("{} {}", position.move_number(), word.escape_debug());
            Err(Problem::Move { text, reason })
        }
    }
}

impl Line {
    fn last_notes(&mut self) -> &mut Notes {
        self.moves.last_mut().map_or(&mut self.introduction, |node| &mut node.notes)
    }

    fn add_comment(&mut self, text: String) {
        match self.moves.last_mut().and_then(|node| node.variations.last_mut()) {
            Some(variation) => variation.afterword.push(text),
            None => self.last_notes().comments.push(text),
        }
    }
}
