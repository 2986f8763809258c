// What Emscripten's linker gives to imports.js.

declare function addToLibrary(functions: Record<string, string>): void;
