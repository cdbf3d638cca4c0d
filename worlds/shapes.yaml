# yaml-language-server: $schema=world.schema.json
name: Shapes
description: >-
  A shapeshifter holds a crypt against a mob. As a human it cuts in an arc and parries, as a wolf it
  pounces down a corridor, and as mist it strikes all round. Crits come from position.
time_limit: 90
rules: {friendly_fire: false}

arena:
  size: [30, 22]
  obstacles:
    - {at: [9, 6], size: [1.2, 1.2]}
    - {at: [9, 16], size: [1.2, 1.2]}
    - {at: [21, 6], size: [1.2, 1.2]}
    - {at: [21, 16], size: [1.2, 1.2]}
    - {at: [3, 11], size: [1.4, 3], height: 0.9}

weapons:
  maul:                                       # slow enough to parry
    attacks:
      crush: {shape: {sector: {radius: 2.2, angle: 90}}, windup: 0.7, recovery: 0.6, damage: 30, knockback: 3}

creatures:
  shapeshifter: {extends: shapeshifter, health: 150, poise: 12, energy: {start: 0}}
  brute: {extends: thug, health: 90, radius: 0.6, weight: 6, speed: 2.6, poise: 20, weapons: [maul]}

teams:
  night:
    spawn:
      - {creature: shapeshifter, name: vampire, at: [7, 11], facing: 0}
  mob:
    spawn:
      - {creature: brute, at: [15, 11], facing: 180}
      - {creature: thug, count: 6, at: [24, 11], scatter: 3, facing: 180}
      - {creature: thug, count: 6, at: [28, 18], scatter: 2, facing: 180}
      - {creature: brute, at: [28, 3], facing: 180}

tests:
  - name: the fight ends by itself
    runs: 200
    expect:
      timeout_rate: {max: 0.05}
  - name: a parry staggers the attacker, and the riposte crits
    runs: 5
    set:
      time_limit: 2
      teams.night.spawn:
        - creature: shapeshifter
          at: [10, 11]
          facing: 0
          script: [{time: 0.25, parry: true}, {time: 0.45, attack: cut}]
      teams.mob.spawn: [{creature: thug, at: [11.5, 11], facing: 180, script: [{attack: clout}]}]
    events:
      - always: {type: stunned, unit: thug, seconds: 0.45}
      - always: {type: hit, attack: cut, crit_reason: riposte, damage: 27}
      - never: {type: hit, attack: clout}
  - name: a pounce through three crits all three
    runs: 5
    set:
      time_limit: 2
      creatures.shapeshifter.energy.start: 40
      teams.night.spawn:
        - {creature: shapeshifter, at: [10, 11], facing: 0, script: [{form: wolf}, {time: 0.2, attack: pounce}]}
      teams.mob.spawn:
        - {creature: thug, at: [12, 11], brain: idle}
        - {creature: thug, at: [13, 11], brain: idle}
        - {creature: thug, at: [14, 11], brain: idle}
    events:
      - always: {type: attack_resolved, attack: pounce, hits: 3}
      - always: {type: hit, crit_reason: chain, damage: 33}
      - never: {type: hit, crit: false}
  - name: the heart of the mist always crits
    runs: 5
    set:
      time_limit: 2
      creatures.shapeshifter.energy.start: 40
      teams.night.spawn:
        - {creature: shapeshifter, at: [10, 11], script: [{form: mist}, {time: 0.2, attack: engulf}]}
      teams.mob.spawn:
        - {creature: thug, name: near, at: [11.4, 11], brain: idle}
        - {creature: thug, name: far, at: [10, 14], brain: idle}
    events:
      - always: {type: hit, target: near, crit_reason: inner_radius, damage: 12}
      - always: {type: hit, target: far}
      - never: {type: hit, target: far, crit_reason: inner_radius}
