# yaml-language-server: $schema=world.schema.json
name: Brawl
description: >-
  Two against two in a walled ring with a pit at each end. Every corner of a hitbox has its own damage
  and push, and the more a brawler has been hurt, the further it flies and the longer it tumbles.
time_limit: 90
rules: {friendly_fire: false}

arena:
  size: [18, 19]
  obstacles:
    - {at: [2, 9.5], size: [0.4, 9], height: 1.2}
    - {at: [16, 9.5], size: [0.4, 9], height: 1.2}
  pits:
    - {at: [9, 1], size: [4, 2]}
    - {at: [9, 18], size: [4, 2]}

teams:
  red:
    spawn:
      - {creature: brawler, name: red, count: 2, at: [5, 9.5], scatter: 2, facing: 0}
  blue:
    spawn:
      - {creature: brawler, name: blue, count: 2, at: [13, 9.5], scatter: 2, facing: 180}

tests:
  - name: the fight ends by itself, and either corner can win
    runs: 200
    expect:
      timeout_rate: {max: 0.05}
      win_rate: {red: {min: 0.3, max: 0.7}}
  - name: the tip of a kick throws a hurt brawler twice as far, and the wall throws it back
    runs: 5
    set:
      time_limit: 2
      weapons.knuckles.attacks.roundhouse.crit.chance: 0
      teams.red.spawn: [{creature: brawler, at: [9, 9.5], facing: 0, script: [{attack: roundhouse}]}]
      teams.blue.spawn: [{creature: brawler, at: [11, 9.5], facing: 180, brain: idle, health_share: 0.58333}]
    events:
      - always: {type: hit, damage: 22, knockback: {min: 7.99, max: 8.01}, tumble: {min: 0.5}}
      - always: {type: rebounded, unit: blue}
  - name: a guard stops what comes from in front
    runs: 5
    set:
      time_limit: 2
      teams.red.spawn: [{creature: brawler, at: [9, 9.5], facing: 0, script: [{attack: roundhouse}]}]
      teams.blue.spawn: [{creature: brawler, at: [11, 9.5], facing: 180, script: [{guard: true}]}]
    events:
      - always: {type: guarded, unit: blue, broken: false}
      - never: {type: hit}
  - name: a pit kills
    runs: 5
    set:
      teams.red.spawn: [{creature: brawler, at: [9, 12], facing: 90, script: [{attack: roundhouse}]}]
      teams.blue.spawn: [{creature: brawler, at: [9, 14], facing: 270, brain: idle}]
    events:
      - always: {type: death, unit: blue, killer: red, fell: true}
