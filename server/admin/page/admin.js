// The operator's page. It asks for /admin/overview every two seconds, and posts the same commands as
// `kirkwood-server admin`. Whatever comes from the server is only ever set as text.

const REFRESH_MS = 2000;
/** In sessionStorage, so that it lasts for this tab alone. */
const TOKEN_KEY = "kirkwood.admin-token";

/**
 * @typedef {{name: string, mode: string, level_name: string, players: number, max_players: number, bots: number,
 *   load: number, standing: boolean, listed: boolean, own_password: boolean, outdated: boolean}} Room
 * @typedef {{id: number, name: string, room: string, address: string, transport: string, rtt_ms: number, loss: number}} Player
 * @typedef {{entry: string, address: string, newcomers_only: boolean, player_id: string | null, name: string, until: string | null, reason: string}} Ban
 * @typedef {{name: string, room: string, started: string, bytes: number}} Replay
 * @typedef {{rooms: Room[], players: Player[], bans: Ban[], replays: Replay[], version: string, load: number,
 *   overloaded: boolean, skipped_ticks: number, draining: boolean}} Overview
 * @typedef {{key: string, cells: (string | number)[], buttons: Record<string, () => void>}} Row
 * @typedef {{name: string, label: string, required?: boolean}} Question
 */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
const signIn = /** @type {HTMLFormElement} */ (find("#sign-in"));

const REASON = { name: "reason", label: "The reason, which the player is told" };
const DURATION = { name: "for", label: "For how long, such as 30m, 12h, 7d or 1mo; for good if empty" };
const NOTICE = { name: "text", label: "The notice", required: true };

/** @param {number} share */
const percent = (share) => `${(share * 100).toFixed(1)}%`;
/** @param {string} time */
const localTime = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

function signOut() {
  sessionStorage.removeItem(TOKEN_KEY);
  dialog.close();
  for (const part of document.querySelectorAll("tbody, #summary, #outcome")) part.replaceChildren();
  find("#panel").hidden = true;
  signIn.hidden = false;
}

/**
 * Throws the server's own words if it refuses.
 * @param {string} route
 * @param {object} [fields] With these, it posts.
 */
