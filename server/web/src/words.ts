// How the protocol's values are put to people.

import type { Clock, Player, Side, Summary, Terms, Variant } from "./protocol";

export const VARIANTS: Record<Variant, { name: string; rule: string }> = {
  chess: { name: "Standard", rule: "The usual game." },
  chess960: {
    name: "Chess960",
    rule: "The back rank is shuffled. To castle, move the king onto its rook.",
  },
  "3check": { name: "Three-check", rule: "Giving check three times also wins." },
  kingofthehill: { name: "King of the Hill", rule: "Bringing the king to the centre also wins." },
};

export function other(side: Side): Side {
  return side === "white" ? "black" : "white";
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The server's refusals are phrases. One that begins with a square or a move keeps its case. */
export function sentence(phrase: string): string {
  return `${/^\S*\d/.test(phrase) ? phrase : capitalised(phrase)}.`;
}

export function clockName(clock: Clock | null): string {
  return clock ? `${Number((clock.initial / 60).toFixed(2))}+${clock.increment}` : "No clock";
}

export function termsName({ clock, variant }: Terms): string {
  return `${clockName(clock)} · ${VARIANTS[variant].name}`;
}

export function playerName(player: Player): string {
  if (player.kind !== "engine") return player.kind === "member" ? player.name : "Guest";
  const { strength } = player;
  return "level" in strength ? `Lucena level ${strength.level}` : `Lucena depth ${strength.depth}`;
}

export function isScored({ players }: Summary): boolean {
  return players.white.kind !== "engine" && players.black.kind !== "engine";
}

/** Whether a game runs on without its player. One against the engine with no clock waits. */
export function isPressing(game: Summary): boolean {
  return isScored(game) || game.terms.clock !== null;
}

/** The colour that the player of this name has in a game of theirs, and who has the other. */
export function ownSeat({ players }: Summary, name: string): { side: Side; opponent: string } {
  const side = playerName(players.white) === name ? "white" : "black";
  return { side, opponent: playerName(players[other(side)]) };
}

export function profilePath(name: string): string {
  return `/players/${encodeURIComponent(name)}`;
}

export function signed(change: number): string {
  return change === 0 ? "±0" : change > 0 ? `+${change}` : `−${-change}`;
}

/** Tenths appear in the last ten seconds. */
export function clockFace(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const twoDigits = (number: number) => String(number % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  if (seconds < 10) return `0:0${seconds}.${Math.floor(milliseconds / 100) % 10}`;
  if (minutes < 60) return `${minutes}:${twoDigits(seconds)}`;
  return `${Math.floor(minutes / 60)}:${twoDigits(minutes)}:${twoDigits(seconds)}`;
}
