# A zealot whose best blow costs a quarter of its health turns to its safe cut in time.
name: Self damage
time_limit: 30
arena: {size: [20, 14]}
weapons:
  cursed_blade:
    attacks:
      rend: {shape: {sector: {radius: 1.8, angle: 90}}, damage: 40, effects: [{damage: 25, on: self}]}
      cut: {shape: {sector: {radius: 1.8, angle: 90}}, damage: 18}
creatures:
  zealot: {health: 100, bravery: 1, weapons: [cursed_blade]}
  idol: {health: 320, brain: idle}
teams:
  zealots:
    spawn: [{creature: zealot, at: [6, 7], scatter: 1, facing: 0}]
  shrine:
    spawn: [{creature: idol, at: [12, 7], facing: 180}]
tests:
  - name: it does not kill itself, and wins
    runs: 20
    max_runs: 80
    expect:
      win_rate: {zealots: {min: 80%}}
    events:
      - never: {type: death, unit: zealot}
