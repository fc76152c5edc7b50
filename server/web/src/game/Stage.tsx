import type { ComponentChildren } from "preact";
import type { Side } from "../protocol";
import { other } from "../words";
import { PlayerBar } from "./PlayerBar";
import type { Table } from "./useGame";

/** What playing a game and reviewing it have in common. */
export interface View {
  table: Table;
  bottom: Side;
  /** The ply that the board shows. */
  ply: number;
  show(ply: number): void;
}

/** A board between its two players. */
export function Stage({ table, bottom, ply, children }: View & { children: ComponentChildren }) {
  return (
    <>
      <PlayerBar table={table} side={other(bottom)} ply={ply} place="top" />
      {children}
      <PlayerBar table={table} side={bottom} ply={ply} place="bottom" />
    </>
  );
}
