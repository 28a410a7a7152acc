title: Sample lab with holds
rules: { pulls: false }
late: [0.9, 0.7, 0]
levels:
  - { name: hall, board: hall.xsb, points: 10 }
