// Real servers, bots and browsers for the browser tests. All of it stays on loopback, and ends with
// the test that started it. Set SCREENSHOTS to a folder to keep pictures of each page.

import { spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
/** @typedef {{after(cleanUp: () => unknown): void}} Scope A test, or anything else that cleans up. */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CORPUS = path.join(ROOT, "replays/corpus/rules-1");
export const BIN = process.env.BIN_DIR ?? path.join(ROOT, "build/release/bin");

/**
 * Returns the first true value that `look` gives.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} look
 */
export async function until(what, look, limitMs = 60_000) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(50)) {
    const seen = await look();
    if (seen) return seen;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/**
 * A test's options, for what no package can give a machine. Unless it is `available`, the test is
 * listed as skipped, or with CI=true, its file fails.
 * @param {boolean} available
 * @param {string} what
 */
export function needs(available, what) {
  if (!available && process.env.CI === "true") throw new Error(`a test needs ${what}`);
  return { skip: !available && `this test needs ${what}` };
}

/**
 * A TCP port on loopback that no other test gets, even while nothing listens there.
 * tests/support/reserved_port.hpp explains how.
 * @param {Scope} scope
 */
export async function reservePort(scope) {
  /** @param {number} port */
  const listen = (port) => {
    const listener = net.createServer().listen(port, "127.0.0.1");
    return once(listener, "listening").then(() => listener, () => null);
  };
  return until("a port to reserve", async () => {
    const port = 20_000 + 2 * randomInt(5000);
    const marker = await listen(port + 1);
    if (!marker) return null;
    scope.after(() => marker.close());
    const probe = await listen(port);
    return probe && (await once(probe.close(), "close")) && port;
  });
}

/** @type {WeakMap<Scope, (() => Promise<unknown>)[]>} What kills each program of a scope. */
const killers = new WeakMap();

/** @param {Scope} scope */
export function tempFolder(scope) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "kirkwood-web-"));
  scope.after(async () => {
    // They clean up later than their folders do, and may be writing there.
    for (const kill of killers.get(scope) ?? []) await kill();
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  return folder;
}

/**
 * @param {Scope} scope
 * @param {string} program One of ours, or any on the PATH.
 * @param {string[]} flags
 */
export function start(scope, program, flags) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("KIRKWOOD_")));
  env.PATH = `${BIN}:${env.PATH}:/usr/sbin`;
  const child = spawn(program, flags, { env, stdio: ["ignore", "ignore", "pipe"] });
  const exit = once(child, "close");
  const running = {
    log: "",
    /** @param {NodeJS.Signals} signal */
    stop: (signal = "SIGTERM") => (child.kill(signal), exit),
  };
  child.stderr.on("data", (text) => (running.log += text));
  const kill = () => running.stop("SIGKILL");
  killers.set(scope, [...killers.get(scope) ?? [], kill]);
  scope.after(kill);
  return running;
}

/**
 * @param {Scope} scope
 * @param {string[]} flags
 */
export async function startServer(scope, flags = [], folder = tempFolder(scope)) {
  // Pages and bots go on calling a server that has stopped, and another may restart in its place.
  const [udpPort, webPort] = [await reservePort(scope), await reservePort(scope)];
  const tokenFile = path.join(tempFolder(scope), "admin-token");
  const admin = flags.includes("--config") ? [] : [`--admin-token-file=${tokenFile}`];
  const server = start(scope, "kirkwood-server", [...admin, "--bind=127.0.0.1", `--port=${udpPort}`, `--web-port=${webPort}`,
    "--http-port=0", `--record-dir=${folder}`, `--resume=${folder}`, ...flags]);
  const [, udp] = await until("the server", () => server.log.match(/listening on (\S+)/));
  const [, url, port] = server.log.match(/open (http:\S+:(\d+)\/)/);
  const [, operator] = server.log.match(/serving HTTP on (\S+)/);
  const status = async () => (await fetch(`http://${operator}/status`)).json();
  /** @param {string} name */
  const room = async (name) => (await status()).rooms.find((each) => each.name === name);
  return Object.assign(server, {
    udp, url, port, folder, room, operator,
    /** What `kirkwood-server admin` answers. @param {...string} words */
    admin(...words) {
      const { stdout, stderr, status } = spawnSync(path.join(BIN, "kirkwood-server"),
        ["admin", ...words, "--json", `--http-port=${operator.split(":").pop()}`, ...admin], { encoding: "utf8" });
      if (status !== 0) throw new Error(stderr);
      return JSON.parse(stdout);
    },
    /** @type {(name: string, clients: number) => Promise<unknown>} */
    hasClients: (name, clients) => until(`${clients} in ${name}`, async () => (await room(name))?.clients === clients),
    /** @type {(name: string, ticks: number) => Promise<number>} Returns the tick that it reached. */
    async runsTicks(name, ticks) {
      const goal = (await room(name)).tick + ticks;
      await until("ticks", async () => (await room(name)).tick >= goal);
      return goal;
    },
    replays: () => fs.readdirSync(folder).filter((name) => name.endsWith(".kwr")).sort().map((name) => path.join(folder, name)),
  });
}

