# Equal sides in an empty arena, for `skirmish train`. `challenger` starts as a copy of `fighter`.
include: rivals.yaml
name: Sparring
arena: {obstacles: []}
brains:
  challenger: {extends: fighter}
teams:
  watch: null
  raiders: null
  us:
    spawn:
      - {creature: guard, count: 3, at: [10, 14], scatter: 3, facing: 0}
      - {creature: archer, count: 2, at: [10, 14], scatter: 3, facing: 0}
  them:
    spawn:
      - {creature: guard, count: 3, at: [30, 14], scatter: 3, facing: 180, brain: challenger}
      - {creature: archer, count: 2, at: [30, 14], scatter: 3, facing: 180, brain: challenger}
tests: []
