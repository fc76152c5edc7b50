// The real server, and visitors to it in headless Chromium.

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, beforeEach } from "node:test";
import { type Browser, chromium } from "playwright-core";
import { byColour, PASSWORD, PATIENCE_MS, Visitor } from "./visitor";

const PROGRAM = process.env.LUCENA_SERVER ?? "../../target/debug/lucena-server";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 553 } };
export const LANDSCAPE = { width: 844, height: 340 };

type Device = typeof DESKTOP;

export function launchBrowser(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  assert(executablePath, "chromium is not on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Gives each test of a file a site of its own, and all of them one browser. */
export async function siteForEachTest(): Promise<() => Site> {
  const browser = await launchBrowser();
  let site: Site;
  beforeEach(() => {
    site = new Site(browser);
    return site.start();
  });
  afterEach(() => site.close());
  after(() => browser.close());
  return () => site;
}

export class Site {
  origin = "";
  private server: ChildProcess | undefined;
  private readonly folder = mkdtempSync(join(tmpdir(), "lucena-"));
  private readonly database = join(this.folder, "test.db");
  private readonly visitors: Visitor[] = [];
  private readonly faults: string[] = [];

  constructor(
    private readonly browser: Browser,
    private readonly flags: string[] = [],
  ) {}

  /** The first start takes any free port, and later ones the same. */
  async start(): Promise<void> {
    const listen = this.origin ? new URL(this.origin).host : "127.0.0.1:0";
    const flags = ["--listen", listen, "--database", this.database, ...this.flags];
    const server = spawn(PROGRAM, flags, { stdio: ["ignore", "pipe", "inherit"] });
    this.server = server;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const [greeting] = await once(createInterface(server.stdout), "line", { signal });
    this.origin = greeting.split(" ").at(-1);
  }

  async kill(): Promise<void> {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  /** Starts again, on a copy of one of the server's fixtures. */
  async restore(fixture: string): Promise<void> {
    await this.kill();
    for (const end of ["-wal", "-shm"]) rmSync(this.database + end, { force: true });
    copyFileSync(join("../tests/fixtures", fixture), this.database);
    await this.start();
  }

  /** Keeps the database locked, as another program might. */
  async whileLocked(work: () => Promise<void>): Promise<void> {
    const script = `import sqlite3, sys
lock = sqlite3.connect(sys.argv[1], 60).execute("BEGIN EXCLUSIVE")
input("locked")`;
    const locker = spawn("python3", ["-c", script, this.database]);
    await once(locker.stdout, "data", { signal: AbortSignal.timeout(PATIENCE_MS) });
    await work().finally(() => locker.kill());
  }

  /** A new member, who has signed up without the form. */
  async member(name: string, device: Device, path = "/"): Promise<Visitor> {
    const visitor = await this.visit(device, "");
    await this.post(visitor, "/api/players", { name, password: PASSWORD });
    if (path) await visitor.page.goto(path);
    return visitor;
  }

  /** Two new members at the start of a slow game, White first. */
  async match(device: Device): Promise<[Visitor, Visitor]> {
    const [ada, bruno] = [
      await this.member("Ada", device, ""),
      await this.member("Bruno", device, ""),
    ];
    const terms = { variant: "chess", clock: { initial: 1800, increment: 0 } };
    const { token } = await this.post(ada, "/api/challenges", terms);
    const { game } = await this.post(bruno, `/api/challenges/${token}/accept`);
    await Promise.all([ada, bruno].map(({ page }) => page.goto(`/games/${game}`)));
    return byColour(ada, bruno);
  }

  async post({ page }: Visitor, path: string, data = {}) {
    return (await page.request.post(path, { data, headers: { origin: this.origin } })).json();
  }

  /** With an empty path, nothing is loaded yet. */
  async visit(device: Device, path = "/"): Promise<Visitor> {
    const options = { ...device, baseURL: this.origin, ignoreHTTPSErrors: true };
    const page = await (await this.browser.newContext(options)).newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(this.origin)) this.faults.push(`fetched ${request.url()}`);
    });
    if (path) await page.goto(path);
    const visitor = new Visitor(page, "hasTouch" in device);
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
