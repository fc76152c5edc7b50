//! The draws that one position shows: by material, and by the move counter.

use super::{Bitboard, Color, PieceKind, Position};

const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;

impl Position {
    /// Whether neither side has the material to win.
    #[inline(always)]
    pub fn is_insufficient_material(&self) -> bool {
        // Nearly every position has one of these, and they are enough under all rules.
        (self.by_kind(PieceKind::Pawn) | self.straight_sliders()).is_empty()
            && !self.can_win(Color::White)
            && !self.can_win(Color::Black)
    }

    /// Whether a draw can be claimed: fifty moves each have passed with no capture or pawn move.
    #[inline(always)]
    pub fn is_fifty_moves(&self) -> bool {
        self.halfmove_clock() >= FIFTY_MOVES && !self.is_decided()
    }

    /// Whether the game is drawn without a claim, after seventy-five such moves.
    pub fn is_seventy_five_moves(&self) -> bool {
        self.halfmove_clock() >= SEVENTY_FIVE_MOVES && !self.is_decided()
    }

    /// A win on the last move outranks the counter.
    #[cold]
    fn is_decided(&self) -> bool {
        self.variant_winner().is_some() || self.is_checkmate()
    }

    /// Whether some arrangement of the pieces on the board has `color` giving mate.
    pub(super) fn has_mating_material(&self, color: Color) -> bool {
        let ours = self.by_color(color) & !self.by_kind(PieceKind::King);
        let theirs = self.by_color(!color) & !self.by_kind(PieceKind::King);
        let [pawns, knights, bishops, _, queens, _] = self.kinds;
        if ours.is_empty() {
            false
        } else if (ours & !knights).is_empty() && !ours.has_several() {
            // A lone knight needs an enemy to hem in its own king, and a queen would take the knight.
            (theirs & !queens).any()
        } else if (ours & !bishops).is_empty() {
            // Bishops of one colour need a blocker on the other, and rooks or queens would interpose.
            let on_both_colors = (bishops & Bitboard::DARK_SQUARES).any()
                && (bishops & !Bitboard::DARK_SQUARES).any();
            on_both_colors || (pawns | knights).any()
        } else {
            true
        }
    }
}
