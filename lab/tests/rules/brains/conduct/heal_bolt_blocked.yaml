# A medic steps aside for a clear line, when an unhurt ally stands between it and the patient.
name: Healing bolt blocked
time_limit: 15
arena:
  size: [40, 16]
weapons:
  rod:
    attacks:
      mend: {affects: allies, shot: {spread: 1, range: 14, speed: 25}, windup: 0.5, recovery: 0.5, effects: [{heal: 15}]}
creatures:
  medic: {bravery: 1, vision: {angle: 360}, weapons: [rod]}
  patient: {brain: idle}
  porter: {radius: 0.6, height: 2, brain: idle}
  straggler: {brain: idle}                    # out of sight: it only keeps the battle going
teams:
  camp:
    spawn:
      - {creature: medic, at: [6, 8], scatter: 0.1, facing: 0}
      - {creature: porter, at: [12, 8]}
      - {creature: patient, at: [15, 8], health_share: 0.2}
  foes:
    spawn: [{creature: straggler, at: [37, 8]}]
tests:
  - name: it steps aside for a clear line, and heals the one who is hurt
    runs: 20
    expect:
      health_left: {patient: {min: 70%}}
