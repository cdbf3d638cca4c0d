# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set rules.memory=0
name: After the kill
description: >-
  A deaf unit turns its back on one enemy to kill a nearer one. It must then leave the corpse alone and
  go for the enemy behind it, not wander off as if the fight were over.
time_limit: 20
arena: {size: [30, 20]}

creatures:
  hero: {bravery: 1, hearing: false, vision: {radius: 15, angle: 150}, weapons: [sword]}
  mark: {health: 10, brain: idle}

teams:
  heroes:
    spawn: [{creature: hero, at: [15, 8], facing: 90}]
  marks:
    spawn:
      - {creature: mark, name: near, at: [18, 9.5]}
      - {creature: mark, name: behind, at: [8, 11]}

tests:
  - name: one blow each, and no searching in between
    runs: 20
    expect:
      attacks: {hero: {max: 2}}
    events:
      - {always: {type: death, unit: near}, within: 2}
      - {always: {type: death, unit: behind}, within: 6}
      - never: {type: decision, unit: hero, action: advance}
