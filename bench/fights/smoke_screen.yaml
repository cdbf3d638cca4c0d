# Two riflemen against three breachers, who close in behind smoke.
creatures:
  rifleman: {extends: rifleman, bravery: 1}
  breacher: {extends: breacher, bravery: 1}
teams:
  us: {spawn: [{creature: rifleman, count: 2}]}
  them: {spawn: [{creature: breacher, count: 3}]}
