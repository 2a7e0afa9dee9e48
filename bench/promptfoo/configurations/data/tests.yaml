- description: From a file
  vars: { text: file://data/article.txt }
  assert: [{ type: contains, value: file://data/article.txt }]
- vars: { text: [cats, children], reader: [adults, children] }
