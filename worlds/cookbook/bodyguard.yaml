# yaml-language-server: $schema=../world.schema.json
name: Bodyguard
description: A guard keeps itself between its charge and an assassin, takes the arrows, and strikes when the assassin closes in.
time_limit: 40
rules: {friendly_fire: false}
doctor: {expect: [under_fire]}   # that is what a bodyguard is for
weapons: {bow: {extends: bow, charges: 8}}
brains:
  bodyguard:
    places:
      between:
        from: [{ring: {around: noble, radius: 2, count: 24}}]
        considerations:
          screens: {of: noble, curve: power, exponent: 4}
    options:
      strike: {weight: 2, gates: {gap: {max: 0.5}}}
      interpose: {action: go, place: between, face: target}
      wait: {weight: 0.1}
creatures:
  guard: {extends: soldier, health: 300, speed: 4.5, weight: 6, poise: 30, vision: {radius: 30, angle: 360}, brain: bodyguard}
  noble: {health: 60, radius: 0.35, height: 1.6, brain: idle}
  assassin: {extends: archer, weapons: [bow, dagger], brain: charger}
teams:
  court: {spawn: [{creature: noble, at: [12, 15]}, {creature: guard, at: [10, 12], scatter: 1}]}
  plotters: {spawn: [{creature: assassin, at: [26, 19], facing: 196, script: [{time: 2, think: true}]}]}
tests:
  - name: the arrows meant for the noble hit the guard
    runs: 20
    set: {time_limit: 12}
    expect: {deaths: {noble: {max: 0.1}}, damage_taken: {guard: {min: 50}}}
  - name: with the guard standing by, the noble dies
    runs: 20
    set: {time_limit: 12, brains.bodyguard.options.interpose.enabled: false}
    expect: {deaths: {noble: {min: 0.8}}}
