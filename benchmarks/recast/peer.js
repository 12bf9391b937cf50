// Reads a mesh and its trips from the first line. Then each line, "build" or "paths", gets the
// CPU seconds that the job took.
import { createInterface } from "node:readline";
import { init, NavMeshQuery } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";

const CELL_HEIGHT = 0.1;

await init();
let job, built, query;

function build() {
  const { cell, agent } = job;
  built = generateSoloNavMesh(job.positions, job.indexes, {
    cs: cell,
    ch: CELL_HEIGHT,
    walkableSlopeAngle: agent.slope,
    walkableHeight: Math.round(agent.height / CELL_HEIGHT),
    walkableClimb: Math.round(agent.step / CELL_HEIGHT),
    walkableRadius: Math.round(agent.radius / cell),
  });
  query = new NavMeshQuery(built.navMesh);
}

function paths() {
  for (const { from, to } of job.trips) {
    query.computePath({ x: from[0], y: from[1], z: from[2] }, { x: to[0], y: to[1], z: to[2] });
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  if (job === undefined) {
    job = JSON.parse(line);
    continue;
  }
  if (line === "build") {
    query?.destroy();
    built?.navMesh.destroy();
  }
  const start = process.cpuUsage();
  (line === "build" ? build : paths)();
  const { user, system } = process.cpuUsage(start);
  console.log((user + system) / 1e6);
}
