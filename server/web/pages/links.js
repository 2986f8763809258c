// Links for other people and devices. The server says on each page's body where those start.

const { udp = "", site = "", siteOnNetwork = "" } = document.body.dataset;

/** Whether it leads to whichever computer opens it. @param {URL | Location} url */
export const isLocal = (url) => /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(url.hostname);

/**
 * The desktop game takes a link too, and would guess its port from it.
 * @param {URL} url It is changed.
 */
export function withGamePort(url) {
  if (udp === (url.port || "7777")) url.searchParams.delete("udp");
  else url.searchParams.set("udp", udp);
  return url;
}

/** @param {string} page Such as "play?room=den". */
export function linkForOthers(page) {
  const start = site || (isLocal(location) ? siteOnNetwork : "");
  return new URL(page, start ? `${start}/` : location.href);
}
