// What a recording implies but doesn't spell out: stays in states, phases and edits to the level.

/** A stay for each of an enemy's running brains, outermost first, with the values of its ways out. */
function staysOf(recording, pose) {
  if (!pose.stays?.length) return [stayFromSpans(recording, pose)];
  return pose.stays.map((stay, depth) => {
    const brain = recording.brains.get(stay.brain), state = brain.states[stay.state];
    const [from, way] = stay.came_by ?? [];
    return {
      brain, state, previous: brain.states[from], through: brain.exits[from]?.[way]?.condition,
      seconds: recording.times[pose.frame] - stay.since, exits: brain.exits[stay.state] ?? [],
      values: new Map([...Object.entries(stay.values ?? {}), ...varyingValues(pose, depth)]),
      behavior: brain.behaviors[stay.state], isStaying: brain.staying_states?.includes(state),
    };
  });
}

function varyingValues({ track, row }, depth) {
  const run = track.values?.find(([first, count, level]) => level === depth && first <= row && row < first + count);
  const valueIn = (column) => column.slice(0, row - run[0] + 1).reduce((sum, step) => sum + step, 0) / 1000;
  return Object.entries(run?.[3] ?? {}).map(([words, column]) => [words, valueIn(column)]);
}

/** The dead have no stays, and nor has anyone in a recording from before they were kept. */
function stayFromSpans({ times }, { actor: { spans }, kind, state, frame }) {
  const index = lastAtMost(spans, frame, (span) => span.from);
  const ways = kind.transitions.filter(([from, to]) => from === state || (from === null && to !== state));
  return {
    brain: kind, state, previous: spans[index - 1]?.state, seconds: times[frame] - times[spans[index].from],
    exits: ways.map(([, to, condition]) => ({ to, condition })),
  };
}

/** A state that leads to itself begins a new span each time, though its name doesn't change. */
function splitAtReentries({ events, actors }) {
  for (const { type, facts, frame } of events) {
    const spans = type === "StateChanged" && facts.old === facts.new && actors.get(facts.who?.actor)?.spans;
    const index = spans ? lastAtMost(spans, frame, (span) => span.from) : -1, span = spans?.[index];
    if (span && span.state === facts.new && span.from < frame && frame < span.to) {
      spans.splice(index, 1, { ...span, to: frame }, { ...span, from: frame });
    }
  }
}

const middleOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** An event about a door is told and drawn by its place. */
function placeDoorEvents({ events }) {
  for (const event of events.filter(({ facts }) => facts.door?.rect)) {
    const { door, ...rest } = event.facts;
    event.facts = { position: middleOf(door.rect), ...rest };
  }
}

/** An event for each door that the game opens or shuts, and one for any other edits in a frame. */
function levelEdits({ terrain, events }) {
  const told = new Set(events.filter(({ type }) => type === "DoorOpened").map(({ frame, facts }) => `${frame} ${facts.position}`));
  const wasOpen = new Map(), edits = new Map();
  for (const { frame, doors = [] } of terrain) {
    const swung = doors.filter((door) => wasOpen.get(String(middleOf(door))) === !door[4]);
    for (const door of doors) wasOpen.set(String(middleOf(door)), door[4]);
    if (frame <= 0) continue;
    if (!swung.length) edits.set(frame, { frame, type: "LevelEdited", facts: {} });
    for (const door of swung) {
      const position = middleOf(door), key = `${frame} ${position}`;
      if (!told.has(key)) edits.set(key, { frame, type: door[4] ? "DoorOpened" : "DoorShut", facts: { position } });
    }
  }
  return [...edits.values()];
}

/** An event for each time that a boss enters another phase. Coming back from a dive isn't one. */
function phaseStarts({ enemies, kinds }) {
  return enemies.flatMap(({ number, spans }) => spans
    .filter(({ kind, state }) => kinds.get(kind)?.phases?.includes(state))
    .filter(({ state }, index, phases) => state !== phases[index - 1]?.state)
    .map(({ from, state }) => ({ frame: from, type: "PhaseStarted", facts: { who: { actor: number }, name: state } })));
}
