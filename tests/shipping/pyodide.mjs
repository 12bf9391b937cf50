// Usage: node pyodide.mjs WHEEL SCRIPT
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [wheel, script] = process.argv.slice(2);
const pyodide = await loadPyodide();
await pyodide.loadPackage(wheel);
pyodide.runPython(readFileSync(script, "utf8"));
