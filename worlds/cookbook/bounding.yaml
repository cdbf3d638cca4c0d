# yaml-language-server: $schema=../world.schema.json
name: Fire and move
description: A pair crosses open ground from wall to wall. One dashes on only while the other is firing.
time_limit: 60
rules: {friendly_fire: false}
arena:
  size: [50, 20]
  obstacles: [{at: [13, 7], size: [0.6, 3], height: 1.2}, {at: [19, 13], size: [0.6, 3], height: 1.2},
              {at: [25, 7], size: [0.6, 3], height: 1.2}, {at: [31, 13], size: [0.6, 3], height: 1.2}]
brains:
  trooper:
    places:
      next_wall:
        from: [{cover: 16}]
        gates: {closer: {input: ground_gained, max: -3}, distance: {min: 10}, crowding: {max: 0}}
        considerations: {away: {range: [0, 16], output: [1, 0.3]}}
    options:
      bound:
        action: go
        place: next_wall
        slots: 1
        cooldown: 2
        gates: {covered: {input: since_signal, of: covering, max: 1.5, stay: {max: 1000}}}
      cover: {action: shoot, weight: 0.5, attack: snap, signal: covering}
creatures:
  trooper: {extends: rifleman, vision: {radius: 50, angle: 200}, weapons: [rifle], brain: trooper}
  bunker: {health: 1500, brain: idle}
teams:
  squad: {spawn: [{creature: trooper, name: trooper, count: 2, at: [8, 10], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: bunker, at: [44, 10]}]}
tests:
  - name: each in turn moves up
    runs: 10
    events: [{always: {type: decision, unit: trooper-1, option: bound}}, {always: {type: decision, unit: trooper-2, option: bound}}]
  - name: with nobody to cover it, one alone stays put
    runs: 10
    set: {teams.squad.spawn.0.count: 1}
    events: [{never: {type: decision, option: bound}}]
