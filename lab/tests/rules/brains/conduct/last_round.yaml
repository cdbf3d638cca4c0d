# A trooper with one round left, and a burst that costs three, draws its sword.
name: Last round
time_limit: 40
arena: {size: [36, 26]}
weapons:
  carbine:
    droppable: true
    charges: 7                                # two bursts, and one round over
    attacks:
      burst: {shot: {spread: 2, range: 20, rounds: 3}, windup: 0.4, recovery: 0.4, cost: {charges: 3}, damage: 8}
creatures:
  trooper: {health: 150, poise: 20, speed: 4.2, bravery: 1, weapons: [carbine, sword]}
  brute: {extends: thug, health: 110, speed: 2.8}
teams:
  troopers:
    spawn: [{creature: trooper, at: [10, 13], scatter: 1, facing: 0}]
  brutes:
    spawn: [{creature: brute, at: [26, 13], scatter: 1, facing: 180}]
tests:
  - name: with too little left for a burst, it draws its sword and wins
    runs: 20
    max_runs: 80
    expect:
      win_rate: {troopers: {min: 80%}}
