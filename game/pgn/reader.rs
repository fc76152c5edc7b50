//! The games of a stream, one by one.

use std::io::Read;

use super::recovery::{self, Header, Located, MoveText, Remains};
use super::source::Source;
use super::{Error, Flaw, Problem, Record, Warning};
use crate::movegen::Catalogue;
use crate::text::Encoding;

/// Reads the games of a PGN stream one by one, holding only one in memory. It needs no buffer.
///
/// A bad game is an [`Error`] among the items, and the games after it are still read. A flaw that
/// leaves the main line whole is one of the [`warnings`](Self::warnings). One game may have 8 MiB
/// of text and 200,000 moves, in variations nested 256 deep.
pub struct Reader<R> {
    source: Source<R>,
    games: usize,
    /// The rest of a bad game, which has yet to be skipped.
    remains: Option<Remains>,
    variants: Option<Catalogue>,
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.source.warnings.clear();
        if let Some(remains) = self.remains.take() {
            recovery::skip(&mut self.source, remains);
        }
        self.source.begin_game();
        let mut game = self.read_game();
        if let Some(failure) = self.source.failure.take() {
            game = Err((self.source.cursor.line, failure.into()));
        }
        let game = game.transpose()?;
        self.games += 1;
        Some(game.map_err(|(line, problem)| Error { game: self.games, line, problem }))
    }
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, of UTF-16 with a byte order mark, and of older encodings, which it guesses.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, Encoding::default())
    }

    /// A reader of text in a known encoding.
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
        Self { source: Source::new(input, encoding), games: 0, remains: None, variants: None }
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
        &self.source.warnings
    }

    fn read_game(&mut self) -> Result<Option<Record>, Located> {
        let header = Header::read(&mut self.source);
        let header = header.inspect_err(|_| self.remains = Some(Remains::TAGS))?;
        let Some(mut header) = header else {
            return if self.games == 0 { self.no_game_at_all() } else { Ok(None) };
        };
        let start = header.start(self.variants.as_ref());
        let start = start.inspect_err(|_| self.remains = Some(Remains::MOVES))?;
        let mut text = MoveText::new(&mut self.source, header, start);
        text.read().inspect_err(|_| self.remains = Some(text.remains()))?;
        Ok(Some(text.into_record()))
    }

    /// Prose is passed over for the sake of the games beside it. Alone, it is the wrong file.
    fn no_game_at_all(&mut self) -> Result<Option<Record>, Located> {
        let alone = self.source.warnings.drain(..).find_map(|warning| match warning.flaw {
            Flaw::Prose(text) => Some((warning.line, Problem::NotPgn(text))),
            _ => None,
        });
        alone.map_or(Ok(None), Err)
    }
}
