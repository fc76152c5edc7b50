//! One position: its pieces, its pseudo-legal and legal moves, and its text forms.
//!
//! ```
//! use lucena::movegen::Position;
//!
//! let mut position = Position::default();
//! assert_eq!(position.legal_moves().len(), 20);
//!
//! let undo = position.make(position.parse_uci("e2e4")?);
//! assert_eq!(position.to_string(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
//!
//! position.unmake(&undo);
//! assert_eq!(position, Position::default());
//! # Ok::<(), lucena::movegen::UciMoveError>(())
//! ```

mod attack_maps;
pub mod attacks;
mod bitboard;
mod builder;
mod castling;
mod checks;
mod coordinates;
mod draws;
mod encode;
pub(crate) mod exchange;
pub(crate) mod fairy;
mod fen;
mod generate;
mod history;
mod layout;
mod legality;
mod list;
mod make;
pub(crate) mod moves;
pub mod perft;
mod piece;
mod polyglot;
mod position;
mod refusal;
mod san;
#[cfg(any(feature = "serde", test))]
mod serialization;
pub(crate) mod setup;
pub(crate) mod simd;
mod sink;
mod square;
pub(crate) mod variant;
mod zobrist;

pub use crate::system::memory::AllocationError;
pub use bitboard::{Bitboard, Squares};
pub use builder::PositionBuilder;
pub use coordinates::UciMoveError;
pub use fairy::{Catalogue, Caveat, LeftOut, PieceType};
pub use fen::{Epd, FenError};
pub use history::History;
pub use list::{MoveList, Moves};
pub use make::{Changes, IllegalMove, Placed, Undo};
pub use moves::Move;
pub use piece::{Color, Piece, PieceKind};
pub use position::Position;
pub use refusal::MoveError;
pub use square::{File, Rank, Square, UnknownSquare};
pub use variant::{Rules, UnknownVariant, Variant};

pub(crate) use attack_maps::{AttackMaps, SideAttacks};
pub(crate) use generate::Stage;
pub(crate) use list::MOVE_LIST_CAPACITY;
pub(crate) use setup::Setup;
pub(crate) use simd::{SimdLevel, vectorized};
