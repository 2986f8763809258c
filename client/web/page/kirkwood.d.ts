// kirkwood.js, which Emscripten writes: the part of it that the page uses.

export interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, data: string | Uint8Array, options?: { canOwn: boolean }): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  analyzePath(path: string): { exists: boolean };
  unlink(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { size: number; mtime: Date };
  utime(path: string, accessedMs: number, changedMs: number): void;
  open(path: string, mode: "r" | "a"): object;
  read(file: object, into: Uint8Array, offset: number, length: number, position: number): number;
  write(file: object, from: Uint8Array, offset: number, length: number): number;
  close(file: object): void;
}

export interface Program {
  FS: FileSystem;
  HEAPU8: Uint8Array<ArrayBuffer>;
  /** SDL keeps the node that its sound comes from here. */
  SDL2?: { audio?: { scriptProcessorNode?: AudioNode } };
  UTF8ToString(address: number): string;
  ccall(name: string, returns: "boolean" | null, types: string[], values: unknown[]): unknown;
}

export default function start(options: {
  canvas?: HTMLCanvasElement;
  page: object;
  printErr(line: string): void;
  instantiateWasm(imports: WebAssembly.Imports, accept: (instance: WebAssembly.Instance) => void): void;
}): Promise<Program>;
