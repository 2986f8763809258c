// The operator's page. It asks for /admin/overview every two seconds, and posts the same commands as
// `kirkwood-server admin`. Whatever comes from the server is only ever set as text.

const REFRESH_MS = 2000;
/** For the overview, after which what the page shows is marked as stale. */
const PATIENCE_MS = 6000;
const OUTCOME_MS = 20_000;
const MOST_VISITS = 50;
/** In sessionStorage, so that it lasts for this tab alone. */
const TOKEN_KEY = "kirkwood.admin-token";

/**
 * @typedef {{name: string, mode: string, level_name: string, players: number, max_players: number, bots: number,
 *   load: number, standing: boolean, listed: boolean, own_password: boolean, outdated: boolean}} Room
 * @typedef {{name: string, listed: boolean, own_password: boolean, owner: string | null, until: string}} SleepingRoom
 * @typedef {{id: number, player_id: string, name: string, room: string, address: string, spectator: boolean}} Presence
 * @typedef {Presence & {transport: string, rtt_ms: number, loss: number}} Player
 * @typedef {Presence & {joined: string, left: string | null}} Visit
 * @typedef {{waits_for: string[], seconds_left: number | null}} Drain
 * @typedef {{entry: string, address: string, newcomers_only: boolean, player_id: string | null, name: string, until: string | null, reason: string}} Ban
 * @typedef {{name: string, room: string, started: string, bytes: number}} Replay
 * @typedef {{id: string, room: string, ended: string, level_name: string, players: {name: string}[], replay: string | null, private: boolean,
 *   struck: boolean}} Round
 * @typedef {{rooms: Room[], sleeping_rooms: SleepingRoom[], players: Player[], bans: Ban[], levels: string[], version: string, load: number,
 *   overloaded: boolean, skipped_ticks: number, joins: number, drain: Drain | null}} Overview
 * @typedef {{key: string, cells: (string | number)[], buttons: Record<string, () => void>}} Row
 * @typedef {{name: string, label: string, required?: boolean, choices?: string[]}} Question
 *   With choices, the answer is the number of one, counted from 1.
 */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
const signIn = /** @type {HTMLFormElement} */ (find("#sign-in"));
const search = /** @type {HTMLFormElement} */ (find("#search"));

let outcomeTimer = 0;
/** Changes whenever someone comes or goes, and only then are the visits asked for again. */
let comingsAndGoings = "";
/** @type {string[]} */
let levelNames = [];
let isSearching = false;
let isSearchDue = false;

const REASON = { name: "reason", label: "The reason, which the player is told" };
const DURATION = { name: "for", label: "For how long, such as 30m, 12h, 7d or 1mo; for good if empty" };
const NOTICE = { name: "text", label: "The notice", required: true };
const DEADLINE = { name: "within", label: "How long to wait at most, such as 90s or 10m" };

/** @param {number} share */
const percent = (share) => `${(share * 100).toFixed(1)}%`;
/** @param {string} time */
const localTime = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
/** @param {string} time Within a week of today. */
const nearTime = (time) => new Date(time).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));
/** @param {unknown[]} notes Those that are false are left out. */
const listOf = (notes) => notes.filter(Boolean).join(", ");
/** @param {Presence} who */
const nameOf = ({ name, spectator }) => (spectator ? `${name} (spectator)` : name);
const isSignedIn = () => sessionStorage.getItem(TOKEN_KEY) !== null;

/** @param {string} text */
function showOutcome(text) {
  find("#outcome").textContent = text;
  clearTimeout(outcomeTimer);
  outcomeTimer = setTimeout(() => find("#outcome").replaceChildren(), OUTCOME_MS);
}

function signOut() {
  sessionStorage.removeItem(TOKEN_KEY);
  dialog.close();
  for (const part of document.querySelectorAll("tbody, #summary, #outcome, #draining p, #questions, dialog h3")) part.replaceChildren();
  search.reset();
  comingsAndGoings = "";
  find("#panel").hidden = true;
  signIn.hidden = false;
}

/**
 * Throws the server's own words if it refuses.
 * @param {string} route
 * @param {RequestInit} [request]
 */
