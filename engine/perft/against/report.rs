//! Telling the user what was found.

use std::io::{self, Write};

use lucena::movegen::{MoveError, PieceKind, PieceType, Position, Rank, Square, attacks};

use super::answer::Listed;
use super::bisect::Finding;
use super::coverage::Rule;
use super::question::full_fen;

/// Enough wrong counts to see a pattern.
const MISCOUNTS_SHOWN: usize = 5;

pub fn print(finding: &Finding, output: &mut impl Write) -> io::Result<()> {
    let Finding { path, depth, shortest, .. } = finding;
    let position = &path.end;
    let side = position.side_to_move();
    writeln!(output, "The smallest failing position, with {side} to move:\n")?;
    writeln!(output, "{}\n", position.diagram())?;
    writeln!(output, "FEN: {}", full_fen(position))?;
    if !path.moves.is_empty() {
        writeln!(output, "Reached from: {}", full_fen(&path.start))?;
        writeln!(output, "By the moves: {}", path.spelled_moves())?;
    }
    writeln!(output)?;
    print_difference(finding, output)?;
    writeln!(output, "\n{}", verdict(finding))?;
    writeln!(output, "\nTo see it again:\n  {}\n  go perft {depth}", shortest.uci_command())
}

fn print_difference(finding: &Finding, output: &mut impl Write) -> io::Result<()> {
    let (position, difference) = (&finding.path.end, &finding.difference);
    for &missing in &difference.missing {
        let kind = kind(position, missing.from(), missing.to());
        writeln!(output, "Missing move: {} ({kind})", position.uci(missing))?;
    }
    for extra in &difference.extra {
        let reason = why_illegal(position, extra).map(|reason| format!(": {reason}"));
        writeln!(
            output,
            "Extra move: {}{}",
            describe(position, extra),
            reason.unwrap_or_default()
        )?;
    }
    for repeated in &difference.repeated {
        writeln!(output, "Move listed twice: {}", describe(position, repeated))?;
    }
    if difference.is_in_the_moves() {
        return Ok(());
    }
    for miscount in difference.miscounted.iter().take(MISCOUNTS_SHOWN) {
        let (listed, expected) = (&miscount.listed, miscount.expected);
        let described = describe(position, listed);
        writeln!(
            output,
            "Wrong count: {described} has {}, and should have {expected}",
            listed.count
        )?;
    }
    if let Some(more @ 1..) = difference.miscounted.len().checked_sub(MISCOUNTS_SHOWN) {
        writeln!(output, "... and {more} more")?;
    }
    if let Some((total, expected)) = difference.totals {
        writeln!(output, "Wrong total: {total}, and should be {expected}")?;
    }
    Ok(())
}

fn verdict(finding: &Finding) -> String {
    let Finding { path, depth, difference, shortest } = finding;
    if let Some((first, spelling)) = shortest.moves.first() {
        let kind = kind(&shortest.start, first.from(), first.to());
        return format!(
            "The position fails only when it is reached by moves, and is right as a FEN.\n\
             So make or unmake is the likely fault. Look at what {spelling} ({kind}) leaves behind."
        );
    }
    match (difference.is_in_the_moves(), difference.miscounted.first(), depth) {
        (true, _, 1) => "It fails when given as a FEN, so the fault is in move generation, or in \
                         reading the FEN."
            .to_owned(),
        (true, _, _) => "These moves are right at depth 1 and wrong in a deeper count.\n\
                         So make or unmake is the likely fault."
            .to_owned(),
        (false, None, _) => "Each move's count is right, so the fault is in adding them up.".into(),
        (false, Some(_), 1) => "The moves are right, but at depth 1 each should count 1.".into(),
        (false, Some(first), _) => {
            let previous = first.previous.as_ref().map(|previous| {
                format!(
                    "\nThe first wrong count comes just after {}.",
                    describe(&path.end, previous)
                )
            });
            format!(
                "The position after each of these moves is right when it is asked for alone.\n\
                 So make or unmake is the likely fault, or else a hash table.{}",
                previous.unwrap_or_default()
            )
        }
    }
}

fn describe(position: &Position, listed: &Listed) -> String {
    format!("{} ({})", listed.spelling, kind(position, listed.from, listed.to))
}

/// The rule that a move breaks, unless its description says so already.
fn why_illegal(
    position: &Position,
    &Listed { ref spelling, from, to, .. }: &Listed,
) -> Option<String> {
    let side = position.side_to_move();
    let reason = match position.parse_move(spelling).err()? {
        MoveError::KingInCheck if from == position.king(side) => "that square is attacked",
        MoveError::KingInCheck if position.is_check() => "it leaves the king in check",
        MoveError::KingInCheck => "it exposes the king",
        MoveError::CastlingThroughCheck => match Rule::against_castling(position, to) {
            Rule::CastlingOutOfCheck => "the king is in check",
            Rule::CastlingIntoCheck => "the king would land in check",
            _ => "the king would cross an attacked square",
        },
        MoveError::NoCastlingRight => return Some(format!("{side} has lost that right")),
        MoveError::WrongWay { .. } if looks_like_en_passant(position, from, to) => {
            return Some(format!("no pawn has just passed over {to}"));
        }
        MoveError::NoPiece(_) | MoveError::NotYourPiece(_) | MoveError::Unreadable(_) => {
            return None;
        }
        other => return Some(other.to_string()),
    };
    Some(reason.to_owned())
}

fn looks_like_en_passant(position: &Position, from: Square, to: Square) -> bool {
    let side = position.side_to_move();
    position.pieces(side, PieceKind::Pawn).contains(from)
        && attacks::pawn(side, from).contains(to)
        && to.rank() == Rank::Sixth.relative_to(side)
        && !position.occupied().contains(to)
}

/// What is special about a move, legal or not. Castling may be written either way.
fn kind(position: &Position, from: Square, to: Square) -> String {
    let side = position.side_to_move();
    let Some(piece) = position.piece_at(from).filter(|piece| piece.color() == side) else {
        return format!("{side} has no piece on {from}");
    };
    let (is_pawn, is_king) = (piece.kind() == PieceKind::Pawn, piece.kind() == PieceKind::King);
    let files = from.file().index().abs_diff(to.file().index());
    let ranks = from.rank().index().abs_diff(to.rank().index());
    let is_capture = position.by_color(!side).contains(to);
    let piece_type = position.piece_type_at(from);
    let is_own_move =
        piece_type.is_some_and(|king| king.moves(side, from, position.occupied()).contains(to));
    let is_castling = is_king
        && ranks == 0
        && ((files > 1 && !is_own_move) || position.pieces(side, PieceKind::Rook).contains(to));

    let action = if is_castling {
        "castling".to_owned()
    } else if looks_like_en_passant(position, from, to) {
        "en passant".to_owned()
    } else if is_pawn && to.rank() == Rank::Eighth.relative_to(side) {
        "promotion".to_owned()
    } else if is_pawn && ranks == 2 {
        "double pawn push".to_owned()
    } else {
        let name = piece_type.map_or("piece", PieceType::name);
        if is_capture { format!("capture by the {name}") } else { format!("{name} move") }
    };
    let circumstances = [
        (position.pinned().contains(from), ", pinned piece"),
        (position.is_check(), ", while in check"),
    ];
    circumstances.iter().filter(|(holds, _)| *holds).fold(action, |text, (_, more)| text + more)
}
