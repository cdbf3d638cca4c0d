# yaml-language-server: $schema=../world.schema.json
name: Dug in
description: A machine gun covers the open ground, and is armoured in front. A long wall hides a way round.
time_limit: 180
rules: {friendly_fire: false}
arena:
  size: [50, 30]
  obstacles:
    - {at: [40, 15], size: [0.6, 4], height: 1.2}
    - {at: [27, 25], size: [34, 1]}
weapons:
  gun: {attacks: {fire: {shot: {spread: 4, range: 30}, windup: 0.6, recovery: 0.6, damage: 20}}}
  machine_gun: {attacks: {fire: {shot: {spread: 2, range: 30}, windup: 0.1, recovery: 0.1, damage: 15}}}
creatures:
  trooper: {health: 100, radius: 0.4, poise: 100, bravery: 1, dash: false, vision: {radius: 50, angle: 200}, weapons: [gun]}
  gunner:
    speed: 0
    poise: 100
    turn_rate: 45
    dash: false
    vision: {radius: 30, angle: 100}
    hearing: false
    plates:
      front:
        regions: [head, eyes, neck, upper_torso, left_shoulder, right_shoulder, left_arm, right_arm]
        sides: [front]
        protection: 100
        durability: 1e6
    weapons: [machine_gun]
    brain: charger
teams:
  us: {spawn: [{creature: trooper, count: 3, at: [4, 15], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: gunner, at: [41.2, 15], facing: 180}]}
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 80%}}}
  - name: the way round wins
    runs: 50
    set:
      teams.us.spawn.0.script: [{move_to: [5, 28]}, {time: 5, move_to: [47, 28]}, {time: 19, move_to: [48, 19]}, {time: 22, think: true}]
      teams.us.spawn.+: {creature: trooper, count: 0}
    expect: {win_rate: {us: {min: 90%}}}
