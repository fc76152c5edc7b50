// A TLS proxy on loopback, set up as docs/server.md sets up nginx. Its network can be made to fail.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { createServer, type Server } from "node:https";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";

export class TlsProxy {
  /** The server's own origin. */
  target = "";
  /** Who the proxy says that its clients are. */
  client = "192.0.2.1";
  /** How many of the sockets that fell silent the server has given up. */
  hangUps = 0;
  private readonly server: Server;
  private readonly tunnels: [Duplex, Duplex][] = [];
  private isDown = false;

  constructor() {
    const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=club";
    const pem = execFileSync("openssl", `${flags} -keyout -`.split(" "), { stdio: "pipe" });
    this.server = createServer({ key: pem, cert: pem }, (incoming, response) => {
      const outgoing = this.forward(incoming).on("error", () => response.destroy());
      outgoing.on("response", (answer) => {
        answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
      });
      incoming.pipe(outgoing);
    });
    this.server.on("upgrade", (incoming, near: Duplex) => this.tunnel(incoming, near));
  }

  /** Gives its origin. */
  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `https://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** The open sockets carry nothing more, and neither end is told. New ones are refused. */
  failSilently(): void {
    this.isDown = true;
    for (const [near, far] of this.tunnels.filter(([, far]) => far.readable)) {
      near.unpipe();
      far
        .unpipe()
        .resume()
        .on("end", () => this.hangUps++);
    }
  }

  /** What browsers send on the open sockets is held up until the work is done, and then arrives. */
  async whileHolding(work: () => Promise<void>): Promise<void> {
    const held = [...this.tunnels];
    for (const [near] of held) near.unpipe();
    await work();
    for (const [near, far] of held) near.pipe(far);
  }

  recover(): void {
    this.isDown = false;
  }

  close(): void {
    for (const end of this.tunnels.flat()) end.destroy();
    this.server.close().closeAllConnections();
  }

  private forward({ url, method, headers }: IncomingMessage) {
    const forwarded = {
      ...headers,
      host: new URL(this.target).host,
      "x-forwarded-for": this.client,
    };
    return request(this.target + url, { method, headers: forwarded });
  }

  private tunnel(incoming: IncomingMessage, near: Duplex): void {
    const hangUp = () => near.destroy();
    near.on("error", hangUp);
    if (this.isDown) {
      hangUp();
      return;
    }
    const outgoing = this.forward(incoming).on("error", hangUp).on("response", hangUp);
    outgoing.end().on("upgrade", ({ headers }, far, early) => {
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      near.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
      near.write(early);
      near.pipe(far.on("error", () => far.destroy())).pipe(near);
      this.tunnels.push([near, far]);
    });
  }
}
