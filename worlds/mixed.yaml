# yaml-language-server: $schema=world.schema.json
name: Mixed
description: >-
  Every mechanic at a broken bridge: shapes and parries, hitboxes and pits, cards and statuses, arrows,
  bullets and plates, all through the same rules.
time_limit: 180

arena:
  size: [44, 28]
  pits:                                       # the chasm, with a bridge and a ford
    - {at: [22, 3.5], size: [3, 7]}
    - {at: [22, 20], size: [3, 5]}
  obstacles:
    - {at: [13, 7], size: [0.6, 4], height: 1.1, protection: 60, durability: 12}
    - {at: [31, 21], size: [0.6, 4], height: 1.1, protection: 60, durability: 12}
    - {at: [14, 21], size: [2, 2]}
    - {at: [30, 6], size: [2, 2]}
  concealment:
    - {at: [22, 25.5], size: [9, 5], level: moderate}

teams:
  company:
    spawn:
      - {creature: soldier, at: [11, 13], scatter: 1, facing: 0}
      - {creature: duellist, at: [9, 16], facing: 0}
      - {creature: brawler, at: [9, 10], facing: 0}
      - {creature: rifleman, at: [5, 8], facing: 0}
      - {creature: healer, at: [6, 14], facing: 0}
  horde:
    spawn:
      - {creature: ogre, at: [32, 13], facing: 180}
      - {creature: shapeshifter, at: [35, 9], facing: 180}
      - {creature: pack_hunter, at: [37, 14], scatter: 2, facing: 180}
      - {creature: breacher, at: [33, 17], facing: 180}
      - {creature: archer, at: [36, 20], facing: 180}
      - {creature: hexer, at: [38, 17], facing: 180}

tests:
  - name: the fight ends by itself
    runs: 100
    expect:
      timeout_rate: {max: 0.08}
  - name: sweeps, hitboxes, effects and shots all land
    runs: 50
    expect:
      hits:
        sword: {slash: {min: 0.1}}
        rifleman: {min: 0.5}
        brawler: {min: 0.2}
        hexer: {min: 0.2}
        shapeshifter: {min: 0.5}
