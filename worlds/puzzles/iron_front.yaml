# yaml-language-server: $schema=../world.schema.json
name: Iron front
description: Blows from the front or side do nothing to the ironclad. The scouts must get behind it, and strike before it turns.
time_limit: 120
arena: {size: [30, 24]}
weapons:
  blade: {attacks: {cut: {shape: {sector: {radius: 1.8, angle: 60}}, windup: 0.3, recovery: 0.4, damage: 15, max_targets: 1}}}
  hammer: {attacks: {smash: {shape: {sector: {radius: 2.2, angle: 90}}, windup: 0.5, recovery: 0.7, damage: 25}}}
creatures:
  scout: {health: 80, radius: 0.4, speed: 4, bravery: 1, dash: false, vision: {radius: 30, angle: 200}, weapons: [blade]}
  ironclad:
    health: 150
    radius: 0.7
    speed: 2.2
    turn_rate: 90
    poise: 100
    weight: 8
    dash: false
    vision: {radius: 30, angle: 360}
    plates: {front: {regions: [upper_torso], sides: [front, side], protection: 100, durability: 1e6}}
    weapons: [hammer]
    brain: charger
teams:
  us: {spawn: [{creature: scout, count: 2, at: [7, 12], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: ironclad, at: [23, 12], scatter: 2, facing: 180}]}
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 90%}}}
  - name: a brain written for it wins
    runs: 100
    set:
      creatures.scout.brain:
        options:
          step_back: {weight: 2, gates: {faces_me: {min: 1}, distance: {max: 4.1}}}
          flank: {weight: 1.5, gates: {flank_gain: {min: 0.02}, gap: {min: -0.9, max: 1.7}}}
          strike: {gates: {faces_me: {max: 0}}}
          approach: {weight: 0.5}
          advance: {weight: 0.1}
    expect: {win_rate: {us: {min: 90%}}}