async function call(route, request) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}` };
  const reply = await fetch(route, { ...request, headers }).catch(() => {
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
 * @param {Record<string, string | number | boolean>} fields
 * @param {Question[]} questions
 * @param {string} verb On the button that confirms.
 */
function confirmCommand(title, command, fields = {}, questions = [], verb = command[0].toUpperCase() + command.slice(1)) {
  const form = /** @type {HTMLFormElement} */ (find("dialog form"));
  const button = /** @type {HTMLButtonElement} */ (find("dialog .main"));
  find("dialog h3").textContent = title;
  button.textContent = verb;
  find("dialog .problem").textContent = "";
  find("#questions").replaceChildren(...questions.map(({ name, label, required = false, choices }) => {
    const field = document.createElement("label");
    const control = Object.assign(document.createElement(choices ? "select" : "input"), { name, required, autocomplete: "off" });
    control.append(...(choices ?? []).map((choice, i) => new Option(`${i + 1} · ${choice}`, String(i + 1))));
    field.append(label, control);
    return field;
  }));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answers = Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
    button.disabled = true;
    try {
      const body = JSON.stringify({ ...fields, ...answers });
      const { message, warnings } = await (await call(command, { method: "POST", body })).json();
      showOutcome([message, ...warnings].join("; "));
      dialog.close();
      comingsAndGoings = "";
      await refresh();
    } catch (error) {
      if (dialog.open) find("dialog .problem").textContent = causeOf(error);
      else showOutcome(causeOf(error));
    }
    button.disabled = false;
  };
  dialog.showModal();
}

/**
 * @param {string} route
 * @param {string} name The file's.
 */
async function download(route, name) {
  try {
    const href = URL.createObjectURL(await (await call(route)).blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    showOutcome(causeOf(error));
  }
}

/** @type {(room: Room) => Row} */
function roomRow({ name, mode, level_name, players, max_players, bots, load, standing, listed, own_password, outdated }) {
  const notes = [standing && "standing", !listed && "unlisted", own_password && "password", outdated && "changes at its next round"];
  // Of two answers with one name, the later counts.
  const levelQuestions = [{ name: "level", label: "Level", choices: levelNames },
    { name: "level", label: "Or several numbers with commas, or a file on the server" }];
  return {
    key: name,
    cells: [name, `${mode} · ${level_name}`, `${players} of ${max_players}`, bots, percent(load), listOf(notes)],
    buttons: {
      Notice: () => confirmCommand(`Post a notice in ${name}`, "say", { room: name }, [NOTICE]),
      Level: () => confirmCommand(`Change the level of ${name}, which ends its round`, "level", { room: name }, levelQuestions, "Change"),
      Close: () => confirmCommand(`Close ${name}, and send its players away`, "close", { room: name }),
    },
  };
}

/** @type {(room: SleepingRoom) => Row} */
function sleepingRoomRow({ name, listed, own_password, owner, until }) {
  return {
    key: name,
    cells: [name, owner ?? "", nearTime(until), listOf([!listed && "unlisted", own_password && "password"])],
    buttons: { Close: () => confirmCommand(`Forget the room ${name}, and free its name`, "close", { room: name }) },
  };
}

/** @type {(player: Player) => Row} */
function playerRow(player) {
  const { id, player_id, name, room, address, transport, rtt_ms, loss } = player;
  return {
    key: `${id} ${player_id}`,
    cells: [nameOf(player), player_id, id, room, address, transport === "udp" ? "UDP" : "WebSocket", `${rtt_ms} ms`, percent(loss)],
    buttons: {
      Kick: () => confirmCommand(`Kick ${name}`, "kick", { id }, [REASON]),
      Ban: () => confirmCommand(`Ban ${name}, and newcomers from ${address}`, "ban", { target: id }, [DURATION, REASON]),
    },
  };
}

/** @type {(visit: Visit) => Row} */
function visitRow(visit) {
  const { id, player_id, name, room, address, joined, left } = visit;
  return {
    key: `${id} ${joined}`,
    cells: [nameOf(visit), player_id, room, address, nearTime(joined), left ? nearTime(left) : "Still here"],
    buttons: {
      // By player, since an old visit's id may have been given again after a restart.
      Ban: () => confirmCommand(`Ban ${name}, and newcomers from their last address`, "ban", { target: player_id }, [DURATION, REASON]),
      Forget: () => confirmCommand(`Erase the names and visits of ${name} for good. Any ban stays`, "forget", { player_id }),
    },
  };
}

/** @type {(ban: Ban) => Row} */
function banRow({ entry, address, newcomers_only, player_id, name, until, reason }) {
  const who = name || player_id || "";
  return {
    key: entry,
    cells: [name, player_id ?? "", address && `${newcomers_only ? "Newcomers from" : "Everyone at"} ${address}`, until ? localTime(until) : "For good", reason],
    buttons: { Unban: () => confirmCommand(`Lift the ban on ${who || address}`, "unban", { target: entry }) },
  };
}

/** @type {(replay: Replay) => Row} */
function replayRow({ name, room, started, bytes }) {
  return { key: name, cells: [room || name, localTime(started), `${Math.ceil(bytes / 1000)} kB`], buttons: { Save: () => download(`replays/${encodeURIComponent(name)}`, name) } };
}

/** @type {(round: Round) => Row} */
function roundRow(round) {
  const { id, room, ended, level_name, players, replay, struck } = round;
  return {
    key: `${id} ${struck} ${replay}`,
    cells: [room, localTime(ended), level_name, listOf(players.map(({ name }) => name)), listOf([round.private && "private", struck && "struck out"])],
    buttons: {
      ...(replay && { Save: () => download(replay, `round-${id}.kwr`) }),
      ...(!struck && { Strike: () => confirmCommand("Take this round out of standings and records", "strike", { round_id: id }) }),
    },
  };
}

/**
 * Keeps a list up to date with its form. One search runs at a time, since a large folder takes long to list.
 * @template Entry
 * @param {"rounds" | "replays"} name
 * @param {string} formSelector
 * @param {(entry: Entry) => Row} rowOf
 */
function searchedList(name, formSelector, rowOf) {
  const form = /** @type {HTMLFormElement} */ (find(formSelector));
  const query = () => String(new URLSearchParams([...new FormData(form)].map(([field, value]) => [field, String(value)])));
  let isBusy = false;
  const update = async () => {
    if (isBusy) return;
    isBusy = true;
    for (let asked = ""; asked !== query() && isSignedIn(); ) {
      asked = query();
      const found = await call(`${name}?${asked}`).then((reply) => reply.json(), () => ({}));
      if (isSignedIn()) fill(`#${name}`, (found[name] ?? []).map(rowOf));
    }
    isBusy = false;
  };
  form.oninput = update;
  form.onsubmit = (/** @type {SubmitEvent} */ event) => event.preventDefault();
  return update;
}

