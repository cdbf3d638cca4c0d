# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set brains.fighter.options.disengage.gates.cornered.enabled=false
#   --set brains.fighter.options.keep_running.gates.cornered.enabled=false
name: Cornered
description: >-
  A frightened unit is driven into a blind alley. It must turn and fight, not stand with its face to the
  wall. In the corner of an open field it must slip out along a side.
time_limit: 40
arena:
  size: [40, 30]
  obstacles: [{at: [5, 1.9], size: [10, 1]}]

brains:
  fighter: {extends: fighter}

teams:
  hunted:
    spawn: [{creature: coward, at: [5, 0.7], facing: 0, health_share: 0.4}]
  hunters:
    spawn: [{creature: thug, at: [9, 0.7], facing: 180}]

tests:
  - name: with no way out, it fights
    runs: 20
    expect:
      stuck_share: {max: 0.01}
    events:
      - always: {type: decision, unit: coward, action: disengage}
      - always: {type: hit, attacker: coward, target: thug}
      - never: {type: hit, target: coward, flanked: true}
  - name: with a way out, it takes it
    runs: 20
    set:
      teams.hunted.spawn.0.at: [37, 27]
      teams.hunted.spawn.0.facing: 225
      teams.hunters.spawn.0.at: [32, 22]
      teams.hunters.spawn.0.facing: 45
    events:
      - always: {type: escaped, unit: coward}
      - never: {type: hit, target: coward}
