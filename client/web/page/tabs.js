// Two tabs with one token would take each other's ships, so each has a number, and each number a
// token. A tab keeps its number over a reload, and a new one takes the lowest that no other has.
//
// A tab that is stalled or frozen cannot answer a question, so it leaves a lease in storage, which
// it gives up as it closes. Tabs that start together have none yet, and settle it by messages.
// Web Locks would do both, but a page on plain HTTP has none.

import { lasting, ofThisTab } from "./storage.js";

/** A tab that draws slowly answers only between its frames. */
const TAB_ANSWER_MS = 500;
const RENEWAL_MS = 10_000;
/** A tab that crashed leaves its lease. A reload takes that over. A copy of the tab can after this long, */
const OWN_LEASE_MS = 120_000;
/** and any other tab after this long. */
const LEASE_MS = 86_400_000;

/** @param {number} number @param {number} lengthMs */
const isLeased = (number, lengthMs) => Date.now() - Number(lasting.get(`lease.${number}`)) < lengthMs;

/** @param {number} number */
function holdLease(number) {
  const renew = () => lasting.set(`lease.${number}`, String(Date.now()));
  renew();
  setInterval(renew, RENEWAL_MS);
  addEventListener("pageshow", renew);
  addEventListener("pagehide", () => lasting.set(`lease.${number}`, "0"));
}

/**
 * It claims a number aloud, and has it once nobody has objected for a while.
 * @returns {Promise<number>}
 */
export function claimTabNumber() {
  const channel = new BroadcastChannel("kirkwood.tabs");
  const taken = new Set();
  const before = Number(ofThisTab.get("tab"));
  const lowestFree = () => {
    let free = 1;
    while (taken.has(free) || isLeased(free, LEASE_MS)) ++free;
    return free;
  };
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isSameTab = arrival?.type === "reload" || ("wasDiscarded" in document && document.wasDiscarded === true);
  let number = before > 0 && (isSameTab || !isLeased(before, OWN_LEASE_MS)) ? before : lowestFree();
  // Of two that claim one number, the lower rank gets it, and one that is reloading goes first.
  const rank = Math.random() + (before > 0 ? 0 : 1);
  let settled = false;
  let timer = 0;
  return new Promise((resolve) => {
    const claim = () => {
      channel.postMessage({ number, rank });
      clearTimeout(timer);
      timer = setTimeout(() => {
        settled = true;
        ofThisTab.set("tab", String(number));
        holdLease(number);
        resolve(number);
      }, TAB_ANSWER_MS);
    };
    // A message is a question, the number of a tab that has one, or a claim.
    channel.onmessage = ({ data }) => {
      if (settled) {
        if (typeof data !== "number") channel.postMessage(number);
        return;
      }
      if (data === "who") return channel.postMessage({ number, rank });
      if (typeof data === "number") taken.add(data);
      if (data.rank < rank) taken.add(data.number);
      if (!taken.has(number)) return;
      number = lowestFree();
      claim();
    };
    channel.postMessage("who");
    claim();
  });
}
