prompts: ["Hello {{name}}"]
providers:
  - "exec: node code/shout.cjs"
  - { id: "file://code/provider.mjs", config: { mark: "!" } }
  - { id: "file://code/provider.py", config: { mark: "?" } }
  - echo
tests:
  - vars: { name: "Ada; echo $HOME" }
    assert: [{ type: contains, value: "HELLO ADA; ECHO $HOME" }]
  - vars: { name: Bob }
    assert: [{ type: regex, value: "Bob[!?]" }]
  - vars: { name: Cy }
    assert: [{ type: javascript, value: "output.name === 'Cy'" }]
