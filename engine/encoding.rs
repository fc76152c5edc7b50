//! The `--encoding` flag of every subcommand that reads a file of text.

use lucena::game::pgn::Encoding;

#[derive(clap::Args, Clone, Copy)]
pub struct EncodingFlag {
    /// The input's encoding, such as windows-1251 [default: UTF-8, or else a guess]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

impl EncodingFlag {
    pub fn get(self) -> Encoding {
        self.encoding.unwrap_or_default()
    }
}
