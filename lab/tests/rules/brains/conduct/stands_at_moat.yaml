# A swordsman with no way over a moat steps behind a wall, out of the fire.
name: Stands at the moat
time_limit: 30
arena:
  size: [30, 20]
  pits: [{at: [17, 10], size: [4, 20]}]
  obstacles: [{at: [11, 14], size: [1, 5]}]
creatures:
  swordsman: {health: 220, bravery: 1, weapons: [sword]}
  sentry: {extends: archer, speed: 0, bravery: 1, weapons: [bow]}
teams:
  besiegers:
    spawn: [{creature: swordsman, at: [12.5, 9], scatter: 1, facing: 0}]
  castle:
    spawn: [{creature: sentry, at: [23, 10], facing: 180}]
tests:
  - name: it gets out of the line of fire, and lives
    runs: 20
    expect:
      deaths: {swordsman: {max: 0.1}}
