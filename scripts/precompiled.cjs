// Loads a large bundle from the bytecode that the build made of it, which spares a scan a tenth of a second.
const { existsSync, readFileSync } = require("node:fs");
const { cachedDataVersionTag } = require("node:v8");
const { Script } = require("node:vm");

/** A bundle's code as a function, to which Node would hand a module's variables. */
exports.wrap = (code) => `(function (exports, require, module, __filename, __dirname) {${code}\n})`;

exports.load = (name) => {
  const source = `${__dirname}/${name}.source.js`;
  // Bytecode holds only for the V8, the flags and the processor that made it, which the tag stands for.
  const bytecode = `${__dirname}/${name}.${cachedDataVersionTag()}.bytecode`;
  if (!existsSync(bytecode)) return require(source);
  const script = new Script(exports.wrap(readFileSync(source, "utf8")), {
    filename: source,
    cachedData: readFileSync(bytecode),
  });
  const loaded = { exports: {} };
  script.runInThisContext()(loaded.exports, require, loaded, source, __dirname);
  return loaded.exports;
};
