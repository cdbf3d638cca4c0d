# yaml-language-server: $schema=../world.schema.json
name: Loophole
description: A marksman shows only his helmet. One keeps his head down with a machine gun, while two cross the yard with knives.
time_limit: 90
rules: {friendly_fire: false}
arena:
  size: [50, 24]
  obstacles: [{at: [41, 12], size: [0.6, 4], height: 1.42}]
weapons:
  marksman_rifle: {attacks: {fire: {shot: {spread: 1.6, range: 45}, windup: 0.5, recovery: 0.5, damage: 40}}}
  machine_gun:
    attacks:
      burst: {shot: {spread: 5, range: 45, rounds: 4, suppression: 0.2}, windup: 0.2, active: 0.3, recovery: 0.4, damage: 8}
creatures:
  gunner: {health: 100, radius: 0.4, poise: 100, bravery: 1, vision: {radius: 50, angle: 160}, weapons: [machine_gun]}
  runner: {health: 140, radius: 0.4, poise: 100, bravery: 1, vision: {radius: 50, angle: 160}, weapons: [dagger]}
  marksman:
    health: 30
    speed: 0
    poise: 100
    dash: false
    vision: {radius: 50, angle: 360}
    plates: {helmet: {regions: [head, eyes, neck], protection: 100, durability: 1e6}}
    weapons: [marksman_rifle]
    brain: charger
teams:
  us:
    spawn:
      - {creature: gunner, at: [6, 12], scatter: 2, facing: 0}
      - {creature: runner, count: 2, at: [8, 12], scatter: 3, facing: 0}
  them: {spawn: [{creature: marksman, at: [42, 12], facing: 180}]}
doctor: {expect: [side_advantage]}    # only the marksman has a wall
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 40%}}}
