# A swordsman passes over three enemies across a pit, and kills the one on its own side.
name: Unreachable decoys
time_limit: 20
arena:
  size: [30, 20]
  pits: [{at: [15, 14], size: [30, 4]}]
creatures:
  hero: {bravery: 1, vision: {radius: 25, angle: 360}, weapons: [sword]}
  decoy: {health: 30, brain: idle}
  mark: {health: 30, brain: idle}
teams:
  heroes:
    spawn: [{creature: hero, at: [8, 10], scatter: 1, facing: 45}]
  others:
    spawn:
      - {creature: decoy, at: [6, 17]}
      - {creature: decoy, at: [8, 17]}
      - {creature: decoy, at: [10, 17]}
      - {creature: mark, at: [24, 5]}
tests:
  - name: it leaves those across the pit, and kills the one on its own side
    runs: 20
    expect:
      deaths: {mark: {min: 0.9}}
