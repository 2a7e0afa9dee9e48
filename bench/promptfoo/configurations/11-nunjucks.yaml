env: { SHOP: Nordvik }
prompts:
  - |
    {# The order as a list #}
    Welcome to {{ env.SHOP }}, {{ customer.name | default("guest") | title }}.
    {% for item in items -%}
    {{ loop.index }}. {{ item.name }} x{{ item.count * 2 }}{% if not loop.last %},{% endif %}
    {% else %}Nothing.{% endfor %}
    {% if customer.vip and items | length > 1 %}VIP{% elif note %}{{ note }}{% endif %}{{ absent }}
  - "{% raw %}Keep {{note}} as it is{% endraw %}: {{ note }}"
providers: [openai:gpt-4o-mini]
tests:
  - vars:
      customer: { name: ada lovelace, vip: true }
      items: [{ name: tea, count: 1 }, { name: jam, count: 2 }]
      note: "For {{customer.name}}"
    assert: [{ type: contains, value: "{{ items[1].name }} x4" }]
  - vars: { customer: {}, items: [], note: "Hello {{unknown}} and \\{{other}}" }
    assert:
      [{ type: contains, value: "{% raw %}{{note}}{% endraw %}" }, { type: contains, value: "{{note}}" }]