const searchedLists = [searchedList("rounds", "#round-search", roundRow), searchedList("replays", "#replay-search", replayRow)];

/**
 * @param {Row} row
 * @param {string[]} headings A narrow screen shows each beside its cell.
 */
function newRowElement({ key, cells, buttons }, headings) {
  const element = document.createElement("tr");
  element.dataset.key = key;
  cells.forEach((_, i) => (element.insertCell().dataset.heading = headings[i]));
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
  const headings = [...document.querySelectorAll(`table:has(${selector}) th`)].map((each) => String(each.textContent));
  const shown = new Map([...body.rows].map((element) => [element.dataset.key, element]));
  const wanted = new Map(rows.map((row) => [row.key, row]));
  for (const [key, element] of shown) if (!wanted.has(key ?? "")) element.remove();
  let next = body.firstElementChild;
  for (const row of wanted.values()) {
    const element = shown.get(row.key) ?? newRowElement(row, headings);
    if (element === next) next = next.nextElementSibling;
    else body.insertBefore(element, next);
    row.cells.forEach((value, i) => {
      if (element.cells[i].textContent !== String(value)) element.cells[i].textContent = String(value);
    });
  }
}

function visitsQuery() {
  const [name, room, before] = ["name", "room", "before"].map((field) => String(new FormData(search).get(field)).trim());
  const query = new URLSearchParams({ [/^[0-9a-f]{20}$/i.test(name) ? "player" : "name"]: name, room });
  // The field has only minutes, and means the whole of that one.
  if (before) query.set("before", new Date(`${before}:59`).toISOString());
  return query;
}

