# yaml-language-server: $schema=../world.schema.json
name: Firing lines
description: Five face six across a field, and all are in range of all. Each of the six shoots whoever is opposite.
time_limit: 120
rules: {friendly_fire: false}
arena: {size: [30, 30]}
weapons:
  musket: {attacks: {fire: {shot: {spread: 4, range: 30}, windup: 0.4, recovery: 0.6, damage: 12}}}
creatures:
  musketeer: {health: 150, radius: 0.4, speed: 0, poise: 100, bravery: 1, dash: false, vision: {radius: 40, angle: 200}, weapons: [musket]}
teams:
  us:
    spawn:
      - {creature: musketeer, at: [9, 7], scatter: 0.5, facing: 0}
      - {creature: musketeer, at: [9, 11], scatter: 0.5, facing: 0}
      - {creature: musketeer, at: [9, 15], scatter: 0.5, facing: 0}
      - {creature: musketeer, at: [9, 19], scatter: 0.5, facing: 0}
      - {creature: musketeer, at: [9, 23], scatter: 0.5, facing: 0}
  them:
    spawn:
      - {creature: musketeer, at: [21, 5], scatter: 0.5, facing: 180, brain: charger}
      - {creature: musketeer, at: [21, 9], scatter: 0.5, facing: 180, brain: charger}
      - {creature: musketeer, at: [21, 13], scatter: 0.5, facing: 180, brain: charger}
      - {creature: musketeer, at: [21, 17], scatter: 0.5, facing: 180, brain: charger}
      - {creature: musketeer, at: [21, 21], scatter: 0.5, facing: 180, brain: charger}
      - {creature: musketeer, at: [21, 25], scatter: 0.5, facing: 180, brain: charger}
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 70%}}}
