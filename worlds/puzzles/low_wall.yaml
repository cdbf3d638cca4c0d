# yaml-language-server: $schema=../world.schema.json
name: Low wall
description: Three against seven, with a chest-high wall a few steps ahead. They must get behind it before the shooting starts.
time_limit: 180
rules: {friendly_fire: false}
arena:
  size: [50, 24]
  obstacles: [{at: [12, 12], size: [0.6, 8], height: 1.4}]
weapons:
  gun: {attacks: {fire: {shot: {spread: 2.5, range: 30}, windup: 0.6, recovery: 0.6, damage: 20}}}
creatures:
  trooper: {health: 100, radius: 0.4, poise: 100, bravery: 1, dash: false, vision: {radius: 50, angle: 200}, weapons: [gun]}
teams:
  us: {spawn: [{creature: trooper, count: 3, at: [6, 12], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: trooper, count: 7, at: [46, 12], scatter: 3, facing: 180, brain: charger}]}
doctor: {expect: [side_advantage]}
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 90%}}}
  - name: three who stand behind the wall win
    runs: 50
    set:
      brains.stander: {options: {shoot: {}, wait: {weight: 0.01}}}
      teams.us.spawn:
        - {creature: trooper, at: [11.2, 10], facing: 0, brain: stander}
        - {creature: trooper, at: [11.2, 12], facing: 0, brain: stander}
        - {creature: trooper, at: [11.2, 14], facing: 0, brain: stander}
    expect: {win_rate: {us: {min: 90%}}}
