# yaml-language-server: $schema=../world.schema.json
name: Armoury
description: Three with daggers face three with cudgels and twice the health. Better weapons lie a few steps to the side.
time_limit: 90
arena:
  size: [40, 24]
  loot: [{weapon: greataxe, at: [9, 17]}, {weapon: sword, at: [7, 8]}, {weapon: greataxe, at: [11, 6]}]
creatures:
  prisoner: {health: 70, radius: 0.4, bravery: 1, vision: {radius: 30, angle: 200}, weapons: [dagger]}
  jailer: {extends: thug, health: 140, poise: 12, vision: {radius: 30, angle: 200}, brain: charger}
teams:
  us: {spawn: [{creature: prisoner, count: 3, at: [9, 12], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: jailer, count: 3, at: [32, 12], scatter: 2, facing: 180}]}
doctor: {expect: [side_advantage, friendly_fire]}    # the jailers are chargers, and swing through each other
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 85%}}}
