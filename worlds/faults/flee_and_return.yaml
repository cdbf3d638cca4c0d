# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set brains.fighter.options.keep_running.enabled=false
name: Flee and return
description: >-
  A wounded unit runs, and loses sight and then all memory of its enemy. It must stay away, not come
  straight back to be frightened off again.
time_limit: 40
rules: {memory: 2}
arena:
  size: [40, 20]
  obstacles: [{at: [14, 10], size: [1, 8]}]

brains:
  fighter: {extends: fighter}

teams:
  wounded:
    spawn: [{creature: coward, at: [22, 10], facing: 0, health_share: 0.2}]
  keep:
    spawn: [{creature: soldier, at: [26, 10], facing: 180, brain: idle}]

tests:
  - name: once it has run, it stays away
    runs: 20
    events:
      - {always: {type: decision, unit: coward, action: disengage}, within: 0.5}
      - never: {type: decision, unit: coward, action: advance}
      - never: {type: decision, unit: coward, action: approach}
      - {always: {type: escaped, unit: coward}, within: 12}
