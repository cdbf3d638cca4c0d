# A rogue gives up on two axes that lie across a pit, and uses its dagger.
name: Loot loop
time_limit: 25
arena:
  size: [30, 20]
  pits: [{at: [15, 14], size: [30, 3]}]
  loot:
    - {weapon: greataxe, at: [7, 17]}
    - {weapon: greataxe, at: [11, 17]}
creatures:
  rogue: {bravery: 1, vision: {radius: 25, angle: 360}, weapons: [dagger]}
  mark: {health: 40, brain: idle}
teams:
  rogues:
    spawn: [{creature: rogue, at: [9, 10], scatter: 1, facing: 0}]
  marks:
    spawn: [{creature: mark, at: [20, 7]}]
tests:
  - name: it gives up the axes across the pit, and uses its dagger
    runs: 20
    expect:
      win_rate: {rogues: {min: 80%}}
