# Two sentries hold a field against raiders, who cross it behind smoke.
time_limit: 90
rules: {friendly_fire: false}
arena: {size: [50, 24]}
creatures:
  raider: {health: 70, radius: 0.4, speed: 3, bravery: 1, vision: {radius: 40, angle: 160}, weapons: [dagger, smoke_grenade]}
  sentry: {health: 35, radius: 0.4, speed: 0, bravery: 1, dash: false, vision: {radius: 40, angle: 160}, weapons: [rifle]}
teams:
  us: {spawn: [{creature: sentry, count: 2, at: [42, 12], scatter: 2, facing: 180}]}
  them: {spawn: [{creature: raider, count: 6, at: [6, 12], scatter: 2, facing: 0}]}
