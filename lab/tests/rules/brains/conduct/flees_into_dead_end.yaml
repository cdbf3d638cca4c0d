# A wounded goblin runs for the open field, not into a blind alley.
name: Flees into a dead end
time_limit: 40
arena:
  size: [50, 40]
  walls: [[10, 17.5, 24, 18.5], [10, 21.5, 24, 22.5], [9, 17.5, 10, 22.5]]   # a blind alley, open to the east
creatures:
  hunter: {extends: thug, health: 150, speed: 3.2, hearing: {radius: 16}, weapons: [claws]}
teams:
  hunted:
    spawn: [{creature: coward, at: [27, 20], scatter: 0.4, facing: 0, health_share: 0.3}]
  hunters:
    spawn: [{creature: hunter, at: [35, 20], scatter: 0.4, facing: 180}]
tests:
  - name: it runs for the open field, and lives
    runs: 30
    max_runs: 120
    expect:
      deaths: {coward: {max: 0.15}}
