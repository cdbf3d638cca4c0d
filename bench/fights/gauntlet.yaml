# A gunner meets three sentries in turn, and each wears out one plate.
time_limit: 120
arena: {size: [120, 12]}
weapons:
  gun: {attacks: {fire: {shot: {spread: 0.5, range: 12}, windup: 0.4, recovery: 0.6, damage: 20}}}
creatures:
  sentry: {health: 200, radius: 0.4, speed: 0, poise: 100, dash: false, vision: {radius: 16, angle: 200}, weapons: [gun], brain: charger}
  gunner:
    health: 160
    radius: 0.4
    poise: 100
    bravery: 1
    dash: false
    vision: {radius: 16, angle: 200}
    weapons: [gun]
    spare_plates: 3
    plates: {front: {regions: [upper_torso, abdomen, head, neck, eyes, left_shoulder, right_shoulder], protection: 24, durability: 4}}
teams:
  us: {spawn: [{creature: gunner, at: [5, 6], scatter: 1, facing: 0}]}
  them:
    spawn:
      - {creature: sentry, at: [25, 6], facing: 180}
      - {creature: sentry, at: [55, 6], facing: 180}
      - {creature: sentry, at: [85, 6], facing: 180}
