//! Builds games from tokens, and finds the next game after a bad one.

mod header;
mod line;
mod moves;
mod numbering;
mod prose;
mod variation;

use std::io::Read;

use super::lexer::{Gap, Kind, Lexer, Token};
use super::{Error, Flaw, Line, MAX_BYTES, MAX_MOVES, Problem, Record, Warning, symbols};
use crate::movegen::Catalogue;
use crate::text::Encoding;
use numbering::Numbering;

use crate::text::excerpt;

/// A game's further warnings are dropped.
const MOST_WARNINGS: usize = 100;

/// Reads the games of a PGN stream one by one, holding only one in memory. It needs no buffer.
///
/// A bad game is an [`Error`] among the items, and the games after it are still read. A flaw that
/// leaves the main line whole is one of the [`warnings`](Self::warnings). One game may have 8 MiB
/// of text and 200,000 moves, in variations nested 256 deep.
pub struct Reader<R> {
    lexer: Lexer<R>,
    games: usize,
    progress: Progress,
    warnings: Vec<Warning>,
    /// Whether the rest of a bad game has yet to be skipped.
    is_in_bad_game: bool,
    variants: Option<Catalogue>,
}

/// What is known of the game at hand.
#[derive(Default)]
struct Progress {
    moves: usize,
    /// The variations that are open.
    depth: usize,
    /// The bytes of variations that became comments. They count again, since they nest.
    copied: usize,
    /// Whether its writer leaves spaces inside moves.
    has_spaced_moves: bool,
}

/// A problem and its line.
type Located = (usize, Problem);

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_in_bad_game {
            self.skip_rest_of_game();
        }
        self.begin_game();
        self.warnings.clear();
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
        Self {
            lexer: Lexer::new(input, encoding),
            games: 0,
            progress: Progress::default(),
            warnings: Vec::new(),
            is_in_bad_game: false,
            variants: None,
        }
    }

    /// Also reads the games whose `Variant` tag names one of these. Lucena's own need no catalogue.
    #[must_use]
    pub fn with_variants(self, catalogue: Catalogue) -> Self {
        Self { variants: Some(catalogue), ..self }
    }

    /// What the last call of `next` mended or passed over, even if it found no further game.
    ///
    /// ```
    /// use lucena::game::pgn::Reader;
    ///
    /// let mut reader = Reader::new("[Event Ladder]\n\n1. e4 *".as_bytes());
    /// assert_eq!(reader.next().unwrap()?.tags.get("Event"), Some("Ladder"));
    /// assert_eq!(reader.warnings()[0].line, 1);
    /// # Ok::<(), lucena::game::pgn::Error>(())
    /// ```
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn warn(&mut self, line: usize, flaw: Flaw) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(Warning { line, flaw });
        }
    }

    fn begin_game(&mut self) {
        self.lexer.source.game_start = self.lexer.source.consumed;
        self.progress = Progress::default();
    }

    fn read_game(&mut self) -> Result<Option<Record>, Located> {
        let mut line = Line::default();
        let Some((mut tags, start)) = self.read_header(&mut line.introduction)? else {
            return Ok(None);
        };
        let mut end = start.clone();
        let ending = self.read_line(&mut line, &mut end, &tags, Numbering::of_game(&tags))?;

        let tag = tags.get("Result").map(|tag| symbols::result(tag).ok_or(tag.trim()));
        match (tag, ending) {
            (None | Some(Ok("*") | Err("?" | "")), Some(result)) => tags.set("Result", result),
            (Some(Ok(stated)), _) => {
                tags.set("Result", stated);
                if let Some(written) = ending.filter(|&result| result != stated && result != "*") {
                    self.warn(self.lexer.source.line, Flaw::Results { tag: stated, written });
                }
            }
            (Some(Err(text)), _) if !symbols::is_forfeit_or_blank(text) => {
                self.warn(self.lexer.source.line, Flaw::Result(excerpt(text)));
                if let Some(result) = ending.filter(|&result| result != "*") {
                    tags.set("Result", result);
                }
            }
            _ => {}
        }
        if let Some(result) = ending {
            self.read_postscript(&mut line, result);
        }
        Ok(Some(Record { tags, start, end, line }))
    }

    fn next_token(&mut self) -> Result<Token, Located> {
        if self.is_too_large() {
            return Err((self.lexer.source.line, Problem::TooLarge));
        }
        Ok(self.lexer.next())
    }

    fn is_too_large(&self) -> bool {
        let Progress { moves, copied, .. } = self.progress;
        self.lexer.source.game_length() + copied as u64 > MAX_BYTES as u64 || moves > MAX_MOVES
    }

    /// Keeps the comments that directly follow the result, and drops a repeat of it on its line.
    fn read_postscript(&mut self, line: &mut Line, result: &str) {
        while !self.is_too_large()
            && let Some(token) = self.lexer.postscript(result)
        {
            match token.kind {
                Kind::Comment(text) => line.add_comment(text),
                Kind::Result(_) => {}
                _ => return self.lexer.put_back(token),
            }
        }
    }

    fn skip_rest_of_game(&mut self) {
        loop {
            let token = self.lexer.next();
            let gap = if self.progress.depth == 0 { Gap::LineBreak } else { Gap::BlankLine };
            let starts_again = matches!(token.kind, Kind::Number(number) if number.is_first())
                && token.place.gap >= gap
                && self.progress.moves > 0;
            if starts_again || is_beyond_game(&token) {
                return self.lexer.put_back(token);
            }
            match token.kind {
                Kind::Open => self.progress.depth += 1,
                Kind::Close => self.progress.depth = self.progress.depth.saturating_sub(1),
                Kind::Word(_) => self.progress.moves += 1,
                Kind::Result(result) if self.progress.depth == 0 => {
                    self.begin_game();
                    return self.read_postscript(&mut Line::default(), result);
                }
                _ => {}
            }
        }
    }
}

/// Whether a token cannot be part of any game's moves.
fn is_beyond_game(token: &Token) -> bool {
    const LEADING_TAGS: [&str; 10] =
        ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Variant", "SetUp", "FEN"];
    match &token.kind {
        Kind::End | Kind::Tag(..) => true,
        Kind::LooseTag(name, _) => {
            token.place.gap >= Gap::LineBreak && LEADING_TAGS.contains(&name.as_str())
        }
        _ => false,
    }
}
