# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set brains.fighter.options.shoot.spare_allies=false
#   --set brains.fighter.options.shoot.weight=100
name: Line of fire
description: An ally stands between an archer and its target. The archer must step aside before it shoots.
time_limit: 30
arena: {size: [30, 16]}

brains:
  fighter: {extends: fighter}
creatures:
  mark: {health: 50}

teams:
  watch:
    spawn:
      - {creature: archer, at: [5, 8], facing: 0}
      - {creature: soldier, at: [9, 8], facing: 0, brain: idle}
  marks:
    spawn: [{creature: mark, at: [18, 8], facing: 180, brain: idle}]

tests:
  - name: it steps round an ally who stands in front
    runs: 20
    events:
      - never: {type: hit, target: soldier}
      - {always: {type: death, unit: mark}, within: 10}
  - name: it holds its arrow while an ally walks across
    runs: 20
    set:
      teams.watch.spawn.1: {creature: soldier, at: [9, 5.4], facing: 90, brain: null, script: [{move_to: [9, 14]}]}
    events:
      - never: {type: hit, target: soldier}
      - {always: {type: death, unit: mark}, within: 10}
