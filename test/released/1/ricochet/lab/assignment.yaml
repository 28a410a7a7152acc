title: Sample Ricochet lab
levels:
  - name: warmup
    board: levels/warmup.txt
    solution: solutions/warmup.txt
    points: 4
  - name: crossing
    board: levels/crossing.txt
    solution: solutions/crossing.txt
    points: 6
    efficiency: 0.5
