// A browser on a server, judged by what the server saw.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import test from "node:test";
import { inspect, needs, openBrowser, picture, recordedPlayer, reservePort, ROOT, shows, start, startServer, tempFolder, until, visit } from "./rig.js";

test("a link flies a ship beside a UDP client, and a reload and a restart return to it", async (t) => {
  const flags = ["--mode=field", "--asteroids=1000", "--seed=1", `--key-file=${tempFolder(t)}/server.key`];
  const server = await startServer(t, flags);
  start(t, "kirkwood-bots", [server.udp]);
  await server.hasClients("main", 1);
  const page = await visit(await openBrowser(t), server.url);
  await page.getByLabel("Your name").fill("Ann");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await server.hasClients("main", 2);
  await shows(page, (await server.room("main")).level_name);

  const atRest = await server.runsTicks("main", 60);
  await page.keyboard.down("w");
  const underThrust = await server.runsTicks("main", 90);
  await page.keyboard.up("w");
  await page.keyboard.down("Space");
  await page.keyboard.down("ArrowLeft");
  const [file] = server.replays();
  const scored = await until("a score", () => recordedPlayer(file, "Ann")?.score, 120_000);
  await picture(page, "remote");
  const { seat } = recordedPlayer(file, "Ann");

  await page.reload();
  await until("the return", () => server.log.match(/Ann.* joined$/gm).length === 2);
  await server.runsTicks("main", 30);
  assert.equal((await server.room("main")).players, 2);
  await server.stop();
  assert.equal(inspect("verify", "--json", file).files[0].status, "ok");
  const speedAt = (tick) =>
    Math.hypot(...inspect("dump", file, `--tick=${tick}`).ships.find((ship) => ship.name === "Ann").velocity_mps);
  assert.ok(speedAt(underThrust) > speedAt(atRest) + 10);
  const before = recordedPlayer(file, "Ann");
  assert.equal(before.seat, seat);
  assert.ok(before.score >= scored);

  const restarted = await startServer(t, [...flags, `--web-port=${server.port}`], server.folder);
  await restarted.hasClients("main", 1);
  await restarted.runsTicks("main", 30);
  assert.equal((await restarted.room("main")).players, 2);
  await restarted.stop();
  assert.deepEqual(recordedPlayer(restarted.replays()[1], "Ann"), before);
});

test("the mouse is captured on a click and turns the ship, and the click starts the sound", async (t) => {
  const server = await startServer(t, ["--mode=field", "--asteroids=0"]);
  const context = await openBrowser(t, { deviceScaleFactor: 1.5 });
  await context.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.sound = this;
      }
    };
  });
  const page = await visit(context, `${server.url}play?room=main`);
  await server.hasClients("main", 1);
  await shows(page, (await server.room("main")).level_name);
  await page.mouse.click(100, 100);
  await until("the capture", () => page.evaluate(() => document.pointerLockElement !== null));
  await until("the sound", () => page.evaluate(() => window.sound.state === "running"));
  const from = await server.runsTicks("main", 60);
  await page.mouse.move(300, 100, { steps: 10 });
  const to = await server.runsTicks("main", 60);

  await page.evaluate(() => document.exitPointerLock());
  await shows(page, "Menu");
  await picture(page, "remote-menu");
  await page.setViewportSize({ width: 400, height: 300 });
  await until("the resize", () => page.evaluate(() => document.querySelector("canvas").width === 600));
  await page.keyboard.press("F11");
  await until("the full screen", () => page.evaluate(() => document.fullscreenElement !== null));
  await server.stop();
  const facing = (tick) => inspect("dump", server.replays()[0], `--tick=${tick}`).ships[0].orientation;
  assert.notDeepEqual(facing(to), facing(from));
});

test("a second tab is a second ship, and a third can watch", async (t) => {
  const server = await startServer(t, ["--mode=field", "--asteroids=0"]);
  const context = await openBrowser(t, { viewport: { width: 320, height: 200 } });
  for (const [clients, query] of [[1, ""], [2, ""], [3, "&spectate=1"]]) {
    await visit(context, `${server.url}play?room=pair${query}`);
    await server.hasClients("pair", clients);
  }
  assert.equal((await server.room("pair")).players, 2);
});

