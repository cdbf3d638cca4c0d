# yaml-language-server: $schema=../world.schema.json
name: Shoot and scoot
description: A sniper takes one aimed shot, and then moves to other cover before it takes the next.
time_limit: 60
arena:
  size: [44, 24]
  obstacles: [{at: [8, 6], size: [0.6, 2], height: 1.2}, {at: [6, 12], size: [0.6, 2], height: 1.2}, {at: [8, 18], size: [0.6, 2], height: 1.2}]
brains:
  sniper:
    places:
      next_nest:
        from: [{cover: 14}]
        gates: {away: {min: 3}, line_of_fire: {min: 1}}
        considerations: {cover: {output: [0.2, 1]}, travel_time: {range: [0, 6], output: [1, 0.3]}}
    options:
      fire: {action: use, attack: rifle.aimed, then: move}
      move: {action: go, place: next_nest, weight: 0}
creatures:
  sniper: {extends: rifleman, vision: {radius: 45, angle: 200}, brain: sniper}
  target: {health: 150, brain: idle}
teams:
  snipers: {spawn: [{creature: sniper, at: [5, 12], scatter: 0.5, facing: 0}]}
  targets: {spawn: [{creature: target, count: 2, at: [32, 12], scatter: 4}]}
tests:
  - name: it spends a good part of the fight moving between shots, and wins
    runs: 20
    expect:
      win_rate: {snipers: {min: 80%}}
      action_share: {sniper: {move: {min: 40%, max: 80%}}}
    events: [{never: {type: attack_started, attack: snap}}, {never: {type: attack_started, attack: burst}}]
