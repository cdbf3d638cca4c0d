# yaml-language-server: $schema=../world.schema.json
name: Duck and fire
description: A shooter behind a low wall ducks when it is hurt, recovers out of sight, and rises to fire again.
time_limit: 90
rules: {memory: 30, friendly_fire: false}
doctor: {expect: [side_advantage]}   # only one side has a wall
arena:
  size: [36, 16]
  obstacles: [{at: [9, 8], size: [0.6, 4], height: 1.25}]
weapons:
  gun: {attacks: {fire: {shot: {spread: 1.5, range: 30}, windup: 0.5, recovery: 0.4, damage: 12}}}
brains:
  peeker:
    places:
      hidden: {from: [{cover: 8}], gates: {exposure: {max: 0}}, considerations: {away: {range: [0, 8], output: [1, 0.2]}}}
    options:
      hide: {action: go, place: hidden, weight: 3, posture: crouching, face: target, gates: {health: {max: 60%, stay: {max: 95%}}}}
      duck: {action: wait, weight: 2, posture: crouching, then: fire, gates: {health: {max: 60%, stay: {max: 95%}}}}
      fire: {action: shoot, posture: standing}
      rise: {action: wait, weight: 0.1, posture: standing}
creatures:
  peeker: {health: 100, regen: {health: 8}, poise: 50, vision: {radius: 30}, weapons: [gun], brain: peeker}
  turret: {health: 70, speed: 0, poise: 50, vision: {radius: 30}, weapons: [gun], brain: charger}
teams:
  us: {spawn: [{creature: peeker, at: [7, 8], facing: 0}]}
  them: {spawn: [{creature: turret, count: 3, at: [24, 8], scatter: 2, facing: 180}]}
tests:
  - name: it ducks and rises, and so beats three
    runs: 20
    expect: {win_rate: {us: {min: 80%}}}
    events: [{always: {type: decision, option: duck}}]
  - name: without ducking it loses
    runs: 20
    set: {brains.peeker.options.duck.enabled: false, brains.peeker.options.hide.enabled: false}
    expect: {win_rate: {us: {max: 20%}}}
