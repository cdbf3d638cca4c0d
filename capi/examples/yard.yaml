# The creatures of the C and C# examples. The game brings the ground, the walls and the units.
weapons:
  sword: {attacks: {slash: {shape: {circle: {radius: 2}}, windup: 0.4, recovery: 0.4, damage: 20}}}
  club: {attacks: {bash: {shape: {sector: {radius: 1.6, angle: 60}}, windup: 0.5, recovery: 0.6, damage: 15}}}
creatures:
  hero: {health: 100, poise: 100, weapons: [sword]}
  goblin: {health: 40, bravery: 1, vision: {radius: 30, angle: 180}, weapons: [club]}
teams: {heroes: {}, monsters: {}}
