// Usage: node pyodide.mjs WHEEL SCRIPT, or with pygbag's archive: node pyodide.mjs GAME.apk
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [packed, script] = process.argv.slice(2);
const pyodide = await loadPyodide();
if (script) {
  await pyodide.loadPackage(packed);
  pyodide.runPython(readFileSync(script, "utf8"));
} else {
  pyodide.unpackArchive(new Uint8Array(readFileSync(packed)), "zip");
  pyodide.runPython(`
import os, runpy
os.chdir("assets")
runpy.run_path("main.py", run_name="__main__")`);
}
