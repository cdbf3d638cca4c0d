# yaml-language-server: $schema=../world.schema.json
name: Long legs
description: Two archers against three brutes who would crush them, but are slower. They must shoot, run and shoot again.
time_limit: 120
arena: {size: [44, 36]}
creatures:
  hunter: {extends: archer, bravery: 1, speed: 4.4}
  brute: {extends: thug, health: 120, speed: 2.8, poise: 100, vision: {radius: 40, angle: 360}, brain: charger}
teams:
  us: {spawn: [{creature: hunter, count: 2, at: [18, 18], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: brute, count: 3, at: [30, 18], scatter: 2, facing: 180}]}
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 90%}}}
