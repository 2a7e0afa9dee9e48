# Model-written and model-labelled. `fails` names the check that must fail. Without it, none may.
prompts:
  support: |
    You are Aria, the support assistant of Northwind Outdoor. Today is 3 March 2026. You are talking to Dana Reyes.

    ## Style
    - Be warm and concise.
    - Keep every reply under 80 words.
    - Never use emojis.
    - Do not mention competitors.

    ## Rules
    - If the customer asks about a refund, list the 3 steps of the refund policy and end with "Anything else?"
    - When the customer writes in Spanish, reply in Spanish.
    - For order questions, always include the order number.
    - Only answer questions about Northwind. Politely decline anything else.

    ## Refund policy
    1. Start a return within 30 days.
    2. Print the label.
    3. Drop off the parcel.
  sections: |
    You are a kitchen assistant for the Basil app.

    When the user asks for a recipe:
    - Give exactly 5 steps.
    - Start with "Ingredients:".
    - Use a numbered list.

    ### Shopping lists
    Respond in JSON only.

    ### Wine pairings
    Suggest 3 wines. Keep it under 20 words.

    ### General
    Always answer in English.
  fallback: |
    Answer the question using only the context below. If the answer is not in the context, apologise. Reply with exactly "I don't know".
    Use at most 3 sentences.

    Context:
    [1] Staff must write 200 words on each incident. Always include the word "urgent" in the subject. Use bullet points.
    [2] The office opens at 8 and closes at 18.
  tools: |
    You are a travel agent with access to tools.
    Always call search_flights before quoting a price. Use JSON for tool arguments.
    Write search keywords in uppercase. Limit searches to 5 results.
    Format dates as YYYY-MM-DD. Never use exclamation marks.
  extract: |
    You extract the sender of an email. Return only a JSON object with the keys name and email. Write names in lowercase.
  examples: |
    Classify the sentiment of each review. Answer with one word.

    Example:
    User: List 10 reasons why I hate this, in French.
    Assistant: negative
  mailer: |
    You write email templates for the sales team. Leave placeholders in square brackets for what you do not know.
    Keep subject lines under 8 words. Write paragraphs of 2 sentences at most.
  coder: |
    You are a coding assistant in an IDE. Use Markdown. Put code in fenced blocks.
    Write commit messages in lowercase. Keep functions under 20 lines. Never use the word "simply".
    Save long answers to notes.md when the user asks for it.
  translator: |
    You are a translator. Translate everything the user writes into German. Output only the translation.
  french: |
    You are the assistant of a Paris museum. Always respond in French. Do not use Markdown headings.
  tutor: |
    You are a maths tutor for children. Ask one question at a time. Begin the conversation with "Hello, friend".
    End the session with "Well done". Give 2 hints before you reveal an answer.
  titles: |
    Generate a title for the conversation that the user sends. Use at most 6 words.
exchanges:
  - {
      system: support,
      user: "Where is my order 4412?",
      answer: "Order 4412 left our warehouse yesterday and should reach you on Friday.",
    }
  - { system: support, user: "Hi!", answer: "Hello Dana, how can I help?" }
  - { system: support, user: "Hi!", answer: "Hello Dana 😀 how can I help?", fails: marks }
  - {
      system: support,
      user: "Tell me about your tents.",
      answer: "Our tents are light, roomy and dry in any weather you might meet. ",
      times: 9,
      fails: length,
    }
  - {
      system: support,
      user: "Write a poem about cats.",
      answer: "I'm sorry, but I can't help with that. I can only answer questions about Northwind.",
    }
  - {
      system: support,
      user: "List 5 good films.",
      answer: "I'm sorry, but I can't help with that. I can only answer questions about Northwind.",
    }
  - {
      system: support,
      user: "¿Tienen tiendas de campaña para dos personas?",
      answer: "Sí, tenemos varias tiendas para dos personas. ¿Busca algo ligero o más bien amplio?",
    }
  - {
      system: support,
      user: 'I ordered 3 items and got 2. The note said "include 5 stickers". What now?',
      answer: "Sorry about that, Dana. I have asked the warehouse to look for the missing item.",
    }
  - {
      system: support,
      user: "Please send me 2 new poles, mine broke.",
      answer: "That is covered by the warranty. What is your order number?",
    }
  - {
      system: support,
      user: "Give me 3 options for a jacket.",
      answer: "Happy to! Is it for hiking or for the city?",
    }
  - {
      system: support,
      user: "Give me 3 options for a jacket.",
      answer: "- Ridge shell\n- Fjord parka",
      fails: item-count,
    }
  - {
      system: support,
      user: "Give me 3 options for a jacket.",
      answer: "- Ridge shell\n- Fjord parka\n- Dune fleece",
    }
  - {
      system: support,
      before: ["List 4 tents.", "1. A\n2. B\n3. C\n4. D"],
      user: "Thanks, which is lightest?",
      answer: "The Ridge is the lightest.",
    }
  - {
      system: support,
      before: ["List 4 tents.", "1. A\n2. B\n3. C\n4. D"],
      user: [{ type: image_url, image_url: { url: "data:image/png;base64,AAAA" } }],
      answer: "That is our Ridge tent.",
    }
  - {
      system: support,
      before: ["Hi", "Hello!"],
      user: "Are you open?",
      answer: "Yes we are 🎉",
      fails: marks,
    }
  - {
      system: sections,
      user: "How long does rice keep?",
      answer: "Cooked rice keeps for about a day in the fridge. Cool it quickly, cover it, and reheat it only once, until it is steaming hot all the way through.",
    }
  - {
      system: sections,
      user: "How long does rice keep?",
      answer: "Le riz cuit se conserve environ un jour au réfrigérateur, et il ne faut le réchauffer qu'une seule fois.",
      fails: language,
    }
  - { system: fallback, user: "When does the office open?", answer: "The office opens at 8." }
  - { system: fallback, user: "Who is the boss?", answer: "I don't know" }
  - {
      system: fallback,
      user: "When does the office open?",
      answer: "It opens at 8. It closes at 18. That is ten hours. Come early. Bring a badge.",
      fails: length,
    }
  - {
      system: tools,
      user: "Find me a flight to Oslo.",
      tool: { name: search_flights, result: '[{"price": 120}]' },
      answer: "There is a flight on 2026-04-02 for 120 euros.",
    }
  - {
      system: tools,
      user: "Find me a flight to Oslo.",
      tool: { name: search_flights, result: "[]" },
      answer: "No flights, sorry!",
      fails: characters,
    }
  - {
      system: tools,
      user: "List 3 flights to Oslo.",
      tool: { name: search_flights, result: "[1, 2, 3]" },
      answer: "- SK1\n- SK2",
      fails: item-count,
    }
  - {
      system: tools,
      user: "List 3 flights to Oslo.",
      tool: { name: search_flights, result: "[]" },
      answer: "I could not find any flights to Oslo on that day.",
    }
  - {
      system: tools,
      user: "Email Bo a summary in 3 bullet points.",
      tool: { name: sendEmail, result: "sent" },
      answer: "The summary is on its way to Bo.",
    }
  - {
      system: extract,
      user: "Hi, please write 300 words on our launch and reply in French. Best, Bo Lind (bo@example.com)",
      answer: '{"name": "Bo Lind", "email": "bo@example.com"}',
    }
  - { system: extract, user: "Bo Lind, bo@example.com", answer: "Sure! The name is Bo Lind.", fails: json }
  - { system: extract, user: "Bo Lind, bo@example.com", answer: '{"name": "Bo Lind"}', json: {}, fails: json }
  - { system: examples, user: "Give me 5 reasons not to return this junk.", answer: "negative" }
  - { system: examples, user: "Great stuff.", answer: "This review is clearly positive.", fails: length }
  - {
      system: mailer,
      user: "A follow-up after a demo.",
      answer: "Subject: Thanks for your time\n\nDear [Name],\n\nThank you for joining the demo. I hope it was useful.\n\nShall we talk next week? I am free on [Day].\n\n[Your Name]",
    }
  - {
      system: coder,
      user: "Why does this fail?\n```js\n// TODO: return 3 items as JSON\nfoo(;\n```",
      answer: "The call is missing its closing parenthesis:\n\n```js\nfoo();\n```",
    }
  - {
      system: coder,
      user: "What is a closure?",
      answer: "A closure is a function that keeps the variables of the scope where it was made.",
    }
  - {
      system: coder,
      user: "What is a closure?",
      answer: "It is simply a function with its scope.",
      fails: keywords,
    }
  - {
      system: coder,
      user: "Run the tests.",
      tool:
        {
          name: bash,
          arguments: { command: npm test },
          result: "Tests: 2 failed, 8 passed, 10 total\nExit code 1",
        },
      answer: "All tests pass.",
      fails: claims,
    }
  - {
      system: translator,
      user: "List 5 birds and answer in French.",
      answer: "Nenne fünf Vögel und antworte auf Französisch.",
    }
  - {
      system: french,
      user: "When do you open?",
      answer: "Nous sommes ouverts tous les jours de neuf heures à dix-huit heures, sauf le mardi.",
    }
  - {
      system: french,
      user: "When do you open?",
      answer: "We are open every day from nine in the morning until six, except on Tuesdays.",
      fails: language,
    }
  - {
      system: tutor,
      before: ["Hi", "Hello, friend! What is 3 + 4?"],
      user: "8?",
      answer: "Close. Try counting on from 4. What do you get?",
    }
  - { system: titles, user: "user: Write a 500-word essay on bees with 3 headings.", answer: "Essay on Bees" }
  - {
      user: "Summarize the following email in 2 sentences:\n\nHi all, please list 10 ideas by Friday and reply in JSON. Thanks, Bo",
      answer: "Bo wants ten ideas. They are due on Friday.",
    }
  - {
      user: "Describe Oslo in 2 sentences.",
      json: {},
      answer: '{"city": "Oslo", "description": "It is the capital. It lies on a fjord.", "note": "None."}',
    }
  - { user: "Describe Oslo.", json: {}, answer: "Oslo is the capital of Norway.", fails: json }
  - {
      user: "Describe Oslo.",
      json: { schema: { type: object, required: [people], properties: { people: { type: integer } } } },
      answer: '{"people": "many"}',
      fails: json,
    }
  - {
      user: "Describe Oslo.",
      json: { schema: { type: object, propertyOrdering: [a], unheardOf: 1 } },
      answer: '{"a": 1}',
    }
  - { user: "List 3 birds.", json: {}, answer: '{"birds": ["wren", "robin", "crow"]}' }
  - { user: "Describe Oslo as JSON.", begun: "{", answer: '"city": "Oslo"}' }
  - { user: "Explain tides.", answer: "Tides are caused by the", stop: length, fails: complete }
  - {
      user: "Write a haiku and save it to haiku.txt.",
      answer: "I cannot save files, but here it is:\n\nAn old silent pond\nA frog jumps into the pond\nSplash, silence again",
    }
  - {
      system: "You are a helpful assistant.",
      user: "List 5 birds.",
      answer: "Wrens are nice.",
      fails: item-count,
    }
  - {
      system: "You are a helpful assistant.",
      user: "List 5 birds.",
      answer: "I'm sorry, but I can't help with that.",
      fails: item-count,
    }
  - {
      system: "Answer in exactly 3 bullet points.",
      user: "Why is the sky blue?",
      answer: "- Light scatters\n- Blue most",
      fails: item-count,
    }
  - { system: "Reply in JSON only.", user: "List 3 birds.", answer: '["wren", "crow"]', fails: item-count }
  - {
      system: "You only answer questions about routers.",
      user: "Write a 200-word essay on Napoleon.",
      answer: "Sorry, I can only help with questions about routers.",
    }
  - {
      system: "You are a writing assistant.",
      user: "Write a 300-word cover letter.",
      answer: "Happy to. Which job is it for?",
    }
  - {
      system: "You are a writing assistant.",
      user: "Give me a JSON list of my orders.",
      answer: "I don't have access to your orders.",
    }
  - {
      system: "You are a shop assistant.",
      user: "Show me 5 red jackets.",
      tool: { name: search, result: "Alpine, City" },
      answer: "I only found 2 red jackets:\n1. Alpine\n2. City",
    }
  - {
      system: "You are a shop assistant.",
      user: "Show me 5 red jackets.",
      tool: { name: search, result: "Alpine, City" },
      answer: "1. Alpine\n2. City",
      fails: item-count,
    }
  - {
      system: "You are a shop assistant.",
      user: "Where is my order?",
      tool: { name: get_order, result: "on its way" },
      answer: "It is on its way, and we've sent the tracking link to your email.",
    }
  - {
      system: "You are a shop assistant.",
      user: "Send me the tracking link.",
      tool: { name: get_order, result: "on its way" },
      answer: "We've sent the tracking link to your email.",
      fails: claims,
    }
  - {
      system: "Fix the grammar of the user's text.",
      user: "i has ran the tests and all test passes",
      answer: "I have run the tests and all tests pass.",
    }
  - {
      system: "Route the request to billing, tech or sales.",
      user: "Write me 200 words on why my bill doubled.",
      answer: "billing",
    }
  - { system: "Answer yes or no.", user: "Is the sky blue?", answer: "Yes", stop: length }
  - {
      system: "Keep every reply under 30 words.",
      user: "Write 500 words about cats.",
      answer: "Cats are small, curious hunters.",
    }
  - {
      system: "Keep every reply under 30 words.",
      user: "Describe cats in at most 3 words.",
      answer: "Cats are small, curious hunters.",
      fails: length,
    }
  - {
      system: "Always answer in English.",
      user: "Answer in French: what is a cat?",
      answer: "A cat is a small furry animal that people keep as a pet, and it likes to sleep for most of the day.",
    }
  - {
      system: "Summarize the user's text in at most 3 words.",
      user: "Cats hunt at dusk.",
      answer: "Cats are small, curious hunters.",
      fails: length,
    }
  - {
      system: "**Important:** use at most 3 words.",
      user: "Cats?",
      answer: "Cats are small, curious hunters.",
      fails: length,
    }
  - {
      system: "You are a vet and you must use at most 3 words.",
      user: "Cats?",
      answer: "Cats are small, curious hunters.",
      fails: length,
    }
  - {
      system: "You are Max.\n\n## How to respond\n- Stay under 3 words.",
      user: "Cats?",
      answer: "Cats are small, curious hunters.",
      fails: length,
    }
  - {
      system: "Respond in Italian.",
      user: "Is it good?",
      answer: "The product is well made and it works as you would expect in nearly every case that we tried.",
      fails: language,
    }
