// The page's one WebSocket, which carries the protocol's datagrams to the server that served it.

/** While more than this is waiting, a report is dropped. The next one repeats its inputs. */
const MOST_UNSENT_BYTES = 2400;
const MAX_DATAGRAM_BYTES = 1200;

export class GameSocket {
  /** @type {WebSocket | null} */
  #socket = null;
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

  open() {
    this.close();
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#onChange(true);
    socket.onclose = () => this.#onChange(false);
    socket.onmessage = ({ data }) => {
      if (data.byteLength <= MAX_DATAGRAM_BYTES) this.#onDatagram(new Uint8Array(data));
    };
    this.#socket = socket;
  }

  close() {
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