async function call(route, fields) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}` };
  const reply = await fetch(route, fields ? { method: "POST", headers, body: JSON.stringify(fields) } : { headers }).catch(() => {
    throw new Error("the server does not answer");
  });
  if (reply.ok) return reply;
  if (reply.status === 401) signOut();
  throw new Error((await reply.json().catch(() => ({}))).error ?? `the server answered with status ${reply.status}`);
}

/**
 * Asks before it posts a command, and stays open with the cause if that fails.
 * @param {string} title
 * @param {string} command
 * @param {Record<string, string | number>} fields
 * @param {Question[]} questions
 */
function confirmCommand(title, command, fields = {}, questions = []) {
  const form = /** @type {HTMLFormElement} */ (find("dialog form"));
  const button = /** @type {HTMLButtonElement} */ (find("dialog .main"));
  find("dialog h3").textContent = title;
  button.textContent = command[0].toUpperCase() + command.slice(1);
  find("dialog .problem").textContent = "";
  find("#questions").replaceChildren(...questions.map(({ name, label, required = false }) => {
    const field = document.createElement("label");
    field.append(label, Object.assign(document.createElement("input"), { name, required, autocomplete: "off" }));
    return field;
  }));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answers = Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
    button.disabled = true;
    try {
      const { message, warnings } = await (await call(command, { ...fields, ...answers })).json();
      find("#outcome").textContent = [message, ...warnings].join("; ");
      dialog.close();
      await refresh();
    } catch (error) {
      find(dialog.open ? "dialog .problem" : "#outcome").textContent = causeOf(error);
    }
    button.disabled = false;
  };
  dialog.showModal();
}

/** @param {string} name */
async function saveReplay(name) {
  try {
    const href = URL.createObjectURL(await (await call(`replays/${encodeURIComponent(name)}`)).blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    find("#outcome").textContent = causeOf(error);
  }
}

/** @type {(room: Room) => Row} */
function roomRow({ name, mode, level_name, players, max_players, bots, load, standing, listed, own_password, outdated }) {
  const notes = [standing && "standing", !listed && "unlisted", own_password && "password", outdated && "changes at its next round"];
  const level = { name: "level", label: "A level's number, several with commas, or a file on the server", required: true };
  return {
    key: name,
    cells: [name, `${mode} · ${level_name}`, `${players} of ${max_players}`, bots, percent(load), notes.filter(Boolean).join(", ")],
    buttons: {
      Notice: () => confirmCommand(`Post a notice in ${name}`, "say", { room: name }, [NOTICE]),
      Level: () => confirmCommand(`Change the level of ${name}, which ends its round`, "level", { room: name }, [level]),
      Close: () => confirmCommand(`Close ${name}, and send its players away`, "close", { room: name }),
    },
  };
}

/** @type {(player: Player) => Row} */
function playerRow({ id, name, room, address, transport, rtt_ms, loss }) {
  const who = name || "A spectator";
  return {
    key: String(id),
    cells: [who, id, room, address, transport === "udp" ? "UDP" : "WebSocket", `${rtt_ms} ms`, percent(loss)],
    buttons: {
      Kick: () => confirmCommand(`Kick ${who}`, "kick", { id }, [REASON]),
      Ban: () => confirmCommand(`Ban ${who}, and newcomers from ${address}`, "ban", { target: id }, [DURATION, REASON]),
    },
  };
}

/** @type {(ban: Ban) => Row} */
function banRow({ entry, address, newcomers_only, player_id, name, until, reason }) {
  const who = name || player_id || "";
  return {
    key: entry,
    cells: [who, address && `${newcomers_only ? "Newcomers from" : "Everyone at"} ${address}`, until ? localTime(until) : "For good", reason],
    buttons: { Unban: () => confirmCommand(`Lift the ban on ${who || address}`, "unban", { target: entry }) },
  };
}

/** @type {(replay: Replay) => Row} */
function replayRow({ name, room, started, bytes }) {
  return { key: name, cells: [room || name, localTime(started), `${Math.ceil(bytes / 1000)} kB`], buttons: { Save: () => saveReplay(name) } };
}

/** @param {Row} row */
function newRowElement({ key, cells, buttons }) {
  const element = document.createElement("tr");
  element.dataset.key = key;
  cells.forEach(() => element.insertCell());
  element.insertCell().append(...Object.entries(buttons).map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), { className: "button", textContent, onclick })));
  return element;
}

/**
 * Keeps the rows that are there already, so that a refresh takes neither the focus nor a selection.
 * @param {string} selector
 * @param {Row[]} rows
 */
function fill(selector, rows) {
  const body = /** @type {HTMLTableSectionElement} */ (find(selector));
  const shown = new Map([...body.rows].map((element) => [element.dataset.key, element]));
  const wanted = new Map(rows.map((row) => [row.key, row]));
  for (const [key, element] of shown) if (!wanted.has(key ?? "")) element.remove();
  let next = body.firstElementChild;
  for (const row of wanted.values()) {
    const element = shown.get(row.key) ?? newRowElement(row);
    if (element === next) next = next.nextElementSibling;
    else body.insertBefore(element, next);
    row.cells.forEach((value, i) => {
      if (element.cells[i].textContent !== String(value)) element.cells[i].textContent = String(value);
    });
  }
}

async function refresh() {
  if (sessionStorage.getItem(TOKEN_KEY) === null) return signOut();
  try {
    const overview = /** @type {Overview} */ (await (await call("overview")).json());
    if (sessionStorage.getItem(TOKEN_KEY) === null) return;
    find("#summary").textContent = [`Version ${overview.version}`, `load ${percent(overview.load)}`, `${overview.skipped_ticks} ticks skipped`,
      overview.overloaded && "OVERLOADED", overview.draining && "DRAINING"].filter(Boolean).join(" · ");
    fill("#rooms", overview.rooms.map(roomRow));
    fill("#players", overview.players.map(playerRow));
    fill("#bans", overview.bans.map(banRow));
    fill("#replays", overview.replays.map(replayRow));
    find("#trouble").textContent = "";
    find("#panel").hidden = false;
    signIn.hidden = true;
  } catch (error) {
    find("#trouble").textContent = causeOf(error);
  }
}

signIn.onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  // A token is printable ASCII. Anything else came along with the paste, and no header could carry it.
  sessionStorage.setItem(TOKEN_KEY, String(new FormData(signIn).get("token")).replace(/[^!-~]/g, ""));
  signIn.reset();
  refresh();
};
find("#say").onclick = () => confirmCommand("Post a notice in every room", "say", {}, [NOTICE]);
find("#ban").onclick = () => confirmCommand("Ban an address", "ban", {},
  [{ name: "target", label: "An address, or a range such as 192.0.2.0/24", required: true }, DURATION, REASON]);
find("#reload").onclick = () => confirmCommand("Read the config file again", "reload");
find("#drain").onclick = () => confirmCommand("Admit nobody new, let the rounds end, then stop the server", "drain");
find("#sign-out").onclick = signOut;
find("#cancel").onclick = () => dialog.close();

await refresh();
setInterval(() => document.hidden || refresh(), REFRESH_MS);
