---
submission_7:
  :submitters:
  - :name: Sample Ada
    :email: ada@example.edu
    :sid: '0071'
  - :name: Sample Cy
    :email: cy@example.edu
    :sid: '0073'
submission_8:
  :submitters:
  - :name: Sample Bo
    :email: bo@example.edu
    :sid:
