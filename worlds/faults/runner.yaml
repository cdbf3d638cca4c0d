# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set brains.fighter.options.strike.anticipate=false
name: Runner
description: >-
  A chaser is faster than its quarry, but has to stand still to wind up. It must get close enough for
  the blow to land all the same, not swing at the place where the runner was.
time_limit: 20
arena: {size: [100, 10]}

brains:
  fighter: {extends: fighter}
weapons:
  maul:
    attacks:
      swing: {shape: {sector: {radius: 1.8, angle: 90}}, windup: 0.3, recovery: 0.4, mobility: 0, damage: 20}
creatures:
  chaser: {speed: 5, bravery: 1, dash: false, weapons: [maul]}
  runner: {health: 60, speed: 3.5}

teams:
  hunters:
    spawn: [{creature: chaser, at: [2, 5], facing: 0}]
  hunted:
    spawn: [{creature: runner, at: [7, 5], facing: 0, script: [{walk: 0}]}]

tests:
  - name: one that stands to wind up closes in first
    runs: 20
    expect:
      hit_rate: {chaser: {min: 0.9}}
    events:
      - always: {type: death, unit: runner}
  - name: one that can wind up on the move keeps moving
    runs: 20
    set:
      weapons.maul.attacks.swing.mobility: 1
      weapons.maul.attacks.swing.windup: 0.8
    expect:
      hit_rate: {chaser: {min: 0.9}}
    events:
      - always: {type: death, unit: runner}
