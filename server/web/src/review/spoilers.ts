// What would give an error's answer away. Reviews are stored whole, so the page holds it back.

import type { Fault, Try } from "../protocol";

/** The error as it is shown to someone who has not asked for the answer. */
export function withoutSpoilers(fault: Fault): Fault {
  const better = fault.better[0]?.played?.san ?? "";
  const sans = fault.punishment.map(({ played }) => played?.san ?? "");
  const guarded = (answer: Try): Try => {
    const line = shortOf(better, answer.line);
    const steps = answer.steps?.slice(0, line.length) ?? [];
    return { ...answer, text: vague(answer.text), line, steps };
  };
  return {
    ...fault,
    reason: vague(fault.reason),
    punishment: fault.punishment.slice(0, shortOf(better, sans).length),
    tries: fault.tries.map((answer) => (answer.verdict === "bad" ? guarded(answer) : answer)),
  };
}

/** What an error misses may name a square, and after a colon the better move. */
export function vague(reason: string): string {
  return reason.replace(/(Misses [^:.]*).*/, (_, claim: string) =>
    /[a-h][1-8]/.test(claim) ? "Misses a stronger move." : `${claim}.`,
  );
}

/** A punishment, up to where the `better` move is played after all, unless it is to meet a check. */
export function shortOf(better: string, punishment: string[]): string[] {
  const plain = (san: string) => san.replace(/[+#]/, "");
  const spoiler = punishment.findIndex(
    (san, at) => at % 2 === 1 && plain(san) === plain(better) && !punishment[at - 1]?.endsWith("+"),
  );
  return spoiler < 0 ? punishment : punishment.slice(0, spoiler);
}
