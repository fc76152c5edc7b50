//! Taking a line apart.

use std::num::IntErrorKind;

use crate::text::excerpt;

/// The words that remain of a line.
#[derive(Clone, Debug)]
pub struct Words<'line>(&'line str);

impl<'line> Words<'line> {
    pub fn new(line: &'line str) -> Self {
        Self(line)
    }

    /// Everything that remains, with the spaces inside it as they came.
    pub fn rest(&self) -> &'line str {
        self.0.trim()
    }

    /// Takes the next word if it is acceptable.
    pub fn next_if(&mut self, accept: impl Fn(&str) -> bool) -> Option<&'line str> {
        let mut ahead = self.clone();
        let word = ahead.next().filter(|word| accept(word))?;
        *self = ahead;
        Some(word)
    }

    /// Takes the text before `keyword`, and the keyword. Without one, takes everything.
    pub fn until(&mut self, keyword: &str) -> &'line str {
        let text = self.0;
        while self.next_if(|word| word != keyword).is_some() {}
        let taken = &text[..text.len() - self.0.len()];
        self.next();
        taken.trim()
    }
}

impl<'line> Iterator for Words<'line> {
    type Item = &'line str;

    fn next(&mut self) -> Option<&'line str> {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }
}

/// A number, without its fraction if a script has sent one. Past 64 bits it saturates.
pub fn integer(text: &str) -> Option<i64> {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if !is_digits(whole.trim_start_matches(['-', '+'])) || !is_digits(fraction) {
        return None;
    }
    match whole.parse() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

/// A client's text, fit to stand in a message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", excerpt(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_before_a_keyword_and_after_it_keeps_its_inner_spaces() {
        let mut words = Words::new(" Book\tFile  value D:\\My  value\\a.bin \r");
        assert_eq!(words.until("value"), "Book\tFile");
        assert_eq!(words.rest(), "D:\\My  value\\a.bin");

        let mut words = Words::new("Clear Hash values");
        assert_eq!((words.until("value"), words.rest()), ("Clear Hash values", ""));
    }

    #[test]
    fn integers_saturate_and_lose_their_fractions() {
        let huge = "9".repeat(400);
        for (text, number) in [("-7", -7), ("+3", 3), ("250.75", 250), (&huge, i64::MAX)] {
            assert_eq!(integer(text), Some(number));
        }
        assert_eq!(integer(&format!("-{huge}")), Some(i64::MIN));
        for text in ["", "-", ".", "--1", "1e3", "inf", "1.2.3", "1,000", &format!("{huge}x")] {
            assert_eq!(integer(text), None, "{text}");
        }
    }
}
