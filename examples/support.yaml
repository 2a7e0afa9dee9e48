# yaml-language-server: $schema=../schemas/suite.schema.json
name: Support replies
description: A small suite with a system prompt, a template and a check that every case shares.
system: You answer for the support team of a note-taking app. Be brief and concrete.
template: List {{count}} things that a customer should try when {{problem}}.
checks:
  - verifier: length
    options: { unit: words, max: 150 }
    # The limit is not in the task. Without this it would be a hidden test.
    tell: true
cases:
  - id: sync
    variables: { count: 3, problem: notes do not sync }
  - id: sign-in
    variables: { count: 3, problem: the sign-in email never arrives }
  - id: export
    variables: { count: 3, problem: an export to PDF is blank }
