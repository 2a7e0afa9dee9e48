prompts: ['Tell me "{{ask}}"']
providers:
  - id: https
    label: rag
    config:
      url: "{{env.WORLD}}/app/chat"
      method: POST
      headers: { Authorization: "Bearer {{env.APP_TOKEN}}", X-Team: "{{team}}" }
      body: { messages: [{ role: user, content: "{{prompt}}" }], options: "{{ options | dump }}", top: 3 }
      transformResponse: json.data.answer
  - id: http
    label: query
    config: { url: "{{env.WORLD}}/app/plain", method: GET, queryParams: { q: "{{prompt}}", v: "2" } }
  - id: http
    label: text body
    config:
      url: "{{env.WORLD}}/app/raw"
      method: PUT
      headers: { Content-Type: application/json }
      body: '{"q": "{{prompt}}"}'
      transformResponse: "(json) => ({ output: json.data.answer, metadata: { documents: json.documents } })"
  - id: http
    label: whole reply
    config: { url: "{{env.WORLD}}/app/whole", method: POST, body: { q: "{{ask}}" } }
defaultTest:
  vars: { team: search, options: { deep: true }, ask: the capital of France }
tests:
  - assert: [{ type: starts-with, value: Paris }]
  - assert: [{ type: javascript, value: "typeof output === 'object' && output.documents.length === 1" }]
  - providers: [text body]
    assert:
      - {
          type: context-faithfulness,
          contextTransform: context.metadata.documents,
          provider: "openai:gpt-4.1",
        }
    vars: { query: Which city? }
