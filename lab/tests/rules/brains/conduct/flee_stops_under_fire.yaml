# A fleeing poacher does not stop in full view of an archer. It goes on to the wall nearby.
name: Stops fleeing under fire
time_limit: 40
arena:
  size: [20, 16]
  obstacles: [{at: [12, 13.5], size: [1, 3]}]
weapons:
  light_bow:
    attacks:
      loose: {shot: {spread: 1.5, range: 30}, windup: 0.7, recovery: 0.5, damage: 5, type: piercing}
creatures:
  sentry: {speed: 0, bravery: 1, vision: {radius: 32}, weapons: [light_bow]}
  poacher: {health: 240, speed: 4, bravery: 0, vision: {radius: 30, angle: 160}, weapons: [dagger]}
teams:
  poachers:
    spawn: [{creature: poacher, at: [13, 6], scatter: 1, facing: 180, health_share: 0.3}]
  keepers:
    spawn: [{creature: sentry, at: [3, 10], facing: 0}]
tests:
  - name: it gets behind the wall, and lives
    runs: 20
    max_runs: 80
    expect:
      deaths: {poacher: {max: 0.1}}
