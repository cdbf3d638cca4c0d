# A mage counts its slow orbs in flight, and moves on from an imp that one of them will kill.
name: Overkill in flight
time_limit: 30
arena: {size: [28, 20]}
weapons:
  orbs:
    charges: 6
    attacks:
      orb: {shot: {spread: 0.2, range: 24, speed: 6}, windup: 0.4, recovery: 0.3, cost: {charges: 1}, damage: 40}
creatures:
  mage: {speed: 0, bravery: 1, vision: {radius: 25, angle: 160}, weapons: [orbs]}
  imp: {health: 10, brain: idle}
teams:
  mages:
    spawn: [{creature: mage, at: [4, 10], scatter: 1, facing: 0}]
  imps:
    spawn:
      - {creature: imp, at: [19, 4]}
      - {creature: imp, at: [20, 8]}
      - {creature: imp, at: [20, 12]}
      - {creature: imp, at: [19, 16]}
tests:
  - name: six orbs are enough for four imps that die of one each
    runs: 20
    expect:
      deaths: {imp: {min: 3.8}}