/** One search at a time, since a database that fails may take seconds over each. */
async function refreshVisits() {
  isSearchDue = true;
  if (isSearching) return;
  isSearching = true;
  while (isSearchDue && isSignedIn()) {
    isSearchDue = false;
    try {
      const found = /** @type {{visits: Visit[], database_failed: boolean, warnings: string[]}} */ (await (await call(`seen?${visitsQuery()}`)).json());
      if (!isSignedIn()) break;
      fill("#visits", found.visits.slice(0, MOST_VISITS).map(visitRow));
      find("#visits-note").textContent = found.database_failed ? found.warnings[0]
        : found.visits.length > MOST_VISITS ? `These are the newest ${MOST_VISITS}. Search to find others.` : "";
      // A player's departure is noted a moment after they have gone from the list of players.
      const isBehind = found.visits.some(({ id, left }) => left === null && !comingsAndGoings.split(",").includes(String(id)));
      if (found.database_failed || isBehind) comingsAndGoings = "";
    } catch (error) {
      fill("#visits", []);
      find("#visits-note").textContent = causeOf(error);
      comingsAndGoings = "";
    }
  }
  isSearching = false;
}

/** @param {Drain} drain */
function drainText({ waits_for, seconds_left }) {
  if (waits_for.length === 0) return "The server stops now.";
  const deadline = seconds_left === null ? "" : `, or in ${Math.floor(seconds_left / 60)} min ${seconds_left % 60} s`;
  return `The server stops once the round has ended in ${waits_for.join(", ")}${deadline}.`;
}

/** @param {Overview} overview */
function show({ version, load, skipped_ticks, overloaded, joins, drain, rooms, sleeping_rooms, players, bans, levels }) {
  levelNames = levels;
  find("#summary").textContent = [`Version ${version}`, `load ${percent(load)}`, `${skipped_ticks} ticks skipped`,
    overloaded && "OVERLOADED"].filter(Boolean).join(" · ");
  find("#draining").hidden = drain === null;
  find("#drain").hidden = drain !== null;
  find("#draining p").textContent = drain && drainText(drain);
  find("#asleep").hidden = sleeping_rooms.length === 0;
  fill("#rooms", rooms.map(roomRow));
  fill("#sleeping", sleeping_rooms.map(sleepingRoomRow));
  fill("#players", players.map(playerRow));
  fill("#bans", bans.map(banRow));
  const now = [`${joins} joins`, ...players.map(({ id }) => id)].join(",");
  if (now === comingsAndGoings) return;
  comingsAndGoings = now;
  refreshVisits();
}

async function refresh() {
  if (!isSignedIn()) return signOut();
  try {
    const overview = await (await call("overview", { signal: AbortSignal.timeout(PATIENCE_MS) })).json();
    if (!isSignedIn()) return;
    show(overview);
    for (const update of searchedLists) update();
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
find("#backup").onclick = () => download("backup", `kirkwood-${new Date().toISOString().slice(0, 10)}.db`);
find("#drain").onclick = () => confirmCommand("Admit nobody new, let the rounds end, then stop the server", "drain", {},
  [{ ...DEADLINE, label: `${DEADLINE.label}; no limit if empty` }]);
find("#deadline").onclick = () => confirmCommand("Stop even if a round has not ended", "drain", {}, [{ ...DEADLINE, required: true }], "Set");
find("#keep-running").onclick = () => confirmCommand("End the drain, and admit players again", "drain", { cancel: true }, [], "Keep running");
search.oninput = refreshVisits;
search.onsubmit = (/** @type {SubmitEvent} */ event) => event.preventDefault();
find("#sign-out").onclick = signOut;
find("#cancel").onclick = () => dialog.close();

await refresh();
setInterval(() => document.hidden || refresh(), REFRESH_MS);
