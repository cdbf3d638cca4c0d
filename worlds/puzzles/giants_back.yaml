# yaml-language-server: $schema=../world.schema.json
name: Giant's back
description: Three with daggers against a giant whose swipe clears all that is in front of it. They must spread out round it.
time_limit: 90
arena: {size: [30, 24]}
weapons:
  club: {attacks: {swipe: {shape: {sector: {radius: 2.8, angle: 150}}, windup: 0.18, recovery: 1, damage: 14}}}
creatures:
  cutpurse: {health: 70, radius: 0.4, speed: 4, bravery: 1, dash: false, vision: {radius: 30, angle: 200}, weapons: [dagger]}
  giant: {health: 330, radius: 0.8, speed: 2.5, turn_rate: 120, poise: 100, weight: 8, dash: false, vision: {radius: 30, angle: 360}, weapons: [club], brain: charger}
teams:
  us: {spawn: [{creature: cutpurse, count: 3, at: [7, 12], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: giant, at: [23, 12], scatter: 2, facing: 180}]}
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 85%}}}
