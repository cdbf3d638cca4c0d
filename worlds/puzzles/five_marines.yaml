# yaml-language-server: $schema=../world.schema.json
name: Five marines
description: Five marines against six. The five must come into range together, and waste no shot.
time_limit: 50
rules: {tick_rate: 16, think_rate: 2, friendly_fire: false}
arena: {size: [32, 32]}
weapons:
  carbine: {attacks: {fire: {shot: {spread: 0, range: 5}, windup: 0, recovery: 0.6, damage: 9}}}
creatures:
  marine: {health: 45, speed: 3.15, radius: 0.375, bravery: 1, vision: {radius: 9, angle: 360}, weapons: [carbine]}
teams:
  us: {spawn: [{creature: marine, count: 5, at: [8, 16], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: marine, count: 6, at: [24, 16], scatter: 2, facing: 180, brain: charger}]}
tests:
  - name: fighter solves it
    runs: 200
    expect: {win_rate: {us: {min: 90%}}}
