name: Shop copy
template: List {{count}} fruits from the {{place}}.
system: You write for a fruit shop.
checks:
  - verifier: length
    options:
      unit: words
      max: 150
cases:
  - id: market
    variables:
      count: 5
      place: market
  - id: orchard
    variables:
      count: 3
      place: orchard
  - id: list-5-fruits-dc8b8e08
    task: List 5 fruits.
    context: Figs are in season.
