# A torchbearer passes over a salamander that is immune to fire, and attacks the scarecrow.
name: Immune target
time_limit: 15
arena: {size: [24, 16]}
weapons:
  torch:
    attacks:
      scorch: {shape: {sector: {radius: 1.6, angle: 80}}, damage: 15, type: fire}
creatures:
  torchbearer: {bravery: 1, vision: {angle: 360}, weapons: [torch]}
  salamander: {health: 60, resistances: {fire: 100%}, brain: idle}
  scarecrow: {health: 60, brain: idle}
teams:
  village:
    spawn: [{creature: torchbearer, at: [6, 8], scatter: 1, facing: 0}]
  field:
    spawn:
      - {creature: salamander, at: [10, 8]}
      - {creature: scarecrow, at: [15, 12]}
tests:
  - name: it leaves the enemy that fire cannot hurt, and burns the other
    runs: 20
    expect:
      deaths: {scarecrow: {min: 0.9}}
