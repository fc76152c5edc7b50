// Mostly these wait for the site's own timeouts, so they run side by side.

import assert from "node:assert/strict";
import { after, describe, type TestContext, test } from "node:test";
import { TlsProxy } from "./proxy";
import { DESKTOP, launchBrowser, Site } from "./site";
import { eventually, playMoves } from "./visitor";

const browser = await launchBrowser();
after(() => browser.close());

async function behindProxy(context: TestContext): Promise<[Site, TlsProxy]> {
  const proxy = new TlsProxy();
  const origin = await proxy.start();
  const site = new Site(browser, ["--origin", origin, "--trust-proxy"]);
  context.after(() => site.close().finally(() => proxy.close()));
  await site.start();
  [proxy.target, site.origin] = [site.origin, origin];
  return [site, proxy];
}

describe("behind a TLS proxy", { concurrency: true }, () => {
  test("a game is played, and outlasts a connection that drops silently", async (context) => {
    const [site, proxy] = await behindProxy(context);
    const [white, black] = await site.match(DESKTOP);
    assert((await white.page.context().cookies()).every(({ secure }) => secure));
    await playMoves(white, black, "f3 e5");

    proxy.failSilently();
    await white.click("g2", "g4");
    await Promise.all([white.sees("Reconnecting"), black.sees("Reconnecting")]);
    await eventually(async () => proxy.hangUps, 4);
    proxy.recover();
    await black.seesMoves("f3 e5 g4");
    await black.type("Qh4");
    await white.sees("Black wins by checkmate");
  });

  test("what the server has not heard is not shown as done", async (context) => {
    const [site, proxy] = await behindProxy(context);
    const ada = await site.member("Ada", DESKTOP);
    await ada.sees("Nobody is waiting");
    await proxy.whileHolding(async () => {
      await ada.press("Find an opponent");
      await ada.sees("Starting the search");
    });
    await ada.sees("Looking for an opponent");
    await proxy.whileHolding(async () => {
      await ada.press("Cancel");
      await ada.sees("Cancelling");
    });
    await ada.choose("Lucena");
    await ada.press("Play Lucena");
    await ada.sees("Your move");
    await proxy.whileHolding(async () => {
      await ada.press("Abort");
      await ada.sees("Waiting for the server");
    });
    await ada.sees("The game was aborted");
    assert.doesNotMatch(await ada.page.content(), /Waiting for the server/);
  });

  test("a search that is cancelled on a dead connection stays cancelled", async (context) => {
    const [site, proxy] = await behindProxy(context);
    const ada = await site.member("Ada", DESKTOP);
    await ada.press("Find an opponent");
    await ada.sees("Ada", ada.page.getByLabel("Waiting to play"));
    proxy.failSilently();
    await ada.press("Cancel");
    proxy.recover();
    await ada.page.evaluate("dispatchEvent(new Event('online'))");
    await ada.sees("Nobody is waiting");
    assert.equal(proxy.hangUps, 0, "it was the cancel that ended the search, and not a timeout");
    await ada.sees("Play a game");

    // One that succeeds meanwhile leads to its game, and is not made again.
    await ada.press("Find an opponent");
    await ada.sees("Ada", ada.page.getByLabel("Waiting to play"));
    const bruno = await site.member("Bruno", DESKTOP);
    await bruno.sees("Ada", bruno.page.getByLabel("Waiting to play"));
    proxy.failSilently();
    proxy.recover();
    await bruno.page.evaluate("dispatchEvent(new Event('online'))");
    await bruno.press("Join");
    await bruno.sees("Ada", bruno.page.locator(".player-bar"));
    await ada.page.evaluate("dispatchEvent(new Event('online'))");
    await ada.sees("Bruno", ada.page.locator(".player-bar"));

    // Limits are counted for each client, and not for the proxy.
    const guess = { name: "Ada", password: "a wrong guess" };
    const signIn = async () => (await site.post(ada, "/api/session", guess)).code;
    for (let tries = 0; tries < 5; tries++) assert.equal(await signIn(), "not_signed_in");
    assert.equal(await signIn(), "too_fast");
    proxy.client = "192.0.2.2";
    assert.equal(await signIn(), "not_signed_in");
  });
});
