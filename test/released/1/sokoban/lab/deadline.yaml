title: Sample Sokoban lab
rules: { pulls: false }
due: 2026-02-28 10:30
timezone: Pacific/Auckland
late: [0.9, 0.7, 0]
ignore: ["*.pdf"]
levels:
  - name: level1
    board: levels/level1.txt
    solution: solutions/level1.txt
    points: 10
  - name: level2
    board: levels/level2.txt
    solution: solutions/level2.txt
    points: 20
    efficiency: 0.25
    partial: 0.5
  - name: level3
    board: levels/level3.xsb
    solution: solutions/level3.lurd
    points: 20
    efficiency: 0.2
    partial: 0.3
