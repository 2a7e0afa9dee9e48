vars: { reader: children }
assert:
  - { type: icontains, value: children }
