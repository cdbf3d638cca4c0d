# A swordsman and a fixed gun must fell a tethered beast in a short time, and the swordsman comes up in the line of fire.
time_limit: 12
arena: {size: [30, 14]}
weapons:
  gun: {attacks: {fire: {shot: {spread: 1, range: 30}, windup: 0.5, recovery: 0.5, damage: 25}}}
creatures:
  swordsman: {radius: 0.45, bravery: 1, weapons: [sword]}
  gunner: {speed: 0, bravery: 1, vision: {radius: 30, angle: 200}, weapons: [gun]}
  beast: {health: 400, weight: 100, brain: idle}
teams:
  us:
    spawn:
      - {creature: swordsman, at: [15, 7], scatter: 1, facing: 0}
      - {creature: gunner, at: [6, 7], facing: 0}
  them: {spawn: [{creature: beast, at: [20, 7], facing: 180}]}
