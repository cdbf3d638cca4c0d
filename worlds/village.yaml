# yaml-language-server: $schema=world.schema.json
name: Village
description: >-
  Raiders fall on a village from the east as beasts come out of the woods to the north. The villagers
  keep the peace until one of their own is struck, weapons change hands, and the faint-hearted run.
time_limit: 180

arena:
  size: [48, 34]
  obstacles:
    - {at: [9, 23], size: [6, 4]}             # houses
    - {at: [8, 8], size: [5, 5]}
    - {at: [20, 6], size: [6, 4]}
    - {at: [19, 24], size: [4, 4]}
    - {at: [15, 15.5], size: [1.4, 1.4], height: 1}       # the well
    - {at: [28, 9], size: [0.3, 7], height: 1}            # fences
    - {at: [28, 22], size: [0.3, 5], height: 1}
  concealment:
    - {at: [36, 30], size: [24, 8], level: light}         # the woods
  loot:
    - {weapon: sword, at: [31, 15]}
    - {weapon: spear, at: [22, 12]}

teams:
  watch:
    allies: [villagers]
    spawn:
      - {creature: soldier, at: [22, 16], facing: 0}
      - {creature: archer, at: [17, 18], facing: 0}
  villagers:
    spawn:
      - {creature: villager, count: 3, at: [19, 14], scatter: 4}
  raiders:
    spawn:
      - {creature: berserker, at: [41, 13], facing: 180}
      - {creature: skirmisher, count: 2, at: [43, 13], scatter: 3, facing: 180}
      - {creature: coward, count: 2, at: [40, 15], scatter: 3, facing: 180}
  beasts:
    spawn:
      - {creature: hydra, at: [32, 30], facing: 250}
      - {creature: lurker, count: 2, scatter: 1, at: [27, 31], facing: 270}

tests:
  - name: the fight ends by itself
    runs: 100
    expect:
      timeout_rate: {max: 0.08}
      escapes: {min: 0.1}
  - name: villagers keep the peace until somebody is struck
    runs: 20
    events:
      - always: {type: provoked, unit: villager}
      - {never: {type: attack_started, unit: villager}, within: 1}
  - name: the blind lurker sees nobody, and the dead drop their weapons but not their claws
    runs: 20
    events:
      - never: {type: spotted, unit: lurker}
      - always: {type: dropped}
      - never: {type: dropped, weapon: claws}
