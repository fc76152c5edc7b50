// The real server, and visitors to it in headless Chromium.

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

const PROGRAM = process.env.LUCENA_SERVER ?? "../../target/debug/lucena-server";
/** A folder for pictures of the pages, if they are wanted. */
const SCREENSHOTS = process.env.LUCENA_SCREENSHOTS;
const PATIENCE_MS = 60_000;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launchBrowser(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  assert(executablePath, "chromium is not on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Site {
  origin = "";
  private server: ChildProcess | undefined;
  private readonly folder = mkdtempSync(join(tmpdir(), "lucena-"));
  private readonly visitors: Visitor[] = [];
  private readonly faults: string[] = [];

  constructor(private readonly browser: Browser) {}

  /** The first start takes any free port, and later ones the same. */
  async start(): Promise<void> {
    const listen = this.origin ? new URL(this.origin).host : "127.0.0.1:0";
    const flags = ["--listen", listen, "--database", join(this.folder, "test.db")];
    const server = spawn(PROGRAM, flags, { stdio: ["ignore", "pipe", "inherit"] });
    this.server = server;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const [greeting] = await once(createInterface(server.stdout), "line", { signal });
    this.origin = greeting.split(" ").at(-1);
  }

  async kill(): Promise<void> {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  async visit(device: typeof DESKTOP, path = "/"): Promise<Visitor> {
    const page = await this.browser.newPage({ ...device, baseURL: this.origin });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(this.origin)) this.faults.push(`fetched ${request.url()}`);
    });
    await page.goto(path);
    const visitor = new Visitor(page, device === PHONE);
    this.visitors.push(visitor);
    return visitor;
  }

  /** Fails if any page threw, broke the security policy or fetched from elsewhere. */
  async close(): Promise<void> {
    await Promise.all(this.visitors.map(({ page }) => page.context().close()));
    await this.kill();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.faults, []);
  }
}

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
    await this.page.getByLabel("Name").fill(name);
    await this.page.getByLabel("Password").fill("a long password");
    await this.press("Sign up", this.page.getByRole("dialog"));
    await this.sees(name, this.page.locator("header"));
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
  async pose(name: string): Promise<void> {
    const width = await this.page.evaluate("document.documentElement.scrollWidth");
    assert.equal(width, this.page.viewportSize()?.width, `${name} is too wide`);
    if (!SCREENSHOTS) return;
    const path = join(SCREENSHOTS, `${name}-${this.hasTouch ? "phone" : "desktop"}.png`);
    await this.page.screenshot({ path, fullPage: this.hasTouch, animations: "disabled" });
  }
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
