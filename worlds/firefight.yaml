# yaml-language-server: $schema=world.schema.json
name: Firefight
description: >-
  Two fire teams cross a depot. Rounds are sampled from accuracy cones against silhouettes, crates
  splinter, plates crack, and a miss flies on until it meets something.
time_limit: 180

arena:
  size: [48, 30]
  obstacles:
    - {at: [24, 15], size: [2.5, 6]}                                          # containers
    - {at: [20, 27], size: [6, 2.5]}
    - {at: [28, 3], size: [6, 2.5]}
    - {at: [13, 9], size: [0.6, 4], height: 1.1, protection: 100, durability: 30}       # concrete
    - {at: [35, 21], size: [0.6, 4], height: 1.1, protection: 100, durability: 30}
    - {at: [14, 21], size: [1.2, 2.4], height: 1.1, protection: 40, durability: 5}      # crates
    - {at: [34, 9], size: [1.2, 2.4], height: 1.1, protection: 40, durability: 5}
    - {at: [21, 8], size: [1.2, 1.2], height: 1.1, protection: 40, durability: 5}
    - {at: [27, 22], size: [1.2, 1.2], height: 1.1, protection: 40, durability: 5}
  concealment:
    - {at: [13, 3], size: [8, 4], level: light}                               # scrub
    - {at: [35, 27], size: [8, 4], level: light}

teams:
  alpha:
    spawn:
      - {creature: rifleman, count: 2, at: [6, 9], scatter: 3, facing: 0}
      - {creature: rifleman, at: [6, 21], scatter: 2, facing: 0}
      - {creature: breacher, at: [9, 15], scatter: 1, facing: 0}
  bravo:
    spawn:
      - {creature: rifleman, count: 2, at: [42, 21], scatter: 3, facing: 180}
      - {creature: rifleman, at: [42, 9], scatter: 2, facing: 180}
      - {creature: breacher, at: [39, 15], scatter: 1, facing: 180}

tests:
  - name: the fight ends by itself, and either side can win
    runs: 100
    expect:
      timeout_rate: {max: 0.08}
      win_rate: {alpha: {min: 0.25, max: 0.75}}
      hit_rate: {min: 0.05, max: 0.9}
  - name: rounds strike cover, plates and flesh
    runs: 10
    events:
      - always: {type: cover_hit}
      - always: {type: hit, base_damage: 28, damage: {max: 12}}
      - always: {type: wounded}
  - name: a chest plate takes most of a round from the front
    runs: 5
    set:
      time_limit: 2
      weapons.rifle.attacks.aimed.shot.spread: 0
      teams.alpha.spawn:
        - {creature: rifleman, at: [5, 15], facing: 0, script: [{attack: aimed, target: mark}]}
      teams.bravo.spawn: [{creature: rifleman, name: mark, at: [15, 15], facing: 180, brain: idle}]
    events:
      - always: {type: hit, region: upper_torso, plate: chest, damage: 11.2}
