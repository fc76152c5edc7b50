//! Encodings that are named, or that a byte order mark shows.

use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// How a file's bytes stand for characters. It is parsed from a label of the
/// [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels), such as `windows-1251`.
///
/// The default is UTF-8, or a guess where the text is not that. A byte order mark, which
/// UTF-16 files have, outranks any choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this names no encoding; some that do are windows-1251, iso-8859-2, gbk and utf-16le")]
#[non_exhaustive]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let named = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        Ok(Self(Some(named.ok_or(UnknownEncoding)?)))
    }
}

/// Turns a stream with a named encoding or a byte order mark into UTF-8. Any other passes through,
/// and the [`Decoder`](super::Decoder) settles it.
pub fn transcode<R: Read>(input: R, Encoding(named): Encoding) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new()
        .encoding(named)
        .bom_override(true)
        .utf8_passthru(named.is_none())
        .strip_bom(true)
        .build(input)
}
