name: New encounter

arena:
  size: [30, 20]
  obstacles:
    - {at: [20.5, 16], size: [1, 8]}
    - {polygon: [[20, 0.5], [23, 0.5], [21, 8], [20, 8]]}
  doors:
    door: {at: [20.5, 10], size: [1, 4], health: 100, opens: {dead: watch}}
  areas:
    the_vault: {at: [27, 10], size: [4, 4]}
  routes: {route: [[12, 4], [17, 4], [17, 16], [12, 16]]}

teams:
  blue:
    spawn:
      - {creature: soldier, at: [3, 10], facing: 0}
    wins:
      inside: {who: blue, area: the_vault}
  watch:
    spawn:
      - {creature: soldier, at: [12, 8], facing: 90, duty: {patrol: route}}
