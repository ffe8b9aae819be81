// Lint rules that keep imports running one way. Both count type imports and dynamic imports.
import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import ts from "typescript";

const RESOLUTION = { moduleResolution: ts.ModuleResolutionKind.Bundler, allowJs: true };

/** The project's own files that a text imports, each with the place where it is named. */
function importsIn(file, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    const found = fileName.startsWith(".") && ts.resolveModuleName(fileName, file, RESOLUTION, ts.sys).resolvedModule;
    return found && found.extension !== ".json" ? [{ target: found.resolvedFileName, index: pos }] : [];
  });
}

const known = new Map();

/** An editor keeps the linter running, so a file is read again once it has changed. */
function targetsOf(file) {
  const { mtimeMs } = statSync(file);
  if (known.get(file)?.mtimeMs !== mtimeMs)
    known.set(file, { mtimeMs, targets: importsIn(file, readFileSync(file, "utf8")).map(({ target }) => target) });
  return known.get(file).targets;
}

function pathBetween(from, to, visited) {
  if (from === to) return [to];
  if (visited.has(from)) return null;
  visited.add(from);
  for (const next of targetsOf(from)) {
    const rest = pathBetween(next, to, visited);
    if (rest) return [from, ...rest];
  }
  return null;
}

/** `complaintsFor` is called once for each file, and returns what to say of each file that it imports. */
function importRule(complaintsFor) {
  return {
    meta: { type: "problem", schema: false },
    create: (context) => ({
      Program() {
        const { physicalFilename: file, sourceCode } = context;
        const complaintOf = complaintsFor(file, (path) => relative(context.cwd, path).replaceAll("\\", "/"), context);
        for (const { target, index } of importsIn(file, sourceCode.text)) {
          const message = complaintOf(target);
          if (message) context.report({ loc: sourceCode.getLocFromIndex(index), message });
        }
      },
    }),
  };
}

/** Where a file stands in a stack. One that is in none of its layers, such as an entry point, stands above them all. */
function placeIn({ root, layers }, path) {
  if (!path.startsWith(root)) return null;
  const [folder, ...inside] = path.slice(root.length).split("/");
  const height = layers.findIndex((layer) => layer.split(" ").includes(folder));
  return { folder: root + folder, height: height < 0 ? Infinity : height, isUnlisted: height < 0 && inside.length > 0 };
}

const layers = importRule((file, shorten, { options: stacks }) => (target) => {
  for (const stack of stacks) {
    const own = placeIn(stack, shorten(file));
    const other = placeIn(stack, shorten(target));
    if (own?.isUnlisted && stack.root) return `${own.folder} is in no layer. Give it one in eslint.config.js.`;
    if (own && other && own.folder !== other.folder && own.height !== Infinity && other.height >= own.height)
      return `${own.folder} may import only the layers below it, and ${other.folder} is not one. eslint.config.js lists them.`;
  }
  return null;
});

const noCircle = importRule((file, shorten) => {
  const visited = new Set();
  return (target) => {
    const path = pathBetween(target, file, visited);
    return path && `This import closes a circle: ${[file, ...path].map(shorten).join(" → ")}.`;
  };
});

export default { rules: { layers, "no-circle": noCircle } };
