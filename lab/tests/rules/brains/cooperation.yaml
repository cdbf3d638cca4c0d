include: [yard.yaml]
tests:
  - name: four round one target all get at it, and hardly touch each other
    runs: 10
    set:
      time_limit: 8
      teams.a.spawn: [{creature: fencer, name: f, count: 4, at: [12, 15], scatter: 2, facing: 0}]
      teams.b.spawn: [{creature: post, at: [20, 15], facing: 180}]
    expect:
      friendly_fire: {max: 0.02}
    events:
      - always: {type: hit, attacker: f-1, target: post}
      - always: {type: hit, attacker: f-2, target: post}
      - always: {type: hit, attacker: f-3, target: post}
      - always: {type: hit, attacker: f-4, target: post}
  - name: the second to arrive goes round behind
    runs: 10
    set:
      time_limit: 6
      teams.a.spawn:
        - {creature: fencer, at: [18, 15], facing: 0}
        - {creature: fencer, name: second, at: [21.5, 7], facing: 90}
      teams.b.spawn: [{creature: post, at: [20, 15], facing: 180}]
    events:
      - always: {type: decision, unit: second, option: flank}
      - always: {type: hit, attacker: second, flanked: true}
  - name: an archer and a swordsman share a target
    runs: 10
    set:
      time_limit: 10
      teams.a.spawn: [{creature: fencer, at: [14, 15], facing: 0}, {creature: bowman, at: [8, 15], facing: 0}]
      teams.b.spawn: [{creature: post, at: [20, 15], facing: 180}]
    expect:
      hits: {bowman: {min: 4}, fencer: {min: 5}}
    events:
      - never: {type: hit, friendly: true}
  - name: the limit on attackers holds
    runs: 10
    set:
      time_limit: 8
      rules: {max_attackers: 2, friendly_fire: false}
      teams.a.spawn: [{creature: thug, count: 6, at: [12, 15], scatter: 3, facing: 0}]
      teams.b.spawn: [{creature: post, at: [20, 15], facing: 180}]
    expect:
      most_attackers: {min: 2, max: 2}
      dither_share: {max: 0.01}
  - name: it holds for chargers too, and on a target that fights back
    runs: 10
    set:
      rules: {max_attackers: 2, friendly_fire: false}
      creatures.fencer.health: 400
      teams.a.spawn: [{creature: thug, count: 6, at: [12, 15], scatter: 3, facing: 0, brain: charger}]
      teams.b.spawn: [{creature: fencer, at: [20, 15], facing: 180}]
    expect:
      most_attackers: {max: 2}
  - name: a pair drives its victim to a pit, and one kicks it in
    runs: 10
    set:
      arena.pits: [{at: [20, 23], size: [6, 4]}]
      brains.fighter.options.drive_to_pit.weight: 1.25
      creatures.post.weight: 2
      teams.a.spawn: [{creature: soldier, count: 2, at: [12, 15], scatter: 2, facing: 0}]
      teams.b.spawn: [{creature: post, at: [20, 15], facing: 180}]
    events:
      - always: {type: decision, option: drive_to_pit}
      - always: {type: death, unit: post, fell: true}
      - never: {type: death, unit: soldier}
  - name: a keen eye calls out a worn plate, and an ally turns to that enemy
    runs: 5
    set:
      brains.fighter.options.call_out.weight: 1.8
      creatures.plated: {extends: post, plates: {chest: {regions: [upper_torso], protection: 45, durability: 4}}}
      creatures.spotter: {extends: gunner, speed: 0}
      creatures.recruit: {extends: gunner, speed: 0, perception: 1}
      teams.a.spawn: [{creature: spotter, at: [10, 9], facing: 0}, {creature: recruit, at: [10, 14], facing: 0}]
      teams.b.spawn: [{creature: plated, name: worn, at: [20, 9]}, {creature: plated, name: sound, at: [20, 14]}]
      teams.c: {allies: [a], spawn: [{creature: gunner, at: [16, 5], script: [{attack: aimed, target: worn}, {time: 1.6, attack: aimed, target: worn}, {time: 3.2, attack: aimed, target: worn}]}]}
    events:
      - always: {type: called_out, unit: spotter, target: worn}
      - never: {type: called_out, unit: recruit}
      - always: {type: hit, attacker: recruit, target: worn}
