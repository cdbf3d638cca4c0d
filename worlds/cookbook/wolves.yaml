# yaml-language-server: $schema=../world.schema.json
name: Wolves take turns
description: A pack circles its prey. One wolf at a time darts in, bites and goes back to the ring.
time_limit: 60
rules: {friendly_fire: false}
brains:
  wolf:
    places:
      circle:
        from: [{ring: {around: target, radius: 4.5, count: 16}}]
        gates: {away: {min: 0.7}}
        considerations:
          arc: {points: [[0, 0.5], [25, 1], [90, 0.2], [180, 0.1]]}
          crowding: {output: [1, 0.1]}
          behind: {input: flank_angle, range: [0, 180], output: [0.7, 1]}
    options:
      bite: {action: use, attack: bite, weight: 2, slots: 1, cooldown: 1.5}
      circle: {action: go, place: circle}
creatures:
  wolf: {extends: pack_hunter, brain: wolf}
  elk: {health: 200, radius: 0.7, weight: 5, brain: idle}
teams:
  pack: {spawn: [{creature: wolf, name: wolf, count: 4, at: [10, 15], scatter: 2, facing: 0}]}
  prey: {spawn: [{creature: elk, at: [22, 15]}]}
tests:
  - name: only one bites at a time, and the turn goes round
    runs: 20
    expect:
      most_attackers: {max: 1}
      action_share: {wolf: {circle: {min: 60%}}}
    events:
      - {always: {type: hit, attacker: wolf-1}, within: 10}
      - {always: {type: hit, attacker: wolf-2}, within: 10}
      - {always: {type: hit, attacker: wolf-3}, within: 10}
      - {always: {type: hit, attacker: wolf-4}, within: 10}
