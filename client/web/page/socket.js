// The page's one WebSocket, which carries the protocol's datagrams to the server that served it.

/** While more than this is waiting, a report is dropped. The next one repeats its inputs. */
const MOST_UNSENT_BYTES = 2400;
const MAX_DATAGRAM_BYTES = 1200;

export class GameSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #probe = null;
  #lastFailed = false;
  #onDatagram;
  #onChange;

  /**
   * @param {(datagram: Uint8Array) => void} onDatagram
   * @param {(open: boolean) => void} onChange
   */
  constructor(onDatagram, onChange) {
    this.#onDatagram = onDatagram;
    this.#onChange = onChange;
  }

  // Firefox delays a WebSocket longer after each that fails, up to a minute. So once one has, the
  // next waits until the server answers a plain request.
  open() {
    this.close();
    if (!this.#lastFailed) return this.#connect();
    const { signal } = (this.#probe = new AbortController());
    fetch("play", { method: "HEAD", cache: "no-store", signal }).then((reply) => reply.ok, () => false).then((answers) => {
      if (signal.aborted) return;
      if (answers) this.#connect();
      else this.#onChange(false);
    });
  }

  #connect() {
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = socket.onclose = (/** @type {Event} */ { type }) => {
      this.#lastFailed = type === "close";
      this.#onChange(type === "open");
    };
    socket.onmessage = ({ data }) => {
      if (data.byteLength <= MAX_DATAGRAM_BYTES) this.#onDatagram(new Uint8Array(data));
    };
    this.#socket = socket;
  }

  close() {
    this.#probe?.abort();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Uint8Array<ArrayBuffer>} datagram */
  send(datagram) {
    const socket = this.#socket;
    if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount <= MOST_UNSENT_BYTES) {
      socket.send(datagram);
    }
  }
}
