# A gunner whose mark dies early in a long burst cuts it short, and turns to the second mark.
name: Burst at a corpse
time_limit: 20
arena: {size: [20, 14]}
weapons:
  machine_gun:
    charges: 200
    attacks:
      burst: {shot: {spread: 1, range: 18, rounds: 40, interval: 0.1}, windup: 0.3, recovery: 0.3, cost: {charges: 40}, damage: 12}
creatures:
  gunner: {bravery: 1, weapons: [machine_gun]}
  mark: {health: 30, brain: idle}
teams:
  gunners:
    spawn: [{creature: gunner, at: [4, 7], scatter: 1, facing: 0}]
  marks:
    spawn: [{creature: mark, at: [13, 5]}, {creature: mark, at: [13, 9]}]
tests:
  - name: when the first falls, it turns on the second
    runs: 20
    expect:
      deaths: {mark: {min: 1.9}}
      seconds: {max: 3}
