include: [yard.yaml]
time_limit: 1
creatures:
  levy: {extends: fencer, bravery: 0.5}
  foe: {extends: fencer, kind: orc, brain: idle}
anchors:
  - &runs [always: {type: decision, unit: levy, action: disengage}]
  - &stays [never: {type: decision, unit: levy, action: disengage}]
teams:
  a: {spawn: [{creature: levy, at: [20, 15], facing: 0, health_share: 0.3}]}
  b: {spawn: [{creature: foe, at: [26, 15], facing: 180}]}
tests:
  - {name: a hurt unit runs from a whole one, runs: 3, events: *runs}
  - {name: not from one as hurt as itself, runs: 3, set: {teams.b.spawn.0.health_share: 0.3}, events: *stays}
  - name: unless its kind is a terror
    runs: 3
    set: {teams.b.spawn.0.health_share: 0.3, kinds.orc: {menace: 4}}
    events: *runs
  - {name: not if it is brave, runs: 3, set: {creatures.levy.bravery: 0.9}, events: *stays}
  - {name: not if it is whole, runs: 3, set: {teams.a.spawn.0.health_share: 1}, events: *stays}
  - name: one that gets away is out of the battle
    runs: 3
    max_runs: 3
    set: {time_limit: 20}
    expect:
      escapes: {levy: {min: 1}}
      win_rate: {b: {min: 1}}
  - name: it comes back once it has healed, and not before
    runs: 3
    set: {time_limit: 20, creatures.levy.regen.health: 6}
    events:
      - {never: {type: decision, unit: levy, action: approach}, within: 4}
      - always: {type: hit, attacker: levy}
  - name: one that cannot outrun its pursuer turns and fights
    runs: 5
    set:
      time_limit: 20
      teams.b.spawn: [{creature: pack_hunter, at: [26, 15], facing: 180, brain: charger}]
    events:
      - always: {type: decision, unit: levy, action: disengage}
      - always: {type: attack_started, unit: levy}
