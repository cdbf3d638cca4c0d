# yaml-language-server: $schema=../world.schema.json
name: Killing ground
description: Four raiders with knives must cross open ground under two rifles. Each has a smoke grenade.
time_limit: 90
rules: {friendly_fire: false}
arena: {size: [50, 24]}
creatures:
  raider: {health: 70, radius: 0.4, speed: 4, bravery: 1, vision: {radius: 40, angle: 160}, weapons: [dagger, smoke_grenade]}
  sentry: {health: 35, radius: 0.4, speed: 0, dash: false, vision: {radius: 40, angle: 160}, weapons: [rifle], brain: charger}
teams:
  us: {spawn: [{creature: raider, count: 4, at: [6, 12], scatter: 2, facing: 0}]}
  them: {spawn: [{creature: sentry, count: 2, at: [42, 12], scatter: 2, facing: 180}]}
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 60%}}}