test("a password is asked for, and a wrong one and a lost server are told plainly", async (t) => {
  const server = await startServer(t, ["--password=open sésame", "--no-record"]);
  const page = await visit(await openBrowser(t), `${server.url}play?room=den`);
  await page.getByText("This server has a password.").waitFor();
  await picture(page, "play-password");
  await page.keyboard.type("barley\n");
  await page.getByRole("alert").getByText(/wrong password/i).waitFor();
  await picture(page, "play-wrong-password");
  await page.keyboard.type("open sésame\n");
  await server.hasClients("den", 1);
  await shows(page, (await server.room("den")).level_name);
  await server.stop();
  await page.getByRole("heading", { name: "The game has ended" }).waitFor();
  await picture(page, "play-ended");
  assert.equal(page.url(), `${server.url}play?room=den&udp=${server.udp.split(":")[1]}`);
});

test("without WebGL 2 the page says so", async (t) => {
  const server = await startServer(t);
  const page = await visit(await openBrowser(t, {}, ["--disable-webgl2"]), `${server.url}play?room=main`);
  assert.match(await page.getByText(/WebGL 2/).textContent(), /hardware acceleration/);
  await picture(page, "play-no-webgl");
});

test("a browser that cannot compile the game is told that it is too old", async (t) => {
  const server = await startServer(t);
  const context = await openBrowser(t);
  await context.addInitScript(() => {
    WebAssembly.instantiate = () => Promise.reject(new WebAssembly.CompileError("invalid opcode"));
  });
  const page = await visit(context, `${server.url}play`);
  assert.match(await page.getByText(/too old/).textContent(), /Chrome 104/);
});

const hasIpv6 = Object.values(os.networkInterfaces()).flat().some(({ address }) => address === "::1");

test("a link with an IPv6 address joins its room", needs(hasIpv6, "the IPv6 loopback address"), async (t) => {
  const server = await startServer(t, ["--web-bind=::1"]);
  await visit(await openBrowser(t), `http://[::1]:${server.port}/play?room=six`);
  await server.hasClients("six", 1);
});

/**
 * @param {import("node:test").TestContext} t
 * @param {string} example A site's config for nginx.
 */
async function playBehindNginx(t, example) {
  const server = await startServer(t, ["--trusted-proxy=127.0.0.1"]);
  const folder = tempFolder(t);
  spawnSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost",
    "-keyout", `${folder}/key.pem`, "-out", `${folder}/certificate.pem`]);
  const port = await reservePort(t);
  const site = example.replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl/kirkwood", folder).replace(":7777", `:${server.port}`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${folder};`);
  fs.chmodSync(folder, 0o777);
  fs.writeFileSync(`${folder}/nginx.conf`, `daemon off; master_process off; pid ${folder}/pid; events {}
    http { access_log off; ${temporary.join(" ")} ${site} }`);
  start(t, "nginx", ["-e", "stderr", "-c", `${folder}/nginx.conf`]);
  await until("nginx", () => fs.existsSync(`${folder}/pid`));

  const context = await openBrowser(t, { ignoreHTTPSErrors: true });
  const page = await visit(context, `https://127.0.0.1:${port}/`);
  const socket = page.waitForEvent("websocket");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  assert.equal((await socket).url(), `wss://127.0.0.1:${port}/ws`);
  await server.hasClients("main", 1);
}

const NGINX_EXAMPLE = fs.readFileSync(`${ROOT}/docker/nginx.conf`, "utf8");

test("it plays over HTTPS behind nginx, set up as the docs say", (t) => playBehindNginx(t, NGINX_EXAMPLE));

test("it plays behind a proxy that replaces the Host header", (t) => {
  assert.match(NGINX_EXAMPLE, /proxy_set_header Host /);
  return playBehindNginx(t, NGINX_EXAMPLE.replace(/proxy_set_header Host .*/, ""));
});

test("another site's page opens a WebSocket only if the operator allows that site", async (t) => {
  const elsewhere = http.createServer((_, reply) => reply.end()).listen(await reservePort(t), "127.0.0.1");
  t.after(() => elsewhere.close());
  await once(elsewhere, "listening");
  const origin = `http://localhost:${elsewhere.address().port}`;
  const page = await (await openBrowser(t)).newPage();
  await page.goto(origin);
  for (const [flags, expected] of [[[], "error"], [[`--allow-origin=${origin}`], "open"]]) {
    const { port } = await startServer(t, flags);
    const outcome = await page.evaluate((url) => new Promise((resolve) => {
      const socket = new WebSocket(url);
      socket.onopen = socket.onerror = (event) => resolve(event.type);
    }), `ws://127.0.0.1:${port}/ws`);
    assert.equal(outcome, expected);
  }
});
