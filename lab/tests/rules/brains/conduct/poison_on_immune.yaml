# An assassin uses its plain cut, not its poisoned stroke, on a skeleton that is immune to poison.
name: Poison on the immune
time_limit: 15
arena: {size: [20, 14]}
statuses:
  venom: {duration: 8, damage: 6, type: poison, interval: 1}
weapons:
  kris:
    attacks:
      envenom: {shape: {sector: {radius: 1.5, angle: 70}}, damage: 3, type: slashing, effects: [{status: venom}]}
      cut: {shape: {sector: {radius: 1.5, angle: 70}}, damage: 16, type: slashing}
creatures:
  assassin: {bravery: 1, weapons: [kris]}
  skeleton: {health: 120, resistances: {poison: 100%}, brain: idle}
teams:
  guild:
    spawn: [{creature: assassin, at: [6, 7], scatter: 1, facing: 0}]
  crypt:
    spawn: [{creature: skeleton, at: [12, 7], facing: 180}]
tests:
  - name: against an enemy that poison cannot hurt, it uses the plain cut
    runs: 20
    max_runs: 80
    expect:
      win_rate: {guild: {min: 80%}}
