# yaml-language-server: $schema=../world.schema.json
name: The pit
description: Two kickers can't hurt the brute, but it follows them anywhere. One draws it along the brink, and the other kicks.
time_limit: 120
arena:
  size: [30, 24]
  pits: [{at: [15, 19], size: [8, 4]}]
weapons:
  boot: {attacks: {kick: {shape: {sector: {radius: 1.6, angle: 60}}, windup: 0.25, recovery: 0.4, cooldown: 2, damage: 2, knockback: 2.5, max_targets: 1}}}
  hammer: {attacks: {smash: {shape: {sector: {radius: 1.8, angle: 90}}, windup: 0.5, recovery: 0.7, damage: 30}}}
creatures:
  scout: {health: 60, radius: 0.4, speed: 4, bravery: 1, dash: false, vision: {radius: 30, angle: 200}, weapons: [boot]}
  brute: {health: 2000, radius: 0.6, speed: 3, turn_rate: 180, poise: 100, dash: false, vision: {radius: 30, angle: 360}, weapons: [hammer], brain: charger}
teams:
  us: {spawn: [{creature: scout, count: 2, at: [7, 9], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: brute, at: [23, 9], scatter: 2, facing: 180}]}
doctor: {expect: [dithering]}                 # the kickers swap roles whenever the brute turns
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 80%}}}
