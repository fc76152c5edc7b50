// What a visitor does and sees in their page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";

/** A folder for pictures of the pages, if they are wanted. */
const SCREENSHOTS = process.env.LUCENA_SCREENSHOTS;
export const PATIENCE_MS = 60_000;
export const PASSWORD = "a long password";

export class Visitor {
  constructor(
    readonly page: Page,
    private readonly hasTouch: boolean,
  ) {}

  async press(name: string, within: Page | Locator = this.page): Promise<void> {
    await within.getByRole("button", { name, exact: true }).click();
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole("radio", { name }).check();
  }

  async sees(text: string | RegExp, within: Page | Locator = this.page): Promise<void> {
    await within.getByText(text).first().waitFor();
  }

  async signUp(name: string, opener = "Sign up"): Promise<void> {
    await this.press(opener);
    await this.submitAccount(name, "Sign up");
    await this.sees(name, this.page.locator("header"));
  }

  async submitAccount(name: string, button: string): Promise<void> {
    await this.page.getByLabel("Name").fill(name);
    await this.page.getByLabel("Password").fill(PASSWORD);
    await this.press(button, this.page.getByRole("dialog"));
  }

  /** Presses a button, and at once the one that takes its place, however slow the machine is. */
  async pressTwice(name: string, successor: string): Promise<void> {
    await this.page.evaluate((label) => {
      const observer = new MutationObserver(() => {
        const button = [...document.querySelectorAll("button")].find(
          (it) => it.textContent === label,
        );
        if (!button) return;
        observer.disconnect();
        button.click();
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    }, successor);
    await this.press(name);
  }

  async swipeUpFrom(square: string): Promise<void> {
    const [box] = await this.boxes(`[data-square="${square}"]`);
    assert(box);
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const devtools = await this.page.context().newCDPSession(this.page);
    const steps = ["touchStart", "touchMove", "touchMove", "touchMove", "touchMove"] as const;
    for (const [index, type] of steps.entries()) {
      await devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [{ x, y: y - 15 * index }],
      });
    }
    // A finger that rests before it lifts does not fling the page.
    await setTimeout(150);
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  boxes(selector: string): Promise<DOMRect[]> {
    const measure = (all: Element[]) => all.map((it) => it.getBoundingClientRect().toJSON());
    return this.page.locator(selector).evaluateAll(measure);
  }

  /** Checks that so many things match, and that all of each is on the screen. */
  async hasInSight(selector: string, count: number): Promise<void> {
    const { width = 0, height = 0 } = this.page.viewportSize() ?? {};
    const boxes = await this.boxes(selector);
    const inSight = boxes.filter((it) => it.top >= 0 && it.bottom <= height && it.right <= width);
    assert.equal(inSight.length, count, JSON.stringify(boxes));
  }

  /** Checks that no two of the things that match overlap. */
  async seesApart(selector: string): Promise<void> {
    const boxes = await this.boxes(selector);
    assert(boxes.length > 1, selector);
    for (const [index, one] of boxes.entries()) {
      for (const two of boxes.slice(index + 1)) {
        const across = Math.min(one.right, two.right) - Math.max(one.left, two.left);
        const down = Math.min(one.bottom, two.bottom) - Math.max(one.top, two.top);
        assert(Math.min(across, down) < 1, JSON.stringify([selector, one, two]));
      }
    }
  }

  /** Checks that each of the things that match has the room for its text, on one line. */
  async seesWhole(selector: string): Promise<void> {
    const cut = await this.page.locator(selector).evaluateAll((all) => {
      const found = all.filter((it) => {
        const isBroken = it.clientHeight > 1.9 * parseFloat(getComputedStyle(it).fontSize);
        return it.scrollWidth > it.clientWidth || (isBroken && it.tagName !== "BUTTON");
      });
      return all.length > 0 ? found.map((it) => it.textContent) : ["nothing matches"];
    });
    assert.deepEqual(cut, []);
  }

  async download(name: string): Promise<string> {
    const download = this.page.waitForEvent("download");
    await this.page.getByRole("link", { name, exact: true }).click();
    return readFileSync(await (await download).path(), "utf8");
  }

  square(name: string): Locator {
    return this.page.locator(`[data-square="${name}"]`);
  }

  async seesPiece(piece: string, square: string): Promise<void> {
    await this.square(square).getByRole("img", { name: piece }).waitFor();
  }

  /** Waits until exactly these squares have the mark. */
  async seesMarked(mark: string, expected: string[]): Promise<void> {
    const read = (squares: Element[]) => squares.map((it) => it.getAttribute("data-square")).sort();
    await eventually(() => this.page.locator(`.square.${mark}`).evaluateAll(read), expected);
  }

  async seesMoves(expected: string): Promise<void> {
    const moves = this.page.getByRole("list", { name: "Moves" }).getByRole("button");
    await eventually(async () => (await moves.allTextContents()).join(" "), expected);
  }

  async isWhite(): Promise<boolean> {
    return (await this.page.locator(".player-bar.bottom").getAttribute("data-side")) === "white";
  }

  async touch(...squares: string[]): Promise<void> {
    for (const square of squares) await this.square(square)[this.hasTouch ? "tap" : "click"]();
  }

  async click(from: string, to: string): Promise<void> {
    await this.sees("Your move");
    await this.touch(from, to);
  }

  async drag(from: string, to: string): Promise<void> {
    await this.sees("Your move");
    await this.square(from).dragTo(this.square(to), { steps: 3 });
  }

  async type(move: string): Promise<void> {
    await this.sees("Your move");
    await this.enter("Type a move", move);
  }

  async enter(field: string, text: string): Promise<void> {
    await this.page.getByLabel(field).fill(text);
    await this.page.getByLabel(field).press("Enter");
  }

  /** Checks that the page fits the screen's width, and takes its picture if pictures are wanted. */
  async pose(name: string, { fullPage = this.hasTouch } = {}): Promise<void> {
    const file = `${name}-${this.hasTouch ? "phone" : "desktop"}.png`;
    const path = SCREENSHOTS && join(SCREENSHOTS, file);
    if (path) await this.page.screenshot({ path, fullPage, animations: "disabled" });
    const width = await this.page.evaluate("document.documentElement.scrollWidth");
    assert.equal(width, this.page.viewportSize()?.width, `${name} is too wide`);
  }
}

export async function byColour(first: Visitor, second: Visitor): Promise<[Visitor, Visitor]> {
  return (await first.isWhite()) ? [first, second] : [second, first];
}

export async function playMoves(white: Visitor, black: Visitor, moves: string): Promise<void> {
  for (const [ply, move] of moves.split(" ").entries()) await (ply % 2 ? black : white).type(move);
}

export async function eventually<Value>(read: () => Promise<Value>, expected: Value) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(50);
    }
  }
}