/**
 * What `kirkwood-replay` prints, as JSON. Null if it prints nothing.
 * @param {...string} words
 */
export function inspect(...words) {
  const { stdout } = spawnSync(path.join(BIN, "kirkwood-replay"), words, { encoding: "utf8", maxBuffer: 1e8 });
  return JSON.parse(stdout || "null");
}

/**
 * A player as the server has recorded them so far.
 * @param {string} file
 * @param {string} name
 */
export function recordedPlayer(file, name) {
  return inspect("info", "--json", file)?.players?.find((player) => player.name === name);
}

/** @param {string} program */
const pathOf = (program) => spawnSync("sh", ["-c", 'command -v "$0"', program]).stdout.toString().trim();

/**
 * A newcomer's profile, on an X server of its own, since Firefox has no WebGL without one.
 * @param {Scope} scope
 */
export async function openFirefox(scope) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  let browser = null;
  scope.after(async () => {
    await browser?.close();
    screen.kill();
  });
  const [display] = await once(screen.stdout, "data");
  // Whatever it would send beyond loopback goes to a proxy that is not there.
  const nowhere = await reservePort(scope);
  browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
    headless: false,
    env: { ...process.env, DISPLAY: `:${parseInt(display)}` },
    proxy: { server: `127.0.0.1:${nowhere}`, bypass: "127.0.0.1" },
    firefoxUserPrefs: { "webgl.force-enabled": true, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false },
  });
  const context = await browser.newContext({ viewport: { width: 480, height: 270 } });
  context.setDefaultTimeout(60_000);
  return context;
}

/**
 * A new profile, in a small window, since software has to draw it. A script's uncaught error fails
 * the test. Unless its player is a `newcomer`, they have been asked their name, and kept the usual one.
 * @param {Scope} scope
 * @param {BrowserContextOptions & {newcomer?: boolean}} options
 * @param {string[]} flags
 */
export async function openBrowser(scope, { newcomer = false, ...options } = {}, flags = []) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
  const errors = [];
  scope.after(async () => {
    await browser.close();
    // Throwing would skip the later clean-ups, and whatever they should end would keep the run alive.
    for (const error of errors) console.error("A page threw", error);
    if (errors.length > 0) process.exitCode = 1;
  });
  const viewport = process.env.SCREENSHOTS ? { width: 960, height: 540 } : { width: 480, height: 270 };
  const context = await browser.newContext({ viewport, ...options });
  context.on("weberror", (event) => errors.push(event.error()));
  context.setDefaultTimeout(60_000);
  if (!newcomer) {
    await context.addInitScript(() => {
      if (/\/play$/.test(location.pathname)) localStorage["kirkwood.name"] ||= "Player 1";
    });
  }
  return context;
}

/**
 * @param {BrowserContext} context
 * @param {string} url
 */
export async function visit(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/**
 * The game names its window for the menu or the level that it shows.
 * @param {Page} page
 * @param {string} subject
 */
export function shows(page, subject) {
  return until(`the title ${subject}`, async () => (await page.title()) === `${subject} - Kirkwood`);
}

/**
 * @param {Page} page
 * @param {string} keys Between spaces.
 */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function picture(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await sleep(1000); // for fades and the camera to settle; no test depends on a picture
  await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}
