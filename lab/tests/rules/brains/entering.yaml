include: [yard.yaml]
creatures:
  deer: {kind: deer, peaceful: true, bravery: 1, weapons: [claws]}
  boar: {extends: deer, kind: boar}
  poacher: {extends: fencer, kind: human, health: 1000}
tests:
  - name: a peaceful creature lets an enemy be
    runs: 3
    set:
      teams.a.spawn: [{creature: deer, at: [20, 15], facing: 0}]
      teams.b.spawn: [{creature: post, at: [22, 15]}]
    events:
      - always: {type: spotted, unit: deer}
      - never: {type: attack_started}
  - name: it fights when it is attacked, and so do its teammates and its kind, but nobody else
    runs: 5
    set:
      teams.a.spawn:
        - {creature: deer, name: victim, at: [20, 15], facing: 0}
        - {creature: boar, name: teammate, at: [14, 10], facing: 180}
      teams.b.spawn: [{creature: poacher, at: [21.5, 15], facing: 180, script: [{time: 1, attack: slash}]}]
      teams.c: {spawn: [{creature: deer, name: kin, at: [28, 20], facing: 0}]}
      teams.d: {spawn: [{creature: boar, name: stranger, at: [20, 4], facing: 90}]}
    events:
      - {never: {type: provoked}, within: 1}
      - always: {type: hit, attacker: victim, target: poacher}
      - always: {type: hit, attacker: teammate, target: poacher}
      - always: {type: hit, attacker: kin, target: poacher}
      - never: {type: provoked, unit: stranger}
      - never: {type: attack_started, target: stranger}
      - never: {type: attack_started, unit: kin, target: victim}
  - name: the victim names its attacker to a helper behind a wall
    runs: 3
    set:
      arena.obstacles: [{at: [15, 15], size: [1, 10]}]
      creatures.fencer.hearing: {radius: 1}
      teams.a.spawn:
        - {creature: post, at: [20, 15]}
        - {creature: fencer, at: [12, 15], facing: 180, brain: {extends: fighter, options: {advance: {enabled: false}}}}
      teams.b.spawn: [{creature: poacher, at: [21.5, 15], facing: 180, script: [{time: 1, attack: slash}]}]
    events:
      - {never: {type: decision, unit: a, target: poacher}, within: 1}
      - {always: {type: decision, unit: a, option: search, target: poacher}, within: 1.6}
      - always: {type: hit, attacker: a, target: poacher}
  - name: allies leave each other alone, and win together
    runs: 5
    max_runs: 5
    set:
      teams.a.spawn: [{creature: fencer, at: [10, 15]}]
      teams.b.spawn: [{creature: mark, at: [25, 15]}]
      teams.c: {allies: [a], spawn: [{creature: fencer, at: [12, 15], facing: 180}]}
    expect:
      win_rate: {a: {min: 1}, c: {min: 1}}
    events:
      - never: {type: attack_started, target: fencer}
  - name: three sides fight until one is left
    runs: 10
    set:
      time_limit: 90
      teams.a.spawn: [{creature: thug, count: 2, at: [14, 12], scatter: 2}]
      teams.b.spawn: [{creature: thug, count: 2, at: [26, 12], scatter: 2}]
      teams.c: {spawn: [{creature: thug, count: 2, at: [20, 22], scatter: 2}]}
    expect:
      deaths: {min: 4}
      hits: {a: {min: 1}, b: {min: 1}, c: {min: 1}}
