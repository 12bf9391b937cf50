// The guards workload in Yuka. The first line of input is the workload, and each later line is
// the targets' places for some ticks. It answers each with the time that those ticks took.
//
// Walls are one obstacle that walks the grid, which is far faster than a mesh for each block.
import { createInterface } from "node:readline";
import YUKA from "yuka";

let work, guards, hits = 0;
const manager = new YUKA.EntityManager();
const targets = [0, 1, 2, 3].map(() => new YUKA.Vector3());

function isWall(x, z) {
  const side = work.side;
  return x < 0 || z < 0 || x >= side || z >= side || work.cells[(z | 0) * side + (x | 0)] === 1;
}

const walls = {
  limit: 0, // Vision doesn't say how far to look, so the guard does.
  lineOfSightTest(ray, point) {
    const { x, z } = ray.origin, dx = ray.direction.x, dz = ray.direction.z;
    let col = x | 0, row = z | 0;
    let nextX = dx ? (col + (dx > 0 ? 1 : 0) - x) / dx : Infinity;
    let nextZ = dz ? (row + (dz > 0 ? 1 : 0) - z) / dz : Infinity;
    for (let far = Math.min(nextX, nextZ); far < this.limit; far = Math.min(nextX, nextZ)) {
      if (nextX < nextZ) {
        col += Math.sign(dx);
        nextX += Math.abs(1 / dx);
      } else {
        row += Math.sign(dz);
        nextZ += Math.abs(1 / dz);
      }
      if (isWall(col, row)) return ray.at(far, point);
    }
    return null;
  },
};

class Patrol extends YUKA.State {
  enter(guard) {
    guard.maxSpeed = work.walk;
    guard.follow.active = true;
  }
  execute(guard) {
    guard.goal = guard.follow.path.current();
    if (guard.seen) guard.brain.changeTo("chase");
  }
  exit(guard) {
    guard.follow.active = false;
  }
}

class Chase extends YUKA.State {
  enter(guard) {
    guard.maxSpeed = work.chase;
    guard.seek.active = true;
    guard.goal = guard.lastSeen;
  }
  execute(guard) {
    if (guard.unseen >= work.giveUp) guard.brain.changeTo("patrol");
    else if (guard.isInReach()) guard.brain.changeTo("attack");
  }
  exit(guard) {
    guard.seek.active = false;
  }
}

class Attack extends YUKA.State {
  enter(guard) {
    guard.velocity.set(0, 0, 0);
    this.execute(guard);
  }
  execute(guard) {
    if (!guard.isInReach()) guard.brain.changeTo("chase");
    else if (guard.cooldown <= 0) {
      guard.cooldown = work.cooldown;
      hits++;
    }
  }
}

const STATES = { patrol: new Patrol(), chase: new Chase(), attack: new Attack() };

class Guard extends YUKA.Vehicle {
  constructor(route) {
    super();
    const path = new YUKA.Path();
    path.loop = true;
    for (const [x, z] of route) path.add(new YUKA.Vector3(x, 0, z));
    this.position.copy(path.current());
    this.goal = path.current();
    this.updateOrientation = false;
    this.maxTurnRate = (work.turn * Math.PI) / 180;
    this.mass = 0.05; // Light, so that it takes corners as sharply as its peers do.
    this.lastSeen = new YUKA.Vector3();
    this.seen = false;
    this.unseen = this.cooldown = 0.0;
    this.follow = new YUKA.FollowPathBehavior(path, 0.1);
    this.seek = new YUKA.SeekBehavior(this.lastSeen);
    this.seek.active = false;
    this.steering.add(this.follow).add(this.seek);
    this.vision = new YUKA.Vision(this).addObstacle(walls);
    this.vision.range = work.range;
    this.vision.fieldOfView = (work.degrees * Math.PI) / 180;
    this.brain = new YUKA.StateMachine(this);
    for (const name in STATES) this.brain.add(name, STATES[name]);
    this.brain.changeTo("patrol");
  }

  isInReach() {
    return this.seen && this.position.squaredDistanceTo(this.lastSeen) <= work.reach ** 2;
  }

  look(delta) {
    let least = work.range ** 2;
    this.seen = false;
    for (const target of targets) {
      // Testing the range here spares Vision from updating the world matrix.
      const squared = this.position.squaredDistanceTo(target);
      if (squared > least) continue;
      walls.limit = Math.sqrt(squared);
      if (this.vision.visible(target)) {
        least = squared;
        this.seen = true;
        this.lastSeen.copy(target);
      }
    }
    this.unseen = this.seen ? 0 : this.unseen + delta;
  }

  update(delta) {
    this.cooldown -= delta;
    this.look(delta);
    this.brain.update();
    this.rotateTo(this.goal, delta);
    const { x, z } = this.position;
    super.update(delta);
    if (isWall(this.position.x, z)) this.position.x = x;
    if (isWall(this.position.x, this.position.z)) this.position.z = z;
    return this;
  }
}

function run(ticks) {
  const start = process.cpuUsage();
  for (const points of ticks) {
    points.forEach(([x, z], index) => targets[index].set(x, 0, z));
    manager.update(work.dt);
  }
  const { user, system } = process.cpuUsage(start);
  const engaged = guards.filter((guard) => !guard.brain.in("patrol")).length;
  return { seconds: (user + system) / 1e6, hits, engaged };
}

for await (const line of createInterface({ input: process.stdin })) {
  if (work) {
    console.log(JSON.stringify(run(JSON.parse(line))));
  } else {
    work = JSON.parse(line);
    work.cells = Uint8Array.from(work.walls.flat());
    guards = work.routes.map((route) => new Guard(route));
    for (const guard of guards) manager.add(guard);
  }
}
