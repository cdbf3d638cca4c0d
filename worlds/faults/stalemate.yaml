# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set rules.stalemate_time=3600
name: Stalemate
description: >-
  An archer spends its last arrow on a slow golem, and can then keep out of reach for ever. Two trolls
  heal faster than they hurt each other. Both battles must end, and be reported as stalemates.
time_limit: 200
arena: {size: [40, 30]}

weapons:
  last_arrows: {extends: bow, charges: 2}
creatures:
  bowman: {extends: archer, bravery: 1, speed: 4.5, weapons: [last_arrows]}
  slow_golem: {extends: golem, speed: 1.5}
  troll: {health: 300, regen: {health: 60}, bravery: 1, weapons: [claws]}

teams:
  west:
    spawn: [{creature: bowman, at: [12, 15], facing: 0}]
  east:
    spawn: [{creature: slow_golem, at: [28, 15], facing: 180}]

doctor: {expect: [stalemate, no_progress]}

tests:
  - name: an archer with no arrows and a golem that cannot catch it
    runs: 5
    max_runs: 5
    expect:
      stalemate_rate: {min: 1}
      seconds: {max: 80}
    events:
      - always: {type: weapon_destroyed, unit: bowman}
  - name: two trolls that cannot kill each other
    runs: 5
    max_runs: 5
    set:
      teams.west.spawn.0.creature: troll
      teams.east.spawn.0.creature: troll
    expect:
      stalemate_rate: {min: 1}
      hits: {min: 20}
