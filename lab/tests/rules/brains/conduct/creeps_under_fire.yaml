# A legionary does not spend on light darts the stamina that its maul needs. It runs in and strikes.
name: Creeps under fire
time_limit: 40
arena: {size: [30, 14]}
weapons:
  tower_shield: {guard: {angle: 120, stamina: 2, speed: 0.2}}
  maul:
    attacks:
      crush: {shape: {sector: {radius: 1.8, angle: 90}}, windup: 0.4, cost: {stamina: 45}, damage: 40}
  darts:
    attacks:
      dart: {shot: {spread: 1, range: 24}, windup: 0.8, recovery: 0.1, damage: 10, type: piercing}
creatures:
  legionary: {health: 170, regen: {stamina: 2}, poise: 50, bravery: 1, dash: false, vision: {radius: 25}, weapons: [maul, tower_shield]}
  thrower: {health: 30, speed: 0, bravery: 1, vision: {radius: 25}, weapons: [darts]}
teams:
  legion:
    spawn: [{creature: legionary, at: [4, 7], scatter: 1, facing: 0}]
  tribe:
    spawn: [{creature: thrower, at: [24, 7], facing: 180}]
tests:
  - name: it gets across with the strength for a blow, and wins
    runs: 30
    max_runs: 120
    expect:
      win_rate: {legion: {min: 80%}}
